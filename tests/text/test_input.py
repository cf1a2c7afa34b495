"""Lyrics as people save, paste and mistype them."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lyrics import random_lyric
from songs import random_song

from cantilena.cli import main
from cantilena.errors import CantilenaError
from cantilena.files import decode
from cantilena.text import annotate, mandarin, parse_lyrics, write_sheet

ENGLISH = "[Verse]\nI'm at the café\nlovin' the rain\n\n[Chorus]\n'cause it's o'er\n\nDon't go\n"
MANDARIN = "[主歌]\n晚风吹过小河旁，\n月亮挂在柳梢上。\n\n[副歌]\n你在哪里看月光？\n"
RETYPED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: "\ufeff" + text,
    "curly": lambda text: text.replace("'", "’"),
    "tabs": lambda text: text.replace(" ", "\t").replace("\n", "\n\t"),
    "spaces": lambda text: text.replace(" ", " \xa0 ").replace("\n", " \n  "),
    "blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n\n\n\n") + "\n\n",
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "invisible": lambda text: text.replace("e", "e\u200b").replace("é", "e\u0301"),
    "watermark": lambda text: text.replace("the", "th\u0435"),
    "colour codes": lambda text: f"\x1b[32m{text}\x1b[0m",
    "emoji": lambda text: text.replace("o\n", "o 👩‍🎤\n"),
}
PIECES = [
    *"love river ev-ery ice-cold record{01} tear it the to 1999 $5 & _ Mr. f*** o'er zzqx".split(),
    *"我 好 长{zhang3} 一 不 著 ， 。 「 」 [Am] [G7] (x2) [Chorus] Verse Title: Repeat".split(),
    *"[00:01.00] {soc} { } [ ] ( ) - | ' \" / * # : , . 😍 é 2 x".split(),
    *[" "] * 25,
    *["\n"] * 8,
]


def sung(sheet):
    return [
        (
            section.role,
            [(s.letters, s.stress, s.tone, s.sounds, s.ends_word) for s in line.syllables],
        )
        for section in sheet.sections
        for line in section.lines
    ]


@pytest.mark.parametrize("change", RETYPED)
def test_retyping_changes_nothing(change):
    generated = [random_lyric(seed, language) for seed in range(4) for language in ("en", "zh")]
    for text in (ENGLISH, MANDARIN, *generated):
        assert parse_lyrics(RETYPED[change](text)) == parse_lyrics(text)


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_capitals_change_only_the_print(case):
    text = ENGLISH + "DJ on TV with us, Mr. Jones, in the 80s (x2)"
    assert sung(parse_lyrics(case(text))) == sung(parse_lyrics(text))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((ENGLISH.replace("'", "’"), name) for name in ("utf-8-sig", "utf-16", "cp1252")),
        *((MANDARIN, name) for name in ("utf-8-sig", "utf-16", "gbk")),
        (mandarin.traditional(MANDARIN), "big5"),
        (mandarin.traditional(MANDARIN), "gbk"),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
def test_encodings_change_nothing(text, encoding):
    assert parse_lyrics(decode(text.encode(encoding))) == parse_lyrics(text)


JAPANESE = "うさぎ追いしかの山\n小鮒釣りしかの川\n夢は今もめぐりて\n忘れがたき故郷"
KOREAN = "아리랑 아리랑 아라리요\n아리랑 고개로 넘어간다"
REFUSED = {
    "empty": (b"", "no words"),
    "no letters": ("... 😍\n[Verse]".encode(), "no words"),
    "binary": (random.Random(0).randbytes(4000), "binary"),
    "RTF": (rb"{\rtf1\ansi hello}", "rich text"),
    "too long": (b"la " * 20_001, "20,000 syllables"),
    "too many repeats": (b"go on (x99999999)", "20,000 syllables"),
    "Russian": ("Во поле берёза стояла".encode(), "Cyrillic.*English and Mandarin"),
    "Russian, cp1251": ("Во поле берёза стояла".encode("cp1251"), "English and Mandarin"),
    "French": (b"Au clair de la lune, mon ami Pierrot, je n'ai pas une plume", "--language en"),
    **{
        f"{name}, {encoding}": (text.encode(encoding), f"{name}.*English and Mandarin")
        for name, text, encodings in (
            ("Japanese", JAPANESE, ("utf-8", "cp932", "euc-jp")),
            ("Korean", KOREAN, ("utf-8", "cp949")),
        )
        for encoding in encodings
    },
}


@pytest.mark.parametrize("kind", REFUSED)
def test_what_cannot_be_sung_is_refused_with_its_cause(kind):
    data, cause = REFUSED[kind]
    with pytest.raises(CantilenaError, match=cause):
        parse_lyrics(decode(data))


def test_a_refusal_is_one_line_and_spares_the_old_file(tmp_path, capsys):
    lyric, song = tmp_path / "words.txt", tmp_path / "song.mid"
    lyric.write_text(KOREAN, "utf-8")
    song.write_bytes(b"old")
    assert main(["compose", str(lyric), "-o", str(song), "--force"]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert "words.txt: line 1" in message
    assert song.read_bytes() == b"old"


def test_markup_stays_text():
    assert parse_lyrics("<script>love</script> & me").lyrics == "<script> love </script> & me"


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), min_size=3, max_size=40).map("".join) | st.text())
def test_any_text_gives_a_singable_sheet_or_a_plain_error(text):
    try:
        sheet = parse_lyrics(text)
    except CantilenaError as error:
        assert "\n" not in str(error)
        return
    assert all(section.lines for section in sheet.sections)
    assert all(1 <= len(line.syllables) <= 16 for line in sheet.lines)
    assert all(
        s.text and " " not in s.text and (s.sounds or "_" in s.text) for s in sheet.syllables
    )


@pytest.mark.parametrize(
    "text",
    [
        ENGLISH,
        MANDARIN,
        "Title: Home\n[Am]ev-er-y ice-cold record{01} _ read{red} [G]tear it, a tear{tare}",
        "长{zhang3}路 baby 你{ni3}好",
        *(random_lyric(seed, language) for seed in range(3) for language in ("en", "zh")),
    ],
    ids=lambda _: "",
)
def test_a_written_sheet_reads_back_the_same(text):
    sheet = parse_lyrics(text)
    assert parse_lyrics(write_sheet(sheet)) == sheet


def test_a_sheet_is_written_plainly_where_it_can_be():
    assert write_sheet(parse_lyrics("tear it up, a tear to record")) == (
        "tear it up, a tear to record\n"
    )


@pytest.mark.parametrize("language", ["en", "zh"])
def test_annotating_a_song_agrees_with_parsing_its_words(language):
    song = random_song(1, language)
    annotated = annotate(song)
    assert (annotated.notes, annotated.lyrics) == (song.notes, song.lyrics)
    assert [line for _, line in sung(annotated)] == [
        line for _, line in sung(parse_lyrics(song.lyrics))
    ]
