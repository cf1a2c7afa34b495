"""Finding where a singer breathes, in music whose file does not say."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from cantilena.song.song import Line, Syllable

_LONGEST_LINE = 18
_USUAL_LINE = 7.5


def split_lines(syllables: Sequence[Syllable]) -> tuple[Line, ...]:
    """Cut sung syllables into lines, at long gaps, rests and punctuation, but not in a word."""
    count = len(syllables)
    if count < 2:
        return (Line(tuple(syllables)),) if syllables else ()
    gaps = [max(b.start - a.start, 1) for a, b in pairwise(syllables)]
    rewards = [
        _reward(a, b, gaps[i] / median(gaps[max(i - 12, 0) : i + 12]))
        for i, (a, b) in enumerate(pairwise(syllables))
    ] + [0.0]
    costs = [0.0] + [2.2 * math.log(n / _USUAL_LINE) ** 2 for n in range(1, _LONGEST_LINE + 1)]
    best, starts = [0.0], [0]
    for end in range(1, count + 1):
        score, start = max(
            (best[start] - costs[end - start], start)
            for start in range(max(end - _LONGEST_LINE, 0), end)
        )
        best.append(score + rewards[end - 1])
        starts.append(start)
    lines = []
    while count:
        lines.append(Line(tuple(syllables[starts[count] : count])))
        count = starts[count]
    return tuple(reversed(lines))


def _reward(before: Syllable, after: Syllable, gap_ratio: float) -> float:
    """How strongly the music and words ask for a line break between two syllables."""
    reward = 2.0 * math.log(gap_ratio) - 2.3
    if after.start - before.end >= (after.start - before.start) / gap_ratio * 0.9:
        reward += 0.7
    if before.text.endswith((".", "!", "?", ";", ":", "。", "！", "？", "；")):
        reward += 1.6
    elif before.text.endswith((",", "，")):
        reward += 0.9
    if after.text[:1].isupper() and after.text.split("'")[0] != "I" and not after.text.isupper():
        reward += 1.0
    return reward if before.ends_word else reward - 20
