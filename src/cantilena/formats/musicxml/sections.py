"""Lines and sections of a score's syllables."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import get_args

from cantilena.formats.musicxml.lyric import Lyric
from cantilena.formats.musicxml.signs import Signs
from cantilena.song import Line, Role, Section, Syllable
from cantilena.song.phrases import split_lines

_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}
_ROLES |= {"prechorus": "pre-chorus", "refrain": "chorus", "副歌": "chorus"}


def heading(signs: Signs, downbeat: int) -> Section:
    """A section without its lines."""
    role = _ROLES.get(signs.bookmark or signs.label.lower().rstrip(" 0123456789"), "verse")
    return Section((), role, signs.label, downbeat)


def arrange(
    sung: Sequence[tuple[Syllable, Lyric]], headings: Sequence[Section]
) -> tuple[Section, ...]:
    """Lines as the file marks them, or else as a singer breathes, each under its heading."""
    lines = _lines(sung)
    closing = {syllable.start for syllable, lyric in sung if lyric.ends_section}
    starts = [section.start for section in headings]
    if len(closing) == len(headings) and lines[-1].syllables[-1].start in closing:
        ends = sorted(closing)
        places = [bisect_right(ends, line.start - 1) for line in lines]
    else:
        # A line's pickup may come before its section's first bar, but its middle does not.
        middles = [line.syllables[len(line.syllables) // 2].start for line in lines]
        places = [max(bisect_right(starts, middle) - 1, 0) for middle in middles]
    return tuple(
        replace(headings[place], lines=tuple(line for _, line in group))
        for place, group in groupby(zip(places, lines, strict=True), key=lambda pair: pair[0])
    )


def _lines(sung: Sequence[tuple[Syllable, Lyric]]) -> list[Line]:
    lines: list[Line] = []
    if any(lyric.ends_line for _, lyric in sung):
        start = 0
        for stop, (_, lyric) in enumerate(sung, 1):
            if lyric.ends_line or stop == len(sung):
                lines.append(Line(tuple(syllable for syllable, _ in sung[start:stop])))
                start = stop
        return lines
    # An instrumental passage is lines of its own; a stray wordless note stays in its line.
    waiting: list[Syllable] = []
    for worded, group in groupby((s for s, _ in sung), key=lambda syllable: bool(syllable.text)):
        run = list(group)
        if worded or len(run) < 3:
            waiting += run
        else:
            lines += [*split_lines(waiting), *split_lines(run)]
            waiting = []
    return [*lines, *split_lines(waiting)]
