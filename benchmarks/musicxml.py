"""Reading MusicXML, against music21.

python benchmarks/musicxml.py [DATA]
"""

import random
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import music21
from texts import lyric
from timing import race, report

import cantilena

SAMPLE = 12


def ours(paths: list[Path]) -> None:
    for path in paths:
        cantilena.load(path)


def baseline(paths: list[Path]) -> None:
    for path in paths:
        music21.converter.parse(path, forceSource=True)


def compare(work: str, paths: list[Path]) -> None:
    report(work, *race(partial(ours, paths), partial(baseline, paths), rounds=3), "music21")


def main() -> None:
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        for lines in (4, 40, 400):
            path = Path(folder, f"{lines}.musicxml")
            cantilena.save(cantilena.compose(lyric(lines), seed=1), path)
            compare(f"Read our MusicXML, {lines} lines", [path])
    for data in sys.argv[1:]:
        paths = random.Random(2).sample(sorted(Path(data, "wikifonia").glob("*.mxl")), SAMPLE)
        compare(f"Read {SAMPLE} Wikifonia scores", paths)


if __name__ == "__main__":
    main()
