"""The Mandarin voice: the average spectra of one speaker's recordings of every syllable.

A syllable is its own takes, in whatever tones were recorded, drawn towards the average of all
takes of its initial and of its final. That evens out bad takes and supplies unrecorded syllables.
"""

import io
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import parselmouth
import pyworld
import soundfile
from pypinyin.contrib.tone_convert import to_finals, to_initials, to_normal
from pypinyin.pinyin_dict import pinyin_dict
from pypinyin.style.bopomofo import converter
from scipy.ndimage import uniform_filter1d
from scipy.signal import butter, resample_poly, sosfiltfilt

from cantilena.errors import CantilenaError
from cantilena.files import write_bytes
from cantilena.render.voice.mandarin import BANDS, FILE, NEPERS, VOWEL_FRAMES, Syllables
from cantilena.render.voice.speech import FRAME, HERTZ, SUNG_RATE, resampled
from cantilena.training.card import write_card

_SPEAKER = "3.ogg"
# By the folders' suffix for the tone. The level and rising tones are long and clear, as singing is.
_WEIGHTS = {"": 1.0, "2": 1.0, "3": 0.3, "4": 0.3, "1": 0.3}
_POOL_WEIGHT = 2.0
_EVENING = 0.75
_PRESENCE = np.interp(BANDS, [500, 3000, 5500, 9000], [0, 6, 5, -3])
"""Decibels: the microphone was dull, and hissed."""
_LEAST_VOWEL_FRAMES = 20


class Take(NamedTuple):
    """Decibels by frame and band."""

    onset: np.ndarray
    vowel: np.ndarray
    weight: float


def train(recordings: Path, folder: Path) -> None:
    """Write the voice's file and its card into `folder`."""
    takes = recordings_in(recordings)
    write_bytes(folder / FILE.name, averaged(takes))
    write_card(
        folder,
        "voice",
        summary="The guide voice's Mandarin: the mean spectra of each toneless syllable.",
        data=(
            f"{sum(map(len, takes.values())):,} recordings of single syllables: the `{_SPEAKER}` "
            "files of gcin-voice (Debian's 0~20170223-3), copyright 2014 Edward Der-Hua Liu, "
            "under the GPL 3 or LGPL 3."
        ),
        figures={"Characters heard wrongly": "see `cantilena evaluate voice --language zh`"},
        limits="One man's speech, said a syllable at a time; high voices are made from it too.",
    )


def recordings_in(folder: Path) -> dict[str, list[Take]]:
    """Every syllable's usable takes in the `ogg` folder of gcin-voice, which is named in zhuyin."""
    readings = {
        to_normal(reading) for entry in pinyin_dict.values() for reading in entry.split(",")
    }
    takes: dict[str, list[Take]] = {}
    for pinyin in sorted(filter(to_finals, filter(str.isascii, readings))):
        zhuyin = converter.to_bopomofo(f"{pinyin}1")
        paths = {folder / f"{zhuyin}{tone}" / _SPEAKER: w for tone, w in _WEIGHTS.items()}
        found = [_take(path, pinyin, weight) for path, weight in paths.items() if path.exists()]
        takes[pinyin] = [take for take in found if len(take.vowel) >= _LEAST_VOWEL_FRAMES]
    if not any(takes.values()):
        raise CantilenaError(f"{folder}: no recordings here; name the ogg folder of gcin-voice")
    return takes


def averaged(takes: dict[str, list[Take]]) -> bytes:
    """The file that the voice sings from."""
    by_initial: dict[tuple[str, str], list[Take]] = defaultdict(list)
    by_final: dict[str, list[Take]] = defaultdict(list)
    for pinyin, own in takes.items():
        by_initial[_initial(pinyin)] += own
        by_final[_final(pinyin)] += own
    names = [p for p in takes if by_initial[_initial(p)] and by_final[_final(p)]]
    holds = [_hold(_final(pinyin)) for pinyin in names]
    onsets = [_onset(takes[pinyin], by_initial[_initial(pinyin)]) for pinyin in names]
    frames = []
    for pinyin, onset, hold in zip(names, onsets, holds, strict=True):
        mine, pooled = (
            [(take.vowel, take.weight) for take in group]
            for group in (takes[pinyin], by_final[_final(pinyin)])
        )
        vowel = _mean([*mine, (_mean(pooled, VOWEL_FRAMES), _POOL_WEIGHT)], VOWEL_FRAMES)
        # A spoken syllable dies away; a sung one keeps more of its level to the end.
        levels = _level(vowel)
        frames += [onset, vowel - _EVENING * (levels - levels[int(hold * VOWEL_FRAMES)])[:, None]]
    decibels = np.clip(np.rint(np.concatenate(frames) + _PRESENCE), -80, 40)
    steps = np.diff(decibels, axis=0, prepend=0).astype(np.int8)
    stored = Syllables(np.array(names), np.array(list(map(len, onsets))), np.array(holds), steps)
    data = io.BytesIO()
    np.savez_compressed(data, **stored._asdict())
    return data.getvalue()


