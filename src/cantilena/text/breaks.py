"""Breaking a line that is too long for one breath."""

from cantilena.song import Syllable
from cantilena.text.english.words import ARTICLES, CONJUNCTIONS, POSSESSIVES, PREPOSITIONS, SUBJECTS

LONGEST_LINE = 16
_EASY_LINE = 9
_LEADS_ON = {
    word.replace("'", "")
    for word in ARTICLES | CONJUNCTIONS | POSSESSIVES | PREPOSITIONS | SUBJECTS
} - {"you", "it", "her", "were", "well", "ill"} | set("在 把 被 和 与 很 不 从 向 让 的".split())
_OPENS = CONJUNCTIONS | set("where because who which 但 却 而 让 就 也 都".split())
_CLINGS = frozenset("的 地 得 了 着 过 吗 呢 吧 啊 呀 里 上 中 of".split())


def line_ends(syllables: tuple[Syllable, ...], spaced: list[bool]) -> list[int]:
    """Where to end lines of at most `LONGEST_LINE` syllables. `spaced` marks typed spaces."""
    rewards = [
        _reward(a, b, space, index == 0 or syllables[index - 1].ends_word)
        for index, (a, b, space) in enumerate(zip(syllables, syllables[1:], spaced, strict=False))
    ] + [0.0]
    costs = [0.07 * (length - _EASY_LINE) ** 2 + 2.5 for length in range(LONGEST_LINE + 1)]
    best, starts = [0.0], [0]
    for end in range(1, len(syllables) + 1):
        score, start = max(
            (best[start] - costs[end - start], start)
            for start in range(max(end - LONGEST_LINE, 0), end)
        )
        best.append(score + rewards[end - 1])
        starts.append(start)
    ends = [len(syllables)]
    while starts[ends[-1]]:
        ends.append(starts[ends[-1]])
    return ends[::-1]


def _reward(before: Syllable, after: Syllable, spaced: bool, whole_word: bool) -> float:
    mark = before.text.rstrip("\"')]」』）")[-1:]
    if mark and mark in ".!?;…。！？；":
        return 6.0
    if mark and mark in ",:—–，：、":
        return 4.0
    if spaced and before.tone and after.tone:
        return 3.5 if before.ends_word else -2.0
    if not before.ends_word:
        return -8.0 if mark == "-" else -50.0
    reward = 0.0
    if after.ends_word:
        following = after.letters
        reward += 1.5 * (following in _OPENS) - 2.0 * (following in _CLINGS)
        reward += 0.8 * (following in _LEADS_ON and following not in _OPENS)
    return reward - 3.0 * (whole_word and before.letters in _LEADS_ON)
