"""Rebuild the table of Mandarin words from `jieba/dict.txt` in the jieba 0.42.1 source package.

python scripts/mandarin_words.py jieba-0.42.1/jieba/dict.txt
"""

import math
import sys
from collections import defaultdict
from pathlib import Path

from cantilena.text.mandarin import CHARACTER, simplified
from cantilena.text.mandarin.words import COSTS_A_NAT, TABLE, UNLISTED_COST

# By a word's length. Long rare entries are mostly names and terms from the news.
LEAST_USES = {1: 1, 2: 3, 3: 12, 4: 12}
CREDIT = "# Word frequencies from jieba 0.42.1. Copyright (c) 2013 Sun Junyi. MIT licence."


def main(dictionary: Path) -> None:
    rows = map(str.split, dictionary.read_text("utf-8").splitlines())
    uses = {word: int(count) for word, count, _ in rows}
    total = sum(uses.values())
    opened: dict[str, dict[str, int]] = defaultdict(lambda: {"": UNLISTED_COST})
    for word, count in sorted(uses.items()):
        chinese = all(map(CHARACTER.match, word)) and simplified(word) == word
        if chinese and count >= LEAST_USES.get(len(word), math.inf):
            opened[word[0]][word[1:]] = round(COSTS_A_NAT * math.log(total / count))
    lines = [
        first + " ".join(f"{rest} {cost}" for rest, cost in costs.items())
        for first, costs in opened.items()
    ]
    TABLE.write_text("\n".join([CREDIT, *lines]) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
