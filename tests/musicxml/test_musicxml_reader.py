import logging
import re
from pathlib import Path
from runpy import run_path

import pytest

from cantilena import CantilenaError, formats
from cantilena.formats.options import ReadOptions
from cantilena.song import Key, Note

OPENS = '<barline location="left"><repeat direction="forward"/></barline>'
CLOSES = '<barline><repeat direction="backward"/></barline>'
BACK = "<backup><duration>24</duration></backup>"


def n(pitch, *words, length=24, more=""):
    """A note, with 6 to the quarter. `la-` goes on in the next syllable; None skips a verse."""
    head = f"<pitch><step>{pitch[0]}</step><octave>{pitch[1:] or 4}</octave></pitch>"
    lyrics = "".join(
        f'<lyric number="{row}"><syllabic>{"begin" if word[-1] == "-" else "single"}</syllabic>'
        f"<text>{word.rstrip('-')}</text></lyric>"
        for row, word in enumerate(words, 1)
        if word
    )
    body = "<rest/>" if pitch == "r" else head
    return f"<note>{body}<duration>{length}</duration>{more}{lyrics}</note>"


def ending(numbers):
    return f'<barline location="left"><ending number="{numbers}" type="start"/></barline>'


def says(words):
    return f"<direction><direction-type><words>{words}</words></direction-type></direction>"


def score(*parts, attributes=""):
    """Each part is its name and its measures."""
    opening = (
        "<attributes><divisions>6</divisions><time><beats>4</beats><beat-type>4</beat-type></time>"
        f"{attributes}</attributes>"
    )
    names = "".join(
        f'<score-part id="{name}"><part-name>{name}</part-name></score-part>' for name, *_ in parts
    )
    music = "".join(
        f'<part id="{name}"><measure>{opening}{"</measure><measure>".join(bars)}</measure></part>'
        for name, *bars in parts
    )
    return f"<score-partwise><part-list>{names}</part-list>{music}</score-partwise>"


def load(text, **options):
    return formats.read(text.encode(), "song.xml", ReadOptions(**options))


def read(*bars, **settings):
    return load(score(("Voice", *bars), **settings))


def words(song):
    return " ".join(song.lyrics.split())


def tune(song):
    return "".join(Key().pitch_name(note.pitch)[0] for note in song.notes)


@pytest.mark.parametrize(
    ("bars", "played"),
    [
        ([n("C"), OPENS + n("D"), n("E") + CLOSES, n("F")], "CDEDEF"),
        ([n("C") + CLOSES, n("D") + CLOSES], "CCDD"),
        ([n("C") + CLOSES.replace("/>", ' times="3"/>')], "CCC"),
        ([n("C"), ending(1) + n("D") + CLOSES, ending(2) + n("E"), n("F")], "CDCEF"),
        ([n("C"), ending("1, 2") + n("D") + CLOSES, ending(3) + n("E")], "CDCDCE"),
        ([n("C"), n("D") + says("Fine"), n("E") + says("D.C. al Fine")], "CDECD"),
        ([n("C") + CLOSES, n("D") + '<sound dacapo="yes"/>'], "CCDCD"),
        (
            [n("C"), '<sound segno="a"/>' + n("D") + says("To Coda"),
             n("E") + says("D.S. al Coda"), says("Coda") + n("F")],
            "CDEDF",
        ),
    ],
)  # fmt: skip
def test_repeats_and_jumps_are_played(bars, played):
    assert tune(read(*bars)) == played


def test_each_pass_takes_its_verse_and_a_chorus_is_sung_both_times():
    verse = [n("C", "one", "three"), n("D", "two", "four")]
    chorus = [says("Chorus") + n("E", "sing"), n("F", "it"), n("G", "out"), n("A", "loud") + CLOSES]
    song = read(*verse, *chorus)
    assert words(song) == "one two sing it out loud three four sing it out loud"


def test_verses_without_a_repeat_sign_are_all_sung():
    song = read(n("C", "1. Sun", "2. Moon"), n("D", "ri-", "set-"), n("E", "ses", "ting"))
    assert (words(song), tune(song)) == ("Sun rises Moon setting", "CDECDE")
    assert [section.start for section in song.sections] == [0, 3 * 1920]


def test_ties_join_notes_and_further_notes_are_a_melisma():
    tied = '<tie type="start"/>'
    song = read(n("C", "oh", length=12) + n("D", length=12, more=tied), n("D"), n("E", "my"))
    assert [s.notes for s in song.syllables] == [
        (Note(0, 960, 60), Note(960, 2880, 62)),
        (Note(3840, 1920, 64),),
    ]


def test_a_tied_note_with_a_syllable_is_sung_again():
    assert tune(read(n("C", "a-", more='<tie type="start"/>'), n("C", "gain"))) == "CC"


def test_notes_after_a_rest_are_not_held_on_the_last_word():
    song = read(n("C", "end", length=12) + n("r", length=12), n("D"), n("E"))
    assert [(s.text, len(s.notes)) for s in song.syllables] == [("end", 1), ("", 1), ("", 1)]


