import pytest
from formats.karaoke import LINES, PIECES, PITCHES, STARTS, read

from cantilena import CantilenaError


def game_file(head="#BPM:240\n#GAP:2000", spaces_lead=False, relative=False, octaves=0):
    rows, origin = ["#TITLE:Twinkle", head], 0
    for index, (piece, start, pitch) in enumerate(zip(PIECES, STARTS, PITCHES, strict=True)):
        beat = (start - 1920) // 60
        lead = " " * PIECES[index - 1].endswith(" ")
        text = lead + piece.strip() if spaces_lead else piece.strip("\r")
        rows.append(f": {beat - origin} 7 {pitch - 60 + 12 * octaves} {text}")
        if index == 6:
            rows.append(f"- {beat + 10}" + f" {beat + 12}" * relative)
            origin = (beat + 12) * relative
    return "\n".join([*rows, "E", ""])


def song(text, **options):
    return read(text.encode(), "song.txt", **options)


def notes(*rows):
    return song("\n".join(["#BPM:240", *rows]))


@pytest.mark.parametrize(
    "text",
    [
        game_file(),
        game_file(spaces_lead=True),
        game_file("#bpm: 240,0\n#GAP:2000,0"),
        game_file("#BPM:240\n#GAP:2000\n#RELATIVE:YES", relative=True),
        game_file(octaves=5),
        game_file().replace("\n", "  \n"),
        game_file().replace("\n", "\r\n").replace(": 8 ", "* 8 "),
        "\ufeff" + game_file().replace("\n", "\n\n") + "notes after the end",
    ],
)
def test_a_song_however_it_is_written(text):
    read_song = song(text)
    assert (read_song.title, read_song.tempo) == ("Twinkle", 120)
    assert read_song.lyrics.splitlines() == LINES
    assert [(n.start, n.pitch) for n in read_song.notes] == list(zip(STARTS, PITCHES, strict=True))


def test_a_tilde_holds_a_syllable():
    held = notes(": 0 4 0 Do", ": 4 4 2 ~wn", ": 8 4 4  here", ": 12 4 5 ~!")
    assert [(s.text, len(s.notes)) for s in held.syllables] == [("Down", 2), ("here!", 2)]


def test_spoken_notes_keep_the_last_pitch():
    assert [n.pitch for n in notes(": 0 4 7 a ", "F 4 4 -30 b ", "R 8 4 0 c").notes] == [67] * 3


def test_a_duet_is_sung_by_both_unless_one_is_named():
    duet = "#BPM:240\n#P2:Bo\nP1\n: 0 8 0 one\n- 9\n: 64 8 0 both\n"
    duet += "P2\n: 32 8 2 two\n- 41\n: 64 8 4 also"
    assert song(duet).lyrics == "one\ntwo\nboth"
    assert song(duet, track="bo").lyrics == song(duet, track="2").lyrics == "two\nalso"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Twinkle, twinkle, little star", "not an UltraStar song.*cantilena compose"),
        ("#BPM:0\n: 0 1 0 a", "#BPM must be a number"),
        ("#BPM:200\n#GAP:soon\n: 0 1 0 a", "#GAP must be a number"),
        ("#BPM:200\nE", "no notes"),
        ("#BPM:200\n: 0 1 0 a\n: 2 one 0 b", "line 3: .* is not a note"),
        ("#BPM:200\n: 9999999 1 0 a", "line 2: .* six hours"),
        ("#VERSION:2.0.0\n#BPM:200\n: 0 1 0 a", "save it as version 1"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(CantilenaError, match=message):
        song(text)
