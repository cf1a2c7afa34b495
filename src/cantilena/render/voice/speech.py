"""A spoken line, taken apart with the WORLD vocoder so that it can be stretched and pitched."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
import pyworld

from cantilena.render.voice.phonemes import Phonemes

RATE = 22_050
"""Of the speakers."""
SUNG_RATE = 24_000
FRAME = 0.005
"""Seconds between frames."""
BINS = 257
_CORE_DECIBELS = 9.0
# How far through a vowel it is held. Diphthongs close late; Mandarin's rising ones open early.
_HOLDS = {
    **dict.fromkeys(("aI", "aU", "OI", "eI", "oU", "ai", "Au", "ei", "ou", "ong", "@r"), 0.3),
    **dict.fromkeys(("iE", "yE", "y&"), 0.7),
}


class Marks(NamedTuple):
    """Where a spoken syllable starts, where its vowel starts and ends, and where it ends."""

    start: float
    vowel: float
    coda: float
    end: float


@dataclass(frozen=True, slots=True)
class Recording:
    samples: np.ndarray
    pitch: np.ndarray
    """Hertz by frame; 0 where the sound is voiceless."""
    marks: Sequence[Marks]
    """In seconds."""


class Speaker(Protocol):
    pitch: float
    """The melody height, as a MIDI number, that this throat suits without being resized."""

    def say(self, line: Sequence[Phonemes]) -> Recording: ...


@dataclass(frozen=True, slots=True)
class Speech:
    envelope: np.ndarray
    """The logarithm of the power spectrum: frames by BINS."""
    voiced: np.ndarray
    marks: Sequence[Marks]
    """In frames, with each vowel trimmed to its loud core."""
    holds: Sequence[float]
    """The frame at which each vowel is held."""


def analysed(recording: Recording, line: Sequence[Phonemes], formants: float) -> Speech:
    """`formants` above 1 shortens the throat, as a higher voice has it."""
    samples, pitch = recording.samples, recording.pitch
    times = FRAME * np.arange(len(pitch))
    found = np.flatnonzero(pitch)
    steady = np.interp(times, times[found], pitch[found]) if len(found) else times * 0 + 120
    voiced = pitch > 0
    loudness = _low_decibels(samples, times)
    marks, holds = [], []
    for spoken, syllable in zip(recording.marks, line, strict=True):
        start, vowel, coda, end = (min(round(t / FRAME), len(times) - 2) for t in spoken)
        levels = loudness[vowel : max(coda, vowel + 1)]
        core = vowel + np.flatnonzero(levels >= levels.max() - _CORE_DECIBELS)
        first, last = int(core[0]), int(core[-1]) + 1
        voiced[first : last + 1] = True
        marks.append(Marks(start, first, last, max(end, last)))
        holds.append(first + _HOLDS.get(syllable.vowel, 0.5) * (last - first))
    power = pyworld.cheaptrick(samples, steady * voiced, times, RATE)
    top = power.shape[1] - 1
    bins = np.minimum(np.rint(np.linspace(0, top * SUNG_RATE / RATE, BINS) / formants), top).astype(
        int
    )
    return Speech(np.log(power[:, bins] + 1e-14, dtype=np.float32), voiced, marks, holds)


def _low_decibels(samples: np.ndarray, times: np.ndarray) -> np.ndarray:
    """Each frame's level below about 1.5 kHz, where a vowel is strong and a hiss is weak."""
    low = np.convolve(samples, np.hanning(15), "same")
    energy = np.concatenate([[0], np.cumsum(low**2)])
    before, after = (
        energy[np.clip(((times + shift) * RATE).astype(int), 0, len(low))]
        for shift in (-0.01, 0.01)
    )
    return 10 * np.log10(after - before + 1e-9)
