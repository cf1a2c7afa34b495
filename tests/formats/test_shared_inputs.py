"""Files as users bring them. These tests skip without the research data."""

import pytest
from formats.karaoke import read


def opened(inputs, pattern):
    (path,) = inputs.glob(pattern)
    return read(path.read_bytes(), path.name)


def test_karaoke_files_load_with_words_or_a_warning(inputs, caplog):
    for path in sorted((inputs / "midi-lyrics").iterdir())[::3]:
        caplog.clear()
        worded = read(path.read_bytes(), path.name).lyrics.strip()
        assert bool(worded) != ("No track fits the words" in caplog.text), path.name


def test_comments_and_settings_are_not_lyrics(inputs):
    for path in (inputs / "midi-plain" / "text-not-lyrics").iterdir():
        assert read(path.read_bytes(), path.name).lyrics.strip() == "", path.name


@pytest.mark.parametrize(
    ("name", "verses", "opening"),
    [
        ("Amazing_Grace", 5, "Amazing grace! How sweet the sound"),
        ("Joy_To_The_World", 4, "Joy to the world, the Lord is come!"),
        ("Silent_Night", 4, "Silent night, holy night, All is calm"),
    ],
)
def test_a_hymn_in_four_voices_is_sung_verse_by_verse(inputs, name, verses, opening):
    song = opened(inputs, f"other/abc/*{name}*")
    assert len(song.sections) == verses
    assert " ".join(song.lyrics.split()).startswith(opening)


def test_ultrastar_files_keep_every_note_and_line(inputs):
    for path in (inputs / "other" / "ultrastar").iterdir():
        song, marks = read(path.read_bytes(), path.name), path.read_bytes().splitlines()
        assert len(song.notes) == sum(row[:1] in b":*FRG" for row in marks if row)
        assert len(song.lines) >= sum(row[:1] == b"-" for row in marks)