def _initial(pinyin: str) -> tuple[str, str]:
    """A consonant, with the shape of the mouth that follows it."""
    opening = "u" if pinyin.endswith("ong") and "i" not in pinyin else _final(pinyin)[0]
    consonant = to_initials(pinyin, strict=False)
    return consonant, opening if opening in "iuv" else ""


def _final(pinyin: str) -> str:
    """Pinyin spells some different finals alike, and some equal ones differently."""
    initial, final = to_initials(pinyin), to_finals(pinyin)
    if final == "i" and initial[:1] in ("z", "c", "s", "r"):
        return "z" if initial in ("z", "c", "s") else "r"
    return "uo" if final == "o" and initial in ("b", "p", "m", "f") else final


def _hold(final: str) -> float:
    """A singer passes quickly through an opening glide, and closes a final late."""
    glides = final[0] in "iuv" and final[1:2] in ("a", "e", "o")
    closes = len(final) > 1 + glides
    return ((0.4, 0.22), (0.6, 0.4))[glides][closes]


def _onset(own: Sequence[Take], pool: Sequence[Take]) -> np.ndarray:
    """Takes whose consonant is far from its usual length were cut short or wrongly divided."""
    usual = round(np.percentile([len(take.onset) for take in pool], 60))
    if not usual:
        return pool[0].onset[:0]
    mine, pooled = (
        [(t.onset, t.weight) for t in group if 0.6 * usual <= len(t.onset) <= 1.6 * usual]
        for group in (own, pool)
    )
    return _mean([*mine, *([(_mean(pooled, usual), _POOL_WEIGHT)] if pooled else [])], usual)


def _mean(stretches: Sequence[tuple[np.ndarray, float]], length: int) -> np.ndarray:
    """The weighted mean of runs of frames, each stretched to `length`."""
    fitted = [
        resampled(frames.T, np.linspace(0, 1, len(frames)), np.linspace(0, 1, length)).T
        for frames, _ in stretches
    ]
    return np.average(fitted, axis=0, weights=[weight for _, weight in stretches])


def _level(decibels: np.ndarray) -> np.ndarray:
    return 10 * np.log10(resampled(10 ** (decibels / 10), BANDS, HERTZ).mean(axis=1))


def _take(path: Path, pinyin: str, weight: float) -> Take:
    recorded, rate = soundfile.read(path, always_2d=True)
    samples = _band(resample_poly(recorded.mean(axis=1), SUNG_RATE, rate), 85, 11_900)
    times = np.arange(0, len(samples) / SUNG_RATE, FRAME)
    track = parselmouth.Sound(samples, SUNG_RATE).to_pitch_cc(
        time_step=FRAME, pitch_floor=90, pitch_ceiling=300, voicing_threshold=0.55
    )
    hertz = track.selected_array["frequency"]
    periodic = np.interp(times, track.xs(), hertz > 0) > 0.5
    if not periodic.any():
        return Take(np.empty((0, len(BANDS))), np.empty((0, len(BANDS))), weight)
    start, voice, vowel, end = _divided(samples, periodic, pinyin[0])
    pitch = np.interp(times, track.xs()[hertz > 0], hertz[hertz > 0])
    pitch[:voice] = 0
    power = pyworld.cheaptrick(samples, pitch, times, SUNG_RATE)
    power /= power[min(vowel, end) : end + 1].mean()
    known = np.linspace(0, SUNG_RATE / 2, power.shape[1])
    decibels = resampled(np.log(power + 1e-9) / NEPERS, known, BANDS)
    return Take(decibels[start:vowel], decibels[vowel:end], weight)


def _divided(samples: np.ndarray, periodic: np.ndarray, letter: str) -> tuple[int, int, int, int]:
    """The frames at which a take, its voicing and its vowel start, and at which it ends."""

    def level(low: float, high: float) -> np.ndarray:
        power = uniform_filter1d(_band(samples, low, high) ** 2, 300)[:: round(FRAME * SUNG_RATE)]
        return 10 * np.log10(np.maximum(power, 1e-10) / power.max())[: len(periodic)]

    hum, middle = level(100, 420), level(500, 4000)
    steady = uniform_filter1d(1.0 * (periodic[: len(hum)] & (hum > -12)), 7) > 0.99
    voice, end = max(int(steady.argmax()) - 3, 0), int(np.flatnonzero(hum > -14)[-1])
    start = min(int((level(100, 11_000) > -32).argmax()), voice)
    if letter in "mnlr":  # the vowel is where the middle frequencies rise most steeply
        rise = middle[4:] - middle[:-4]
        return start, start, start + 6 + int(rise[start + 4 : start + 20].argmax()), end
    if letter in "yw":
        return start, start, voice + 6, end
    return voice if letter in "aoe" else start, voice, voice, end


def _band(samples: np.ndarray, low: float, high: float) -> np.ndarray:
    sections = butter(3, [low, high], "bandpass", fs=SUNG_RATE, output="sos")
    return np.ascontiguousarray(sosfiltfilt(sections, samples))
