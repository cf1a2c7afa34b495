"""Building a corpus from karaoke MIDI: two workers against one, and memory as the files grow.

python benchmarks/corpus.py DATA
"""

import multiprocessing
import resource
import shutil
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import report

from cantilena.corpus.build import build

FILES = 768
WARM_UP_FILES = 128


def timed(folder: Path, workers: int) -> tuple[float, float, int]:
    """Seconds for the whole build and for the files after the warm-up, and peak megabytes."""
    start, ticks = time.perf_counter(), []
    with TemporaryDirectory() as corpus:
        build(
            [folder],
            corpus,
            workers=workers,
            progress=lambda files: ticks.extend([time.perf_counter()] * files),
        )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak >> (20 if sys.platform == "darwin" else 10)
    return time.perf_counter() - start, ticks[-1] - ticks[WARM_UP_FILES - 1], megabytes


def in_a_new_process(folder: Path, workers: int) -> tuple[float, float, int]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(timed, folder, workers).result()


def main(data: Path) -> None:
    songs = sorted((data / "karaoke").glob("*.mid"))
    with TemporaryDirectory() as scratch:
        many = Path(scratch)
        few = many / "few"
        few.mkdir()
        for number in range(FILES):
            folder = few if number < WARM_UP_FILES else many
            shutil.copy(songs[number % len(songs)], folder / f"{number}.mid")
        small, one, two = map(in_a_new_process, (few, many, many), (1, 1, 2))
    report(f"Read {FILES - WARM_UP_FILES} karaoke files, two workers against one", two[1], one[1])
    report(f"Whole build of {FILES:,}, two workers against one", two[0], one[0])
    report(f"Whole build of {WARM_UP_FILES}, one worker", small[0], note=f"{small[2]} MB")
    report(f"Whole build of {FILES:,}, one worker", one[0], note=f"{one[2]} MB")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        main(Path(sys.argv[1]))
    else:
        print("The corpus benchmark needs the data folder.")
