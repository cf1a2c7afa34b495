"""Stretches of sound on a timeline, summed block by block to keep memory flat."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

SAMPLE_RATE = 48_000
BLOCK = 2**17


class Clip(NamedTuple):
    start: int
    """In samples."""
    samples: np.ndarray


def blocks(clips: Iterable[Clip], length: int, shape: tuple[int, ...] = ()) -> Iterator[np.ndarray]:
    """The first `length` samples of the sum of clips, which come in the order of their starts."""
    source = iter(clips)
    waiting = next(source, None)
    sounding: list[Clip] = []
    for start in range(0, length, BLOCK):
        stop = min(start + BLOCK, length)
        while waiting and waiting.start < stop:
            sounding.append(waiting)
            waiting = next(source, None)
        block = np.zeros((stop - start, *shape), np.float32)
        for clip in sounding:
            part = clip.samples[max(start - clip.start, 0) : stop - clip.start]
            block[max(clip.start - start, 0) :][: len(part)] += part
        sounding = [clip for clip in sounding if clip.start + len(clip.samples) > stop]
        yield block
