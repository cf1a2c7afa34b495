"""Sorting the typed lines of a lyric into words to sing, headings, and what is left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from cantilena.errors import CantilenaError, located
from cantilena.text import chords, headings
from cantilena.text.chords import Pins
from cantilena.text.headings import Heading

_STAMP = re.compile(r"\[([0-9]{1,3}):([0-9]{2})(?:[.:,]([0-9]{1,3}))?\] *")
_WORD_STAMP = re.compile(r"<[0-9]{1,3}:[0-9]{2}(?:[.:][0-9]{1,3})?>")
_VERSE_NUMBER = re.compile(r" *([0-9]{1,2})(?:[.)](?: +|$)|、)")
_SUNG = re.compile(r"[^\W_]|[_&]")
_MOST_STAMPS = 50
_MOST_LINES = 100_000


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
    if len(typed) > _MOST_LINES:
        raise CantilenaError(f"the text has over {_MOST_LINES:,} lines; split it into songs")
    lines = _in_time_order(typed)
    filled = [index for index, (_, line) in enumerate(lines) if line.strip()]
    spacing = min((b - a for a, b in pairwise(filled)), default=1)
    chord_rows = chords.rows([line for _, line in lines])
    numbered = {"1", "2"} <= {found[1] for _, line in lines if (found := _VERSE_NUMBER.match(line))}
    title, gap = "", 0
    rows: list[Row] = []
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
        pins = pins or chords.placed(chord_rows.get(index - spacing, []), line)
        for row in _rows_in(number, " ".join(line.split()), pins, numbered):
            rows.append(replace(row, gap=gap))
            gap = 0
    return title, rows


def _rows_in(number: int, typed: str, pins: Pins, numbered: bool) -> Iterator[Row]:
    line, times = headings.without_repeat(typed)
    heading = headings.heading_in(line)
    if not heading and numbered and (verse := _VERSE_NUMBER.match(line)):
        heading = Heading(f"Verse {verse[1]}", "verse", line[verse.end() :])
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


def _in_time_order(lines: list[str]) -> list[tuple[int, str]]:
    """Numbered lines without LRC time stamps. A line that opens with several is sung at each."""
    timed: list[tuple[float, int, str]] = []
    several = False
    for number, line in enumerate(lines, 1):
        stamps = [int(m) * 60 + float(f"{s}.{part}0") for m, s, part in _STAMP.findall(line)]
        words = _STAMP.sub("", line)
        if not line.rstrip().endswith(words.strip()) or len(stamps) > _MOST_STAMPS:
            stamps = stamps[:1]
        several |= len(stamps) > 1
        times = stamps or [timed[-1][0] if timed else 0.0]
        timed += [(seconds, number, _WORD_STAMP.sub("", words)) for seconds in times]
    if several:
        timed = sorted(entry for entry in timed if lines[entry[1] - 1].strip())
    return [(number, words) for _, number, words in timed]
