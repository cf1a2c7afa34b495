"""How well a candidate tune serves its words, its chords and the lines around it."""

from functools import cache
from itertools import pairwise

from cantilena.composer.brief import Brief
from cantilena.composer.features import FAMILIES, LEAD, Frame
from cantilena.composer.grid import BEAT, EIGHTH, SIXTEENTH, STEP_TICKS
from cantilena.composer.leanings import step_weights
from cantilena.composer.plan import ECHO_CLOSE
from cantilena.composer.tune import Tune
from cantilena.measures.melody import stress_pairs
from cantilena.measures.tones import direction
from cantilena.song.chord import QUALITIES


class Prosody:
    """The faults of a tune against one line's words. Each is a cost, and 0 is none."""

    def __init__(self, brief: Brief) -> None:
        syllables = brief.syllables
        self._weights = step_weights(brief.slot.meter).tolist()
        self._pairs = stress_pairs(syllables)
        self._light = [
            index
            for index, s in enumerate(syllables[:-1])
            if s.tone == 5 or (not s.stress and not s.tone and s.sounds)
        ]
        self._in_word = [index for index, s in enumerate(syllables[:-1]) if not s.ends_word]
        self._ways = [
            (index, way)
            for index, (a, b) in enumerate(pairwise(syllables))
            if (way := direction(a.tone, b.tone))
        ]

    def cost(self, tune: Tune) -> float:
        onsets = [tune.onsets[first] for first in tune.firsts]
        gaps = [b - a for a, b in pairwise(onsets)] + [BEAT]
        table = self._weights
        weights = [
            table[onset % len(table)][min(gap, EIGHTH + 1)]
            for onset, gap in zip(onsets, gaps, strict=True)
        ]
        cost = 0.0
        for strong, weak in self._pairs:
            cost += 3.0 * (weights[strong] < weights[weak]) + (weights[strong] == weights[weak])
        # "The" should not be leant on, nor a word be broken by a wait.
        cost += 0.5 * sum(weights[i] >= 3 and gaps[i] >= BEAT for i in self._light)
        cost += 0.7 * sum(gaps[i] > 2 * BEAT for i in self._light)
        cost += 0.7 * sum(gaps[i] > 2 * BEAT * tune.counts[i] for i in self._in_word)
        for index, way in self._ways:
            move = tune.pitches[tune.firsts[index + 1]] - tune.pitches[tune.firsts[index]]
            cost += 2.0 * (way * move < 0)
        return cost


class Judge:
    def __init__(self, brief: Brief, frame: Frame) -> None:
        self._brief = brief
        self._prosody = Prosody(brief)
        self._base = frame.base
        self._chords = frame.landing[:, 3].tolist()

    def score(self, tune: Tune) -> float:
        """Higher is better."""
        costs = self._prosody.cost(tune) + self._joins(tune) + self._clashes(tune)
        return self._echo(tune) - costs - self._shape(tune)

    def _joins(self, tune: Tune) -> float:
        """Room to breathe and an easy interval, on both sides."""
        brief, cost = self._brief, 0.0
        if brief.before:
            cost += 1.5 * (tune.onsets[0] - brief.before[0] < brief.breath)
            cost += 0.4 * max(abs(tune.pitches[0] - brief.before[1]) - 9, 0)
        last = tune.onsets[tune.firsts[-1]]
        if brief.after:
            cost += 2.0 * (brief.after[0] - last < brief.breath)
            cost += 8.0 * (brief.after[0] - tune.onsets[-1] < SIXTEENTH)
            cost += 0.4 * max(abs(brief.after[1] - tune.pitches[-1]) - 7, 0)
        elif brief.next_anchor is not None:
            # The next line will most likely start as this one does.
            cost += 1.0 * (brief.next_anchor + tune.onsets[0] - last < brief.breath)
        if brief.arrival is not None:
            cost += 3.0 * (last < brief.arrival - EIGHTH)
            cost += 0.3 * max(abs(tune.pitches[-1] - tune.pitches[-2:][0]) - 2, 0)
        return cost

    def _clashes(self, tune: Tune) -> float:
        """Long notes that rub against their chord, above all a semitone over one of its tones."""
        cost = 0.0
        gaps = [b - a for a, b in pairwise(tune.onsets)] + [3 * BEAT]
        for onset, gap, pitch in zip(tune.onsets, gaps, tune.pitches, strict=True):
            if gap >= BEAT:
                rubs = _rubs(self._chords[onset + LEAD])
                cost += rubs[(pitch - self._base) % 12] * min(gap / BEAT, 3)
        return cost

    def _shape(self, tune: Tune) -> float:
        brief, pitches = self._brief, tune.pitches
        cost = 1.5 * (len(pitches) >= 6 and len(set(pitches)) == 1)
        if brief.slot.register is not None:
            cost += 0.4 * max(abs(sum(pitches) / len(pitches) - brief.slot.register) - 2.5, 0)
        if brief.setting.style == "children" or brief.slot.meter.compound:
            beat = brief.slot.meter.beat_ticks // STEP_TICKS
            cost += 0.7 * sum(
                a % beat > 0 and b > a - a % beat + beat for a, b in pairwise(tune.onsets)
            )
        if brief.avoid:
            cost += 50 * (tune == brief.avoid)
            cost += 2 * tune.pitch_shared(brief.avoid) * tune.rhythm_shared(brief.avoid)
        return cost

    def _echo(self, tune: Tune) -> float:
        guide, slot = self._brief.guide, self._brief.slot
        if not guide:
            return 0.0
        rhythm = 2 * tune.rhythm_shared(guide) if slot.rhythm_echo >= ECHO_CLOSE else 0
        return rhythm + (4 * tune.pitch_shared(guide) if slot.pitch_echo >= ECHO_CLOSE else 0)


@cache
def _rubs(chord: int) -> list[float]:
    """What a beat on each semitone above `do` costs under a chord."""
    if not chord:
        return [0.0] * 12
    family, root = divmod(chord - 1, 12)
    tones = {(root + step) % 12 for step in QUALITIES[FAMILIES[family]]}
    return [0.0 if p in tones else 0.6 if (p - 1) % 12 in tones else 0.15 for p in range(12)]
