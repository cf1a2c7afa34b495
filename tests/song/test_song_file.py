import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from songs import random_song

import cantilena
from cantilena import CantilenaError, export, formats

RELEASED = Path(__file__).with_name("format-1.json")


def test_a_song_of_format_1_opens_whole():
    song = cantilena.load(RELEASED)
    assert song.lyrics == "Carry me _ over\n回家的路 home"
    assert json.loads(export.to_bytes(song, ".json")) == json.loads(RELEASED.read_bytes())


@given(st.integers(0, 10**6), st.sampled_from(["en", "zh"]))
def test_nothing_is_lost(seed, language):
    song = random_song(seed, language)
    assert formats.read(export.to_bytes(song, ".json"), "song.json") == song


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"format":1', b'"format":2', "newer"),
        (b'"sections"', b'"verses"', "song.sections"),
        (b'"bpm":90.0', b'"bpm":0', "tempo"),
        (b"}}", b"", "not a Cantilena song file"),
    ],
)
def test_a_damaged_file_names_its_fault(old, new, cause):
    with pytest.raises(CantilenaError, match=cause):
        formats.read(RELEASED.read_bytes().replace(old, new), "song.json")
