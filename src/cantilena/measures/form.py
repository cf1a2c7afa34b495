"""How a song's sections stand to one another."""

from itertools import pairwise
from math import nan
from statistics import fmean

from cantilena.measures.melody import share
from cantilena.song import Song


def chorus_lift(song: Song) -> float:
    """The semitones by which the choruses' mean pitch is above the verses'."""
    chorus, verse = (
        [n.pitch for s in song.sections if s.role == role for line in s.lines for n in line.notes]
        for role in ("chorus", "verse")
    )
    return fmean(chorus) - fmean(verse) if chorus and verse else nan


def whole_groups(song: Song) -> float:
    """The share of sections, before the last, that fill a whole number of four-bar groups."""
    group = 4 * song.meter.bar_ticks
    return share((b.start - a.start) % group == 0 for a, b in pairwise(song.sections))