def test_a_pickup_keeps_its_place_in_the_bar_and_triplets_their_time():
    song = read(n("C", length=6), n("D", length=4) * 3 + n("E", length=12))
    assert [note.start for note in song.notes] == [1440, 1920, 2240, 2560, 2880]


def test_a_bar_of_the_wrong_length_does_not_shift_the_next():
    song = read(n("C"), n("D", length=12), n("E"), n("F"))
    assert [bar.start for bar in song.bars] == [note.start for note in song.notes]


def test_a_grace_note_gives_its_word_to_the_main_note():
    grace = n("D", "light").replace("<duration>24</duration>", "<grace/>")
    song = read(grace + n("C"), n("E", "up"))
    assert (words(song), tune(song)) == ("light up", "CE")


def test_the_top_of_a_chord_is_sung_with_the_chord_s_word():
    song = read(n("C", "high") + n("G", more="<chord/>") + n("E", more="<chord/>"))
    assert (words(song), tune(song)) == ("high", "G")


def test_words_stay_apart_where_one_syllable_is_called_an_end():
    text = score(("Voice", n("C", "I"), n("D", "lis-"), n("E", "ten"), n("F", "on")))
    assert words(load(text.replace("single", "end").replace("begin", "middle"))) == "I listen on"


def test_an_elision_is_one_syllable():
    elided = n("C", "the").replace("</text>", "</text><elision/><text>air</text>")
    assert [s.text for s in read(elided, n("D", "se_a")).syllables] == ["the‿air", "se‿a"]


def test_the_part_with_words_is_picked_named_and_can_be_overruled(caplog):
    lower = n("E", more="<voice>2</voice>")
    text = score(("Piano", n("C")), ("Alto", n("G", "la") + BACK + lower))
    with caplog.at_level(logging.INFO, "cantilena"):
        assert tune(load(text)) == "G"
    assert "track 2.1 (Alto)" in caplog.text
    assert [tune(load(text, track=track)) for track in ("1", "piano", "2.2")] == ["C", "C", "E"]
    with pytest.raises(CantilenaError, match=r"choose from track 1 \(Piano\), track 2.1"):
        load(text, track="Tuba")


def test_chords_and_tempo_come_from_whichever_part_has_them():
    chord = "<harmony><root><root-step>A</root-step></root><kind>minor-seventh</kind></harmony>"
    mark = (
        "<direction><direction-type><metronome><beat-unit>quarter</beat-unit><beat-unit-dot/>"
        "<per-minute>c. 60</per-minute></metronome></direction-type></direction>"
    )
    song = load(score(("Piano", mark + chord + n("C")), ("Voice", n("A", "la"))))
    assert (str(song.chord_at(0)), song.tempo) == ("Am7", 90)
    assert read(n("C")).tempo == 100


def test_a_transposing_instrument_is_read_as_it_sounds():
    clarinet = "<key><fifths>2</fifths></key><transpose><chromatic>-2</chromatic></transpose>"
    song = read(n("D"), n("A"), n("D"), attributes=clarinet)
    assert (tune(song), song.key) == ("CGC", Key(0))


def test_the_notes_decide_the_mode():
    major = "<key><fifths>0</fifths><mode>major</mode></key>"
    assert read(*map(n, "ACEDCBA"), attributes=major).key == Key(0, "minor")


def test_a_timewise_score_is_the_same_song():
    partwise = score(("Voice", n("C", "one"), n("D", "two")))
    timewise = re.sub("</?part( [^>]*)?>", "", partwise).replace("partwise", "timewise")
    timewise = timewise.replace("<measure>", '<measure><part id="Voice">')
    assert load(timewise.replace("</measure>", "</part></measure>")) == load(partwise)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_declared_encoding_gives_the_same_song(encoding):
    text = score(("Voice", n("C", "café")))
    declared = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\r\n{text}'
    assert formats.read(declared.encode(encoding), "a.xml") == load(text)


def test_a_wrongly_declared_encoding_can_be_overruled():
    data = score(("Voice", n("C", "café"))).encode("cp1252")
    with pytest.raises(CantilenaError, match="--encoding"):
        formats.read(data, "a.xml")
    assert formats.read(data, "a.xml", ReadOptions(encoding="cp1252")).lyrics == "café"


def test_every_score_that_users_brought_loads(inputs):
    files = sorted((inputs / "musicxml").iterdir())
    assert len(files) == 28
    assert all(formats.read(file.read_bytes(), file.name).lyrics for file in files)


def test_the_public_lyric_tests_agree_with_music21(inputs):
    compare = run_path(str(Path(__file__).with_name("against_music21.py")))["compare"]
    files = sorted(inputs.glob("musicxml/*61?-*"))
    assert len(files) == 11
    for file in files:
        counts, kinds = compare(file.read_bytes())
        assert counts["same syllables"] == counts["syllables"] > 0
        assert not [kind for kind in kinds if re.search("other|differs|only ours", kind)]
