"""Finding the chorus: the lines whose words should come back with their tune."""

from collections.abc import Collection, Sequence

from cantilena.lyricist.draft import is_gap, settled_words
from cantilena.song import Line, Song

_ALIKE = 0.7
"""The share of two lines' pitches, or of their intervals, that must agree."""
_LEAST_DISTANCE = 4
"""In lines. A tune that comes back sooner is an answer within a verse."""
_LONGEST_VERSE = 8


def lines_to_repeat(
    old: Song,
    gapped: Song,
    chosen: Collection[int],
    rhymes: Sequence[Collection[int]],
    revising: bool,
) -> dict[int, int]:
    """The `chosen` lines that will repeat an earlier one: all that the draft and rhymes allow.

    A line that is being revised is wanted new, so it repeats only another that is.
    """
    lines = gapped.lines
    found = returning_lines(old)
    found |= {a: b for a, b in returning_lines(gapped).items() if settled_words(lines[a])}
    group_of = {line: number for number, group in enumerate(rhymes) for line in group}
    returns: dict[int, int] = {}
    firsts: dict[int, int] = {}
    taken = set()
    for line in range(len(lines)):
        source = returns.get(found.get(line, line), found.get(line, line))
        if revising and line in chosen:
            source = firsts.setdefault(source, line)
        own, theirs = settled_words(lines[line]), settled_words(lines[source])
        rhymes_with_itself = line in group_of and (group_of[line], source) in taken
        if source < line and line in chosen and own in ({}, theirs) and not rhymes_with_itself:
            returns[line] = source
        taken.add((group_of.get(line), returns.get(line, line)))
    return returns


def returning_lines(song: Song) -> dict[int, int]:
    """For each line that is sung again, the line that it repeats, counting from 0.

    A song that has words shows its own form. One without may have a section marked as a chorus;
    if not, its tune is all there is to go by.
    """
    lines = song.lines
    worded = [any(s.letters for s in line.syllables) for line in lines]
    returns = _by_roles(song)
    if not returns and not any(worded):
        returns = _by_tune(lines)
    first: dict[tuple[str, ...], int] = {}
    for index, line in enumerate(lines):
        if worded[index]:
            words = tuple("_" if is_gap(s) else s.letters for s in line.syllables)
            source = first.setdefault(words, index)
            if source < index and ("_" not in words or same_tune(lines[source], line)):
                returns[index] = source
    return returns


def same_tune(first: Line, second: Line) -> bool:
    """Whether one line's words can be sung to the other as the same tune, in any key."""
    if len(first.syllables) != len(second.syllables):
        return False
    pairs = zip(first.syllables, second.syllables, strict=True)
    shifts = [b.notes[0].pitch - a.notes[0].pitch for a, b in pairs]
    return max(map(shifts.count, set(shifts))) >= _ALIKE * len(shifts)


def _by_roles(song: Song) -> dict[int, int]:
    """Each line of a later chorus repeats the line in its place in the first that has its tune."""
    lines, returns, start = song.lines, {}, 0
    earlier: dict[int, list[int]] = {}
    for section in song.sections:
        for place, line in enumerate(section.lines if section.role == "chorus" else ()):
            sources = earlier.setdefault(place, [])
            source = next((index for index in sources if same_tune(lines[index], line)), None)
            if source is None:
                sources.append(start + place)
            else:
                returns[start + place] = source
        start += len(section.lines)
    return returns


def _by_tune(lines: Sequence[Line]) -> dict[int, int]:
    """A passage that returns is a chorus, unless it opens the song: then only its end is one."""
    tunes, kinds = [], list[Line]()
    for line in lines:
        tunes.append(next((k for k, kind in enumerate(kinds) if same_tune(kind, line)), len(kinds)))
        kinds += [line] * (tunes[-1] == len(kinds))
    returns: dict[int, int] = {}
    index = 0
    while index < len(lines):
        sources = [s for s in range(index - _LEAST_DISTANCE + 1) if tunes[s] == tunes[index]]
        source = max(sources, key=lambda s: _run(tunes, s, index), default=0)
        length = _run(tunes, source, index) if sources else 0
        if length >= 2:
            kept = length
            if tunes[source] in tunes[:2]:
                kept = length // 2 if length >= _LONGEST_VERSE else int(length >= _LEAST_DISTANCE)
            for offset in range(length - kept, length):
                if same_tune(lines[source + offset], lines[index + offset]):
                    returns[index + offset] = returns.get(source + offset, source + offset)
        index += max(length, 1)
    return returns


def _run(tunes: Sequence[int], source: int, index: int) -> int:
    """For how many lines the tune from `index` follows the tune from `source`."""
    most = min(index - source, len(tunes) - index)
    return next((n for n in range(most) if tunes[source + n] != tunes[index + n]), most)
