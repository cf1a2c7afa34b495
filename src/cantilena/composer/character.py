"""A song's character: the habits that it keeps from start to end.

The network is told them, so that it need not settle on the average of all songs. A new song
borrows the figures, and nothing else, of one training song in its style.
"""

from dataclasses import dataclass
from itertools import pairwise

from cantilena.song import QUARTER, SIXTEENTH, Song
from cantilena.song.scales import diatonic_share
from cantilena.song.time import place_in_bar


@dataclass(frozen=True, slots=True)
class Character:
    """Shares of a song's notes or moves."""

    same_pitch: float
    leap: float
    off_beat: float
    sixteenth: float
    triplet: float
    chromatic: float
    melisma: float

    @classmethod
    def of(cls, song: Song) -> "Character":
        notes, syllables = song.notes, song.syllables
        moves = [abs(b.pitch - a.pitch) for line in song.lines for a, b in pairwise(line.notes)]
        places = [place_in_bar(song.meters, note.start)[1] for note in notes]
        beat = song.meter.beat_ticks if song.meter.compound else QUARTER
        return cls(
            same_pitch=moves.count(0) / max(len(moves), 1),
            leap=sum(move > 4 for move in moves) / max(len(moves), 1),
            off_beat=sum(place % beat > 0 for place in places) / len(notes),
            sixteenth=sum(place % (2 * SIXTEENTH) == SIXTEENTH for place in places) / len(notes),
            triplet=sum(place % SIXTEENTH > 0 for place in places) / len(notes),
            chromatic=1 - diatonic_share(note.pitch for note in notes),
            melisma=sum(len(syllable.notes) > 1 for syllable in syllables) / len(syllables),
        )
