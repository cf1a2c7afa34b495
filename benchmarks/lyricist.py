"""Words for a tune of 16 lines, none repeated: `python benchmarks/lyricist.py [--pretrained]`.

`--pretrained` times the pretrained models instead, and downloads them if need be.
"""

import sys
from functools import partial
from time import perf_counter

from texts import lyric
from timing import race, report

import cantilena

TOPICS = {"en": "the sea", "zh": "大海"}


def tune(lines: int, language: str) -> cantilena.Song:
    verses = (lyric(4, language, seed) for seed in range(lines // 4))
    return cantilena.compose("\n\n".join(verses), seed=1)


def main(pretrained: bool) -> None:
    for language, about in TOPICS.items():
        write = partial(cantilena.write_lyrics, about=about, rhyme="ABAB", seed=1)
        short, usual = tune(4, language), tune(16, language)
        note = f"{len(usual.syllables)} syllables"
        if pretrained:
            write(short, draft=short.lyrics, model="pretrained")  # loads it, and writes nothing
            start = perf_counter()
            write(usual, model="pretrained")
            report(f"16 lines, {language}, pretrained", perf_counter() - start, note=note)
            continue
        revise = partial(cantilena.revise, usual, lines=[3], what="words", seed=1)
        times = race(revise, partial(write, short), partial(write, usual), rounds=3)
        for work, seconds in zip(("1 line again", "4 lines", "16 lines"), times, strict=True):
            report(f"{work}, {language}", seconds, note=note * (work == "16 lines"))


if __name__ == "__main__":
    main("--pretrained" in sys.argv)
