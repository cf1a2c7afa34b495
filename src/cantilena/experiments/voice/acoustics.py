"""Pitch, timing and cleanness, read from the samples of a voice with no help from the singer.

The song's tick 0 is at sample 0.
"""

from itertools import pairwise

import numpy as np
import parselmouth
from scipy.ndimage import uniform_filter1d
from scipy.signal import butter, sosfiltfilt

from cantilena.render.clips import SAMPLE_RATE
from cantilena.song import Song

_OBSTRUENTS = frozenset("P T K F TH S SH CH".split())
_PINYIN_OBSTRUENTS = tuple("ptkfjqxzcs")
_RISE_DECIBELS = 10
_REACH_SECONDS = 0.15


def cents_off(song: Song, samples: np.ndarray) -> list[float]:
    """For each note, how far Praat's median pitch over its middle half is from the written one.

    A note in which Praat finds no pitch is infinitely far.
    """
    sound = parselmouth.Sound(samples[::2], SAMPLE_RATE / 2)  # the voice has nothing over 12 kHz
    track = sound.to_pitch_ac(time_step=0.005, pitch_floor=70, pitch_ceiling=1200)
    times, hertz, clock = track.xs(), track.selected_array["frequency"], song.clock
    found = []
    for note in song.notes:
        start, end = (clock.seconds(note.start + share * note.length) for share in (0.25, 0.75))
        heard = hertz[(start <= times) & (times <= end) & (hertz > 0)]
        pitch = 69 + 12 * np.log2(np.median(heard) / 440) if len(heard) else np.inf
        found.append(100 * abs(float(pitch) - note.pitch))
    return found


def vowel_delays(song: Song, samples: np.ndarray) -> list[float]:
    """Seconds from a note's start to its vowel's, for syllables that open with a voiceless sound.

    Only there does the waveform show the boundary plainly. The vowel starts where the level under
    1.2 kHz rises to within 10 dB of the note's, taking the rise nearest the note.
    """
    low = _filtered(samples, 1200, "lowpass")
    step = SAMPLE_RATE // 1000
    level = uniform_filter1d(low**2, 10 * step)[::step]
    clock, reach, delays = song.clock, round(1000 * _REACH_SECONDS), []
    for syllable in song.syllables:
        if not _opens_voiceless(syllable.sounds):
            continue
        start, end = (round(1000 * clock.seconds(t)) for t in (syllable.start, syllable.end))
        first = max(start - reach, 0)
        usual = np.percentile(level[start:end], 75)
        loud = level[first : start + reach] > usual / 10 ** (_RISE_DECIBELS / 10)
        rises = first + 1 + np.flatnonzero(loud[1:] & ~loud[:-1]) - start
        delays.append(float(min(rises, key=abs, default=np.inf)) / 1000)
    return delays


def clicks(samples: np.ndarray) -> int:
    """How many hundredths of a second hold a jump. It shows above 15 kHz, where no voice is."""
    jumps = np.flatnonzero(np.abs(_filtered(samples, 15_000, "highpass")) > 0.002)
    return len(np.unique(jumps // (SAMPLE_RATE // 100)))


def decibels_over(song: Song, voice: np.ndarray, band: np.ndarray) -> list[float]:
    """For each line, the voice's power over the band's."""
    clock, found = song.clock, []
    for line in song.lines:
        during = slice(*(round(clock.seconds(t) * SAMPLE_RATE) for t in (line.start, line.end)))
        found.append(float(10 * np.log10(np.sum(voice[during] ** 2) / np.sum(band[during] ** 2))))
    return found


def _opens_voiceless(sounds: str) -> bool:
    """Whether a voiceless consonant comes right before the vowel."""
    if sounds.islower():
        return sounds.startswith(_PINYIN_OBSTRUENTS)
    phones = sounds.split()
    return any(a in _OBSTRUENTS and b[-1].isdigit() for a, b in pairwise(phones))


def _filtered(samples: np.ndarray, hertz: float, kind: str) -> np.ndarray:
    return sosfiltfilt(butter(8, hertz, kind, fs=SAMPLE_RATE, output="sos"), samples)
