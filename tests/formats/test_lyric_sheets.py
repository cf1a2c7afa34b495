"""LRC and ChordPro."""

import io
import re
from dataclasses import replace

import mido
import pytest
from formats.karaoke import read
from hypothesis import given
from hypothesis import strategies as st
from songs import random_song

from cantilena import CantilenaError, export
from cantilena.formats import chordpro, lrc
from cantilena.text import parse_lyrics

SONG = read(
    b"""X:1
T:Twinkle
L:1/4
Q:1/4=120
K:G
"Em"z4|"D"z4|"G"GG dd|"C"ee "G"d"D"z|Z2|
w:Twin-kle, twin-kle, lit-tle star,
P:Chorus
"C"cc B"G"B|A A/G/-"D7"G2|]
w:How I won-der what you are!
""",
    "a.abc",
)


def test_lrc():
    assert lrc.write(SONG).decode().splitlines() == [
        "[ti:Twinkle]",
        "[00:04.00]Twinkle, twinkle, little star,",
        "[00:07.50]",
        "[00:12.00]How I wonder what you are!",
        "[00:16.00]",
    ]


def test_lrc_keeps_time_with_the_bands_intro():
    song, now, times = random_song(1), 0, []
    for message in mido.MidiFile(file=io.BytesIO(export.to_bytes(song, ".mid"))):
        now += message.time
        times += [now] * (message.type == "lyrics")
    stamp = re.search(r"\[00:(.....)\]", export.to_bytes(song, ".lrc").decode())
    assert float(stamp[1]) == pytest.approx(times[0], abs=0.01)


def test_lrc_needs_words():
    with pytest.raises(CantilenaError, match="no words"):
        lrc.write(SONG.with_syllables(replace(s, text="") for s in SONG.syllables))


def test_chordpro():
    assert chordpro.write(SONG).decode() == (
        "{title: Twinkle}\n{key: G}\n{time: 4/4}\n{tempo: 120}\n\n"
        "{start_of_verse}\n[Em] [D]\n[G]Twinkle, twinkle, [C]little [G]star, [D]\n"
        "{end_of_verse}\n\n"
        "{start_of_chorus: Chorus}\n[C]How I won[G]der what you [D7]are!\n{end_of_chorus}\n"
    )


def test_chordpro_finds_chords_for_a_song_without_any():
    assert "[G]" in export.to_bytes(replace(SONG, chords=()), ".cho").decode()


@pytest.mark.parametrize("suffix", [".lrc", ".cho"])
@given(seed=st.integers(0, 10**6), language=st.sampled_from(["en", "zh"]))
def test_both_can_be_composed_from(suffix, seed, language):
    song = random_song(seed, language)
    sheet = parse_lyrics(export.to_bytes(song, suffix).decode(), language)
    assert (sheet.title, sheet.lyrics) == (song.title, song.lyrics)


@pytest.mark.parametrize("writer", [lrc, chordpro])
@pytest.mark.parametrize("text", ["[00:01.00]", "{new_song}", "#1", "<b>", "a\\", "a\n[Am]\x1b"])
def test_users_text_opens_no_tag(writer, text):
    def skeleton(text):
        song = replace(
            SONG.with_syllables(replace(s, text=text) for s in SONG.syllables), title=text
        )
        song = replace(song, sections=tuple(replace(s, label=text) for s in song.sections))
        return re.findall(r"[][{}<>\\\n\x1b]|^#", writer.write(song).decode(), re.MULTILINE)

    assert skeleton(text) == skeleton("la")
