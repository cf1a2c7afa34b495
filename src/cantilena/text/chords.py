"""Chords in a lyric: ChordPro's `[Am]`, and rows of chords typed above the words."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise
from unicodedata import east_asian_width

from cantilena.errors import CantilenaError, located
from cantilena.song import Chord

Pins = list[tuple[int, Chord]]
"""Chords, each with the number of the line's characters before it, not counting spaces."""

_BRACKETED = re.compile(r"\[ ?([^\[\] ]{1,16}) ?\]")
_NO_CHORD = ("NC", "N.C.", "N.C")
_MEANT_AS_CHORD = re.compile(r"[A-G][#b♯♭]?(?:maj|min|dim|aug|sus|add|[mM])?[0-9/(+][^ ]+")
_ALSO_WORDS = re.compile("[A-G]o?|Am|Em|AM|Ab|Ed")


def taken_out(line: str) -> tuple[str, Pins]:
    """The line without its bracketed chords, and where they stood."""
    pins: Pins = []
    kept, last = "", 0
    for found in _BRACKETED.finditer(line):
        chord = _meant_chord(found[1])
        if chord or found[1] in _NO_CHORD:
            kept, last = kept + line[last : found.start()], found.end()
            pins += [(len(kept) - kept.count(" "), chord)] if chord else []
    return kept + line[last:], pins


def placed(row: Pins, line: str) -> Pins:
    """A row's chords on the words below it. A Chinese character is two columns wide."""
    columns = list(accumulate(1 + (east_asian_width(char) in "WF") for char in line))
    places = [bisect_right(columns, column) for column, _ in row]
    return [
        (at - line.count(" ", 0, at), chord) for at, (_, chord) in zip(places, row, strict=True)
    ]


def rows(lines: list[tuple[int, str]]) -> dict[int, Pins]:
    """The numbered lines that hold nothing but chords, by index, with each chord's column.

    `A` or `Am` alone may be sung, and so may `A B C`; they count only in a sheet with other rows.
    """
    found = {index: pins for index, (n, line) in enumerate(lines) if (pins := _row(n, line))}
    return found if any(_is_certain(lines[index][1]) for index in found) else {}


def is_row(line: str) -> bool:
    """Whether a line is several chords and nothing else."""
    return len(_names(line)) > 1


def _row(number: int, line: str) -> Pins:
    if not (names := _names(line)):
        return []
    with located(f"line {number}"):
        return [(column, Chord.parse(name)) for column, name in names]


def _names(line: str) -> list[tuple[int, str]]:
    """The chord names of a line and their columns, if it has nothing else to sing."""
    names = []
    for word in re.finditer(r"[^\s|]+", line):
        name = word[0].strip("()*")
        if not re.fullmatch("[A-G]o", name) and (_chord(name) or _MEANT_AS_CHORD.fullmatch(name)):
            names.append((word.start(), name))
        elif name not in _NO_CHORD and not re.fullmatch("[-/%]*|[x×][0-9]|[0-9]x", name):
            return []
    return names


def _is_certain(line: str) -> bool:
    words = line.split()
    if len(set(words)) > 1 and not all(len(word) == 1 for word in words):
        return True
    spread = any(b.start() - a.end() > 3 for a, b in pairwise(re.finditer(r"\S+", line)))
    return spread or not all(_ALSO_WORDS.fullmatch(word) for word in words)


def _meant_chord(text: str) -> Chord | None:
    """An error, not None, for what can only be a chord that we do not know."""
    return Chord.parse(text) if _MEANT_AS_CHORD.fullmatch(text) else _chord(text)


def _chord(text: str) -> Chord | None:
    if not "A" <= text[:1] <= "G":
        return None
    try:
        return Chord.parse(text)
    except CantilenaError:
        return None
