"""How a melody sits on its chords."""

from bisect import bisect_right
from itertools import pairwise
from math import nan

from cantilena.song import Song


def chord_tone_share(song: Song) -> float:
    """The share of the melody's time, under any chord, that is spent on one of its tones."""
    starts = [change.start for change in song.chords]
    inside = total = 0
    for note in song.notes:
        changes = starts[bisect_right(starts, note.start) : bisect_right(starts, note.end - 1)]
        for start, end in pairwise([note.start, *changes, note.end]):
            if chord := song.chord_at(start):
                total += end - start
                inside += (end - start) * (note.pitch % 12 in chord.pitch_classes)
    return inside / total if total else nan


def chord_rate(song: Song) -> float:
    """Changes of chord a bar, from the first chord on."""
    if not song.chords:
        return nan
    changes = 1 + sum(a.chord != b.chord for a, b in pairwise(song.chords))
    return changes / sum(bar.end > song.chords[0].start for bar in song.bars)
