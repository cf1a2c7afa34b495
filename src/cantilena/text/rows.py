"""Sorting the typed lines of a lyric into words to sing, headings, and what is left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from cantilena.errors import located
from cantilena.text import chords, headings, pasted
from cantilena.text.chords import Pins
from cantilena.text.headings import Heading

_VERSE_NUMBER = re.compile(r" *([0-9]{1,2})(?:[.)](?: +|$)|、)")
_SUNG = re.compile(r"[^\W_]|[_&]")
_FIRST_VERSE = re.compile("(?:first|1st)?(?:v|verse|主歌)(?:1|one|i|一)?")
_SINGER = re.compile(r"(?:[男女合][：:]|[(（\[][男女合][)）\]][：:]?) ?")
_LONGEST_TITLE = 60


@dataclass(frozen=True, slots=True)
class Row:
    """A typed line that matters: words to sing, a heading, or else a lone repeat mark."""

    number: int
    text: str = ""
    pins: Pins = field(default_factory=list)
    times: int = 1
    heading: Heading | None = None
    gap: int = 0
    """The longest run of blank lines since the row before."""


def read(typed: list[str]) -> tuple[str, list[Row]]:
    """The title, if there is one, and the rows."""
    lines = pasted.unwrapped(typed)
    filled = [index for index, (_, line) in enumerate(lines) if line.strip()]
    spacing = min((b - a for a, b in pairwise(filled)), default=1)
    chord_rows = chords.rows(lines)
    numbered = {"1", "2"} <= {found[1] for _, line in lines if (found := _VERSE_NUMBER.match(line))}
    title, gap = "", 0
    rows: list[Row] = []
    credits = []
    for before, index in pairwise([-1, *filled]):
        number, line = lines[index]
        gap = max(gap, index - before - 1)
        if index in chord_rows:
            continue
        named = headings.title_in(" ".join(line.split()), first=index == filled[0])
        if named is not None:
            title = title or named
            continue
        with located(f"line {number}"):
            line, pins = chords.taken_out(line)
        if headings.is_credit(" ".join(line.split())):
            credits.append(number)
        pins = pins or chords.placed(chord_rows.get(index - spacing, []), line)
        for row in _rows_in(number, " ".join(line.split()), pins, numbered):
            rows.append(replace(row, gap=gap))
            gap = 0
    if not title and (count := _opening_title(rows, credits)):
        return rows[0].text.partition(" - ")[0], rows[count:]
    return title, rows


def _rows_in(number: int, typed: str, pins: Pins, numbered: bool) -> Iterator[Row]:
    line, times = headings.without_repeat(typed)
    heading = headings.heading_in(line)
    if not heading and numbered and (verse := _VERSE_NUMBER.match(line)):
        heading = Heading(f"Verse {verse[1]}", "verse", line[verse.end() :])
    if not heading and (singer := _SINGER.match(line)):
        line = line[singer.end() :]
        pins = [(at - len(singer[0].strip()), chord) for at, chord in pins]
    if heading and heading.role not in ("verse", "chorus") and chords.is_row(heading.words):
        heading = replace(heading, words="")  # Intro: G C D
    if heading and _SUNG.search(heading.words):
        skipped = len(line.replace(" ", "")) - len(heading.words.replace(" ", ""))
        yield Row(number, heading=heading)
        yield Row(number, heading.words, [(at - skipped, chord) for at, chord in pins], times)
    elif heading:
        yield Row(number, times=times, heading=heading)
    elif _SUNG.search(line) and not headings.is_credit(line):
        yield Row(number, line, pins, times)
    elif times > 1:
        yield Row(number, times=times)


def _opening_title(rows: list[Row], credits: list[int]) -> int:
    """How many of the first rows are a bare title and its by-line.

    Only credits or a first verse's heading straight after them tell them from words to sing.
    """
    if len(rows) < 2 or not 0 < len(rows[0].text) <= _LONGEST_TITLE or rows[0].pins:
        return 0
    if any(rows[0].number < number < rows[1].number for number in credits):
        return 1
    count = 1 + (rows[1].text.lower().startswith("by ") and len(rows) > 2)
    heading = rows[count].heading
    return count * bool(heading and _FIRST_VERSE.fullmatch(heading.key))
