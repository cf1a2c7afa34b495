"""Sung lengths from played ones: a key comes up before the next goes down, but a voice holds on."""

import numpy as np

from cantilena.song import QUARTER, SIXTEENTH


def held(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Lengths in ticks that reach the next note across a brief silence, and never pass it."""
    gaps = np.diff(starts, append=starts[-1:] + lengths[-1:])
    brief = (gaps - lengths <= SIXTEENTH) | ((gaps <= QUARTER) & (2 * lengths >= gaps))
    return np.where(brief, gaps, lengths)
