"""What a lead sheet has and MIDI lacks, as marker text: section names and chord symbols."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import cast, get_args

from cantilena.errors import CantilenaError
from cantilena.song import Chord, Line, Role, Section
from cantilena.song.check import MAX_TICKS

MELODY = "Melody"
SECOND_PART = "Second part"
SIGNATURE = b"Cantilena"
"""A cue point with this text stands at the song's tick 0, after any intro that the band plays."""
NO_CHORD = "N.C."
_ROLES = "|".join(get_args(Role))


def section_mark(section: Section) -> str:
    """`Verse 2`, or `Refrain (chorus)` where the label alone does not give the role."""
    if section_of(section.label) == (section.role, section.label):
        return section.label
    return f"{section.label} ({section.role})".lstrip()


def section_of(mark: str) -> tuple[Role, str] | None:
    """The role and label that a marker names."""
    if match := re.fullmatch(rf"(?:(.*) )?\(({_ROLES})\)", mark, re.DOTALL):
        return cast(Role, match[2]), match[1] or ""
    if match := re.fullmatch(rf"({_ROLES}) ?\w{{0,2}}", mark, re.IGNORECASE | re.ASCII):
        return cast(Role, match[1].lower()), mark
    return None


def chord_of(mark: str) -> Chord | None:
    try:
        return Chord.parse(mark) if mark[:1].isupper() else None
    except CantilenaError:
        return None


def chords_of(marks: Iterable[tuple[int, str]]) -> dict[int, Chord | None]:
    """The chord symbols among timed texts, by tick."""
    return {tick: chord for tick, mark in marks if (chord := chord_of(mark)) or mark == NO_CHORD}


def sections_of(lines: Sequence[Line], marks: Iterable[tuple[int, str]]) -> tuple[Section, ...]:
    """The lines in sections, each of which opens with the line that starts nearest its marker."""
    starts = [line.start for line in lines]
    heads: dict[int, tuple[Role, str, int]] = {0: ("verse", "", 0)}
    for tick, named in {t: n for t, mark in marks if (n := section_of(mark))}.items():
        first = bisect_left(starts, tick)
        wait = starts[first] - tick if first < len(lines) else MAX_TICKS
        if first and tick - starts[first - 1] < min(wait, 2 * (lines[first - 1].end - tick)):
            first -= 1
        if first < len(lines) and (tick or not first):
            heads[first] = (*named, tick)
    bounds = [*sorted(heads), len(lines)]
    return tuple(Section(tuple(lines[a:b]), *heads[a]) for a, b in pairwise(bounds))
