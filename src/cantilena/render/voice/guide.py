"""The guide voice's speaker: espeak-ng for English, and recorded syllables for Mandarin."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from cantilena.render.voice import mandarin
from cantilena.render.voice.phonemes import Phonemes, table
from cantilena.render.voice.speech import FRAME, RATE, Marks, Recording, Speech, analysed, joined
from cantilena.text import espeak

_WORDS_A_MINUTE = 130
_MONOTONE_HERTZ = 89.0
# An r after a vowel is too faint in espeak, which has r-coloured vowels for the purpose.
_BEFORE_R = table("A:=A@ O:=O@ oU=O@ E=e@ eI=e@ I=i@3 i:=i@3 U=U@ u:=U@")
_VOICELESS = re.compile("[ptkfTsSh]")


class Guide:
    pitch = 50.0

    def say(self, line: Sequence[Phonemes]) -> Speech:
        parts = []
        for language, group in groupby(line, lambda syllable: syllable.language):
            run = list(group)
            if language == "zh":
                parts += [mandarin.said(syllable.vowel) for syllable in run]
            else:
                run = [_coloured(syllable) for syllable in run]
                parts.append(analysed(_english(run), run))
        return joined(parts)


def _coloured(syllable: Phonemes) -> Phonemes:
    if syllable.coda[:1] == ("r",) and syllable.vowel in _BEFORE_R:
        return replace(syllable, vowel=_BEFORE_R[syllable.vowel], coda=syllable.coda[1:])
    return syllable


def _english(run: Sequence[Phonemes]) -> Recording:
    """Each syllable is said as a stressed word, so that none is swallowed."""
    words = ("|".join([*s.onset, f"'{s.vowel}", *s.coda]) for s in run)
    speech = espeak.speak(f"[[{' '.join(words)}]]", rate=_WORDS_A_MINUTE, pitch_range=0)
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
