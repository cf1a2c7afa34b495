"""Wordless tunes, for tests of the lyricist."""

from itertools import cycle

from cantilena.song import Line, Note, Section, Song, Syllable

_SCALE = [60, 62, 64, 65, 67, 69, 71]


def tune(*sizes, shapes=None):
    """Lines of so many quarter notes, from a downbeat. Lines of one shape have the same pitches."""
    lines, start = [], 0
    for size, shape in zip(sizes, shapes or range(len(sizes)), strict=True):
        pitches = cycle(_SCALE[(n * (shape + 1) + n * n * (shape // 7)) % 7] for n in range(7))
        notes = [Note(start + 480 * n, 480, next(pitches)) for n in range(size)]
        lines.append(Line(tuple(Syllable("", (note,)) for note in notes)))
        start += 1920 * (size // 4 + 1)
    return Song((Section(tuple(lines)),))


def groups(song):
    return [[syllable.notes for syllable in line.syllables] for line in song.lines]
