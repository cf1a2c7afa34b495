"""Choosing the words among a file's texts, and the part that sings them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from cantilena.formats.midi.conductor import Floats
from cantilena.formats.midi.lyrics import Fragment, Words
from cantilena.formats.midi.parts import Part, carrying, matched, offsets, singability

ENOUGH = 0.7
_LEADS_SECONDS = np.arange(-0.3, 0.62, 0.04)


@dataclass(frozen=True, slots=True)
class Choice:
    part: Part
    fragments: list[Fragment]
    """The words, with any steady lead over the notes taken out. Empty if no part sings them."""
    matched: float
    """The share of the lyric's times, as the file has them, at which the part starts a note."""
    unsung: bool = False
    """The file has lyrics, but no part fits them."""


def choose(parts: Sequence[Part], streams: Sequence[Words], forced: bool) -> Choice:
    """The best pair of words and part. A part that the user `forced` gets the words regardless."""
    length = max(part.ends.max() for part in parts) - min(part.starts[0] for part in parts)
    voices = [(part, singability(part, float(length))) for part in parts]
    lyrics = [(words, times) for words in streams if len(times := _times(words))]
    longest = max((len(times) for _, times in lyrics), default=0)

    def merit(words: Words, times: Floats, part: Part, voice: float) -> float:
        fit = matched(times, part) * (1 + 0.8 * carrying(times, part)) + 0.025 * voice
        own = 0.04 * (words.track == part.track) + 0.02 * words.declared
        return fit + own + 0.5 * len(times) / longest

    def fitting(words: Words, times: Floats, part: Part) -> bool:
        if not words.declared:
            return matched(times, part) >= ENOUGH and carrying(times, part) >= 0.5
        return matched(times, part) >= ENOUGH and (len(times) > 5 or carrying(times, part) >= 0.5)

    pairs = [(w, t, p, voice) for w, t in lyrics for p, voice in voices if fitting(w, t, p)]
    declared = [(words, times) for words, times in lyrics if words.declared]
    if declared and not any(carrying(t, p) > 0.6 for _, t, p, _ in pairs):
        # Karaoke words are often shown a little before they are sung.
        words, times = declared[0]
        fit, lead, part = _best_lead(times, [part for part, _ in voices])
        if fit > 0.7 and len(times) >= 24 or forced and not pairs:
            lead *= fit > 0.7
            return Choice(part, _moved(words, times, part, lead), matched(times, part))
    if pairs:
        words, times, part, _ = max(pairs, key=lambda pair: merit(*pair))
        return Choice(part, _moved(words, times, part, 0.0), matched(times, part))
    part = max(voices, key=lambda voice: voice[1])[0]
    best = max((matched(times, part) for _, times in declared[:1] for part in parts), default=0.0)
    return Choice(part, [], best, bool(declared) and len(declared[0][1]) > 5)


def _times(words: Words) -> Floats:
    return np.unique([fragment.seconds for fragment in words.fragments if fragment.text])


def _best_lead(times: Floats, parts: Sequence[Part]) -> tuple[float, float, Part]:
    """The best fit of the words to a part when they are moved by a fixed time."""
    shifted = (times + _LEADS_SECONDS[:, None]).ravel()
    fits = []
    for part in parts:
        misses = np.abs(offsets(shifted, part.onsets)).reshape(len(_LEADS_SECONDS), -1)
        lead = float(_LEADS_SECONDS[np.argmin(np.minimum(misses, 0.1).mean(axis=1))])
        fits.append((matched(times + lead, part) * carrying(times + lead, part), lead, part))
    return max(fits, key=lambda fit: fit[0])


def _moved(words: Words, times: Floats, part: Part, lead: float) -> list[Fragment]:
    lead += float(np.clip(np.median(offsets(times + lead, part.onsets)), -0.06, 0.06))
    return [replace(fragment, seconds=fragment.seconds + lead) for fragment in words.fragments]
