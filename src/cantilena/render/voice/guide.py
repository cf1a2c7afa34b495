"""The guide voice's speaker: espeak-ng, which needs no download and knows both languages."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from cantilena.render.voice.phonemes import Phonemes
from cantilena.render.voice.speech import FRAME, RATE, Marks, Recording
from cantilena.text import espeak

# The melody takes the place of Mandarin's tones, so every syllable gets the level one.
_VOICES = {"en": ("en-us", ""), "zh": ("cmn-latn-pinyin", "55")}
_WORDS_A_MINUTE = 160
_MONOTONE_HERTZ = 89.0
_VOICELESS = re.compile("[ptkfTsShX]")


class Guide:
    pitch = 50.0

    def say(self, line: Sequence[Phonemes]) -> Recording:
        runs = [_say(list(run)) for _, run in groupby(line, lambda syllable: syllable.language)]
        starts = np.cumsum([0] + [len(run.pitch) * FRAME for run in runs])
        return Recording(
            np.concatenate([run.samples for run in runs]),
            np.concatenate([run.pitch for run in runs]),
            [
                Marks(*(start + time for time in marks))
                for run, start in zip(runs, starts, strict=False)
                for marks in run.marks
            ],
        )


def _say(run: Sequence[Phonemes]) -> Recording:
    """Syllables of one language, each as a stressed word, so that none is swallowed."""
    voice, tone = _VOICES[run[0].language]
    words = ("|".join([*s.onset, f"'{s.vowel}{tone}", *s.coda]) for s in run)
    speech = espeak.speak(f"[[{' '.join(words)}]]", voice, rate=_WORDS_A_MINUTE, pitch_range=0)
    samples = np.frombuffer(speech.samples + bytes(RATE // 25 * 2), np.int16) / 32768
    names = [name for name, _ in speech.phonemes]
    times = [sample / RATE for _, sample in speech.phonemes] + [len(samples) / RATE]
    vowels = [index for index, name in enumerate(names) if name.startswith("'")]
    starts = [at - len(syllable.onset) for at, syllable in zip(vowels, run, strict=True)]
    last = max(index for index, name in enumerate(names) if not name.startswith("_"))
    heard = np.searchsorted(times[1:-1], np.arange(0, times[-1], FRAME), "right")
    voiced = np.array([not _VOICELESS.match(name) for name in names])
    return Recording(
        samples,
        _MONOTONE_HERTZ * voiced[heard],
        [
            Marks(times[start], times[at], times[at + 1], times[end])
            for start, at, end in zip(starts, vowels, [*starts[1:], last + 1], strict=True)
        ],
    )
