"""Mandarin's syllables, from the spectra of a real speaker that `cantilena train voice` stored.

Mandarin has only about 400 syllables, and the melody takes the place of their tones.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cantilena.render.voice.speech import BINS, HERTZ, Marks, Speech, resampled
from cantilena.runtime import WEIGHTS

FILE = WEIGHTS / "voice" / "mandarin.npz"
BANDS = 1500 * (np.geomspace(1, 9, 72) - 1)
"""The frequencies at which spectra are stored: close together where formants lie."""
VOWEL_FRAMES = 24
"""As stored, each for two frames of speech."""
NEPERS = np.log(10) / 10
"""In one decibel of power."""
_SILENCE = np.full((8, BINS), -16, np.float32)
_SOUNDED_INITIALS, _STOPPED_INITIALS = "mnlryw", "bpdtgkjqzcaoe"
_HUMS = ("m", "n", "ng", "hm", "hng")


class Syllables(NamedTuple):
    """The stored arrays. Each syllable has its initial's frames, then VOWEL_FRAMES of its final."""

    names: np.ndarray
    onsets: np.ndarray
    """How many frames each initial has."""
    holds: np.ndarray
    """How far through each final, from 0 to 1, it is held."""
    steps: np.ndarray
    """Each frame's decibels by band, less those of the frame before."""


def said(pinyin: str) -> Speech:
    """One syllable; "la" for a spelling that Mandarin lacks."""
    syllables = _loaded(FILE)
    name = "en" if pinyin in _HUMS else pinyin if pinyin in syllables else "la"
    decibels, hold = syllables[name]
    frames = resampled(NEPERS * decibels, BANDS, HERTZ).astype(np.float32)
    onset, stored = frames[:-VOWEL_FRAMES], np.arange(VOWEL_FRAMES)
    vowel = resampled(frames[-VOWEL_FRAMES:].T, stored, np.arange(0, VOWEL_FRAMES, 0.5)).T
    if name[0] in _STOPPED_INITIALS:
        onset = np.concatenate([_SILENCE, onset])
    first, last = len(onset), len(onset) + len(vowel) - 2
    voiced = np.repeat([name[0] in _SOUNDED_INITIALS, True], [len(onset), len(vowel)])
    marks = Marks(0, first, last, last)
    return Speech(np.concatenate([onset, vowel]), voiced, [marks], [first + hold * (last - first)])


@cache
def _loaded(path: Path) -> dict[str, tuple[np.ndarray, float]]:
    with np.load(path) as arrays:
        stored = Syllables(**arrays)
    decibels = np.split(stored.steps.cumsum(0, np.int8), np.cumsum(stored.onsets + VOWEL_FRAMES))
    return dict(zip(stored.names, zip(decibels, stored.holds, strict=False), strict=True))
