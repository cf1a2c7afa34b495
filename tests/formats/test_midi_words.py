"""Every way in which karaoke files mark words, lines and melisma gives the same song."""

import pytest
from formats.karaoke import LINES, PIECES, STARTS, TUNE, band, midi, notes, read, texts

from cantilena import CantilenaError

CONVENTIONS = {
    "spaces after, CR": PIECES,
    "LF": [piece.replace("\r", "\n") for piece in PIECES],
    "CR LF": [piece.replace("\r", " \r\n") for piece in PIECES],
    "kar": "\\Twin|kle,| twin|kle,| lit|tle| star,|/How| I| won|der| what| you| are!",
    "hyphens, no spaces": "Twin-|kle,|twin-|kle,|lit-|tle|star,\r|How|I|won-|der|what|you|are!",
    "hyphens, spaces": [piece + "- " * piece.isalpha() for piece in PIECES],
    "no line breaks": [piece.replace("\r", " ") for piece in PIECES],
    "padded": [piece + "\0\0\x12" for piece in PIECES],
    "a verse number": ["1.Twin", *PIECES[1:]],
    "a singer": ["Anna: Twin", *PIECES[1:]],
    "chords": ["[C]Twin", *PIECES[1:4], "(F)lit", *PIECES[5:]],
    "a stray hyphen": [*PIECES[:4], "lit-", *PIECES[5:]],
    "a lost space": ["Twin", "kle,", *PIECES[2:]],
}


@pytest.mark.parametrize("kind", ["lyrics", "text"])
@pytest.mark.parametrize("pieces", CONVENTIONS.values(), ids=CONVENTIONS)
def test_conventions(pieces, kind):
    song = read(band(texts(pieces.split("|") if isinstance(pieces, str) else pieces, kind=kind)))
    assert song.lyrics.splitlines() == LINES
    assert [(s.start, s.notes[0].pitch) for s in song.syllables] == [(t, p) for t, _, p in TUNE]


@pytest.mark.parametrize(
    "junk",
    [
        "Sequenced by A. Player\r",
        "Copyright 1996, all rights reserved\r",
        "www.example.com\r",
        "(Instrumental)\r",
        "C G7 Am F\r",
        "1 2 3 4 G 2 3 4\r",
        "@KMIDI KARAOKE FILE",
        b"\x01\x02\xf7\x10settings",
    ],
)
def test_what_is_not_sung_is_left_out(junk):
    assert read(band([*texts([junk], [960]), *texts()])).lyrics.splitlines() == LINES


def test_chord_names_in_their_own_events_are_chords():
    names = ["C", "F", "G7", "Am", "Dm", "G7", "C"]
    song = read(band([*texts(), *texts(names, range(1920, 8640, 960), "text")]))
    assert song.lyrics.splitlines() == LINES
    assert [str(change.chord) for change in song.chords] == names


@pytest.mark.parametrize("mark", [None, "*", "-", "_", "~"])
def test_a_note_without_a_syllable_is_a_melisma(mark):
    tune = [*TUNE[:3], (STARTS[3], 240, 67), (STARTS[3] + 240, 210, 68), *TUNE[4:]]
    marks = texts([mark], [STARTS[3] + 240]) if mark else []
    song = read(band([*texts(), *marks], tune))
    assert song.lyrics.splitlines() == LINES
    assert [len(s.notes) for s in song.syllables] == [1, 1, 1, 2] + [1] * 10


def test_syllables_are_paired_by_time_so_a_missing_one_shifts_nothing():
    song = read(band(texts(PIECES[:8] + PIECES[9:], STARTS[:8] + STARTS[9:])))
    assert [(s.text, s.start) for s in song.syllables[-2:]] == [
        ("you", STARTS[-2]),
        ("are!", STARTS[-1]),
    ]


def test_a_whole_word_on_two_notes_is_cut_into_its_syllables():
    song = read(band(texts([*PIECES[:9], "wonder ", *PIECES[11:]], STARTS[:10] + STARTS[11:])))
    assert [s.text for s in song.lines[1].syllables[2:4]] == ["won", "der"]


def test_a_compound_keeps_its_hyphen():
    song = read(band(texts([*PIECES[:4], "ice-", "cold ", *PIECES[6:]])))
    assert song.lines[0].text == "Twinkle, twinkle, ice-cold star,"


def test_headings_name_sections():
    song = read(band([*texts(["[Verse 1]", "(Chorus)"], [1900, STARTS[7] - 20]), *texts()]))
    assert [(s.role, s.label, len(s.lines)) for s in song.sections] == [
        ("verse", "Verse 1", 1),
        ("chorus", "Chorus", 1),
    ]


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        ("utf-8", ["一闪一闪亮晶晶", "满天都是小星星"]),
        ("gb18030", ["一闪一闪亮晶晶", "满天都是小星星"]),
        ("big5", ["一閃一閃亮晶晶", "滿天都是小星星"]),
    ],
)
def test_chinese_encodings(encoding, lines):
    pieces = [c + "\r" * (i == 6) for line in lines for i, c in enumerate(line)]
    assert read(band(texts(pieces, encoding=encoding))).lyrics.splitlines() == lines


def test_encoding_can_be_named():
    data = band(texts([*PIECES[:-1], "свет"], encoding="cp1251"))
    assert read(data, encoding="cp1251").syllables[-1].text == "свет"
    with pytest.raises(CantilenaError, match="--encoding"):
        read(data, encoding="utf-8")


def test_a_stanza_whose_words_come_back_is_a_chorus():
    stanzas = ["one two", "sing out", "three four", "sing out"]
    pieces = [
        f"{word}{line}" + ("\r" if place == 6 else " ")
        for stanza in stanzas
        for line in "abcd"
        for place, word in enumerate((stanza.split() * 4)[:7])
    ]
    starts = [n // 28 * 23040 + n % 28 // 7 * 3840 + n % 7 * 480 for n in range(len(pieces))]
    tune = [(start, 450, 60 + number % 11) for number, start in enumerate(starts)]
    song = read(midi(texts(pieces, starts), notes(tune)))
    assert [(s.role, len(s.lines)) for s in song.sections] == [("verse", 4), ("chorus", 4)] * 2
