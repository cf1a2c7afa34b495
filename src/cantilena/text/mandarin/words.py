"""Cutting Chinese text into words: the likeliest sequence under a table of word frequencies.

`words.txt` comes from jieba's dictionary (MIT licence, Sun Junyi), by `scripts/mandarin_words.py`.
A segmenter library spends longer building its tree than the composer spends on a song; this table
is grouped by first character, so a lyric parses only the lines that it needs.
"""

from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("words.txt")
"""A line is a character and its cost alone, then the rest of each word it opens, and that cost."""
COSTS_A_NAT = 4
UNLISTED_COST = 72


def words_of(characters: str) -> list[str]:
    """A run of simplified characters, cut into words."""
    size = len(characters)
    best = [(0, 0)] * (size + 1)
    for start in reversed(range(size)):
        costs, longest = _opened_by(characters[start])
        best[start] = min(
            (costs[rest] + best[end][0], -end)
            for end in range(start + 1, min(start + longest, size) + 1)
            if (rest := characters[start + 1 : end]) in costs
        )
    words, start = [], 0
    while start < size:
        end = -best[start][1]
        words.append(characters[start:end])
        start = end
    return words


@cache
def _opened_by(character: str) -> tuple[dict[str, int], int]:
    """The cost of each word that opens with a character, by its rest, and the longest's length."""
    fields = ["", *_lines().get(character, f"{character} {UNLISTED_COST}").split()[1:]]
    rests = fields[::2]
    return dict(zip(rests, map(int, fields[1::2]), strict=True)), 1 + max(map(len, rests))


@cache
def _lines() -> dict[str, str]:
    return {line[0]: line for line in TABLE.read_text("utf-8").splitlines() if line[0] != "#"}
