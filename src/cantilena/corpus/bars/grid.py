"""Fitting a grid of sixteenths to onsets in seconds, at each tempo that could be the song's."""

from dataclasses import dataclass

import numpy as np

_SLOWEST_BPM, _FASTEST_BPM = 52, 210
_SAMPLES_A_SECOND = 64
_LONGEST_SECONDS = 1000
_NEIGHBOURS = np.hanning(41)
_TEMPOS_TRIED = 4
_TOLERANCE_STEPS = 0.28
LEAST_FIT = 0.85


@dataclass(frozen=True, slots=True)
class Grid:
    bpm: float
    steps: np.ndarray
    """Each onset's sixteenth, counted from the first note's. Two notes may share one."""
    fit: float
    """The share of onsets that lie near a sixteenth of their own."""


def grids(onsets: np.ndarray) -> list[Grid]:
    """The grids that most onsets fall on. Half or twice a tempo often fits as well as it does."""
    seconds = onsets - onsets[0]
    if seconds[-1] > _LONGEST_SECONDS:
        return []
    fitted = (_fitted(seconds, bpm) for bpm in _tempos(seconds))
    return [grid for grid in fitted if grid.fit >= LEAST_FIT]


def off_grid(steps: np.ndarray) -> np.ndarray:
    """Which notes, given in fractional sixteenths, miss the grid or share the previous one's."""
    nearest = np.round(steps)
    return (np.abs(steps - nearest) > _TOLERANCE_STEPS) | (np.diff(nearest, prepend=-np.inf) < 1)


def _tempos(seconds: np.ndarray) -> list[float]:
    """The tempos whose eighths and sixteenths are strongest in the spectrum of the onsets."""
    # Sharing each onset between two samples keeps its timing finer than the sampling.
    size = 2 ** int(np.ceil(np.log2((seconds[-1] + 1) * _SAMPLES_A_SECOND * 4)))
    sample, late = np.divmod(seconds * _SAMPLES_A_SECOND, 1)
    sample = sample.astype(int)
    pulses = np.bincount(sample, 1 - late, size) + np.bincount(sample + 1, late, size)
    spectrum = np.abs(np.fft.rfft(pulses))
    bpm_a_bin = _SAMPLES_A_SECOND / size * 60 / 4
    bins = np.arange(int(_SLOWEST_BPM / bpm_a_bin), int(_FASTEST_BPM / bpm_a_bin))
    strength = spectrum[bins] + spectrum[bins // 2]
    tempos = []
    for _ in range(_TEMPOS_TRIED):
        peak = bins[strength.argmax()]
        tempos.append(float(peak * bpm_a_bin))
        strength[np.abs(bins - peak) < 0.04 * peak] = 0
    return tempos


def _fitted(seconds: np.ndarray, bpm: float) -> Grid:
    """The grid follows the phase of each note's neighbours, as a singer drifts or drags."""
    steps = seconds * bpm * 4 / 60
    around = np.convolve(np.exp(2j * np.pi * steps), _NEIGHBOURS)[len(_NEIGHBOURS) // 2 :]
    steps = steps - np.unwrap(np.angle(around[: len(steps)])) / (2 * np.pi)
    nearest = np.maximum.accumulate(np.round(steps).astype(np.int64))
    return Grid(bpm, nearest - nearest[0], 1 - float(off_grid(steps).mean()))
