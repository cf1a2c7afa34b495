"""What a lead sheet has and MIDI lacks, as marker text: section names and chord symbols."""

import re
from typing import cast, get_args

from cantilena.errors import CantilenaError
from cantilena.song import Chord, Role, Section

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
