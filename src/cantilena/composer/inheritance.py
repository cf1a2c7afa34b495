"""The notes that a line takes straight from its guide, as far as they suit its words."""

from cantilena.composer.brief import Brief, Pins, pins_of
from cantilena.composer.grid import SIXTEENTH, on_grid
from cantilena.composer.judge import Prosody
from cantilena.composer.plan import ECHO_CLOSE, ECHO_EXACT


def inherited(brief: Brief, same_chords: bool) -> Pins:
    guide, slot, count = brief.guide, brief.slot, len(brief.syllables)
    if not guide or len(guide.counts) != count or slot.pitch_echo < ECHO_CLOSE:
        return {}
    fits = brief.earliest <= guide.onsets[0] and guide.onsets[-1] <= brief.latest
    fits = fits and all(map(on_grid, guide.onsets))
    if slot.pitch_echo == ECHO_EXACT:
        with_rhythm = fits and slot.rhythm_echo == ECHO_EXACT
    else:
        with_rhythm = fits and slot.rhythm_echo >= ECHO_CLOSE and Prosody(brief).cost(guide) < 1.5
        # Other chords need other pitches, and so do other tones.
        if not same_chords or (not with_rhythm and any(s.tone for s in brief.syllables)):
            return {}
    pins = pins_of(guide, onsets=with_rhythm)
    if not with_rhythm and brief.latest - brief.earliest < SIXTEENTH * (len(guide.onsets) - 1):
        pins = {i: notes[:1] for i, notes in pins.items()}
    if slot.goal is not None and guide.pitches[-1] % 12 != slot.goal:
        return {i: notes for i, notes in pins.items() if i < count - (2 if count > 6 else 1)}
    return pins
