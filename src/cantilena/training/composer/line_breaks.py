"""Line breaks as lyrics have them.

A corpus's lines end where the tune breathes. People who type pop lyrics also break lines inside a
phrase, and the network has to learn that such a line runs straight on.
"""

import random
from dataclasses import replace

from cantilena.song import Line, Song

_SHORTEST = 2
_USUAL = 9


def as_typed(song: Song, seed: str) -> Song:
    """The song with some long lines cut at their longest gap; a returning tune is cut alike."""
    habit = random.Random(seed).uniform(0, 0.8)

    def cut(line: Line) -> list[Line]:
        syllables, count = line.syllables, len(line.syllables)
        chance = random.Random(f"{seed} {[note.pitch for note in line.notes]}").random()
        places = [n for n in range(_SHORTEST, count - _SHORTEST) if syllables[n - 1].ends_word]
        if not places or chance > habit * (count / _USUAL) ** 2:
            return [line]

        def appeal(place: int) -> float:
            gap = syllables[place].start - syllables[place - 1].start
            return gap * (1 - abs(place / count - 0.5))

        place = max(places, key=appeal)
        return [Line(syllables[:place]), Line(syllables[place:])]

    sections = (
        replace(section, lines=tuple(half for line in section.lines for half in cut(line)))
        for section in song.sections
    )
    return replace(song, sections=tuple(sections))
