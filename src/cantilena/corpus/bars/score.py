"""Measuring the bar finder on barred songs reduced to seconds, with their tempo hidden."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from cantilena.corpus.bars.finder import CONFIDENT, MODEL, find_bars
from cantilena.song import WHOLE, Song
from cantilena.song.time import place_in_bar


def attempt(song: Song, model: Path = MODEL) -> tuple[float, int, int]:
    """The finder's confidence, the notes that it puts in their true place, and all the notes.

    A note in a bar that is not four quarters long is never right.
    """
    notes, clock = song.notes, song.clock
    onsets = np.array([clock.seconds(note.start) for note in notes])
    found = find_bars(onsets, np.array([note.pitch for note in notes]), model)
    if not found:
        return 0.0, 0, len(notes)
    right = 0
    for note, (start, _) in zip(notes, found.written(np.zeros(len(notes))), strict=True):
        meter, tick = place_in_bar(song.meters, note.start)
        right += meter.bar_ticks == WHOLE and tick == start % WHOLE
    return found.confidence, right, len(notes)


def figures(songs: Iterable[Song], model: Path = MODEL) -> dict[str, float]:
    """How many songs the finder is confident of, and its accuracy on those and on all."""
    attempts = np.array([attempt(song, model) for song in songs]).reshape(-1, 3)
    sure = attempts[attempts[:, 0] >= CONFIDENT]
    return {
        "songs": len(attempts),
        "confident songs": len(sure),
        "notes in their place, confident songs": sure[:, 1].sum() / max(sure[:, 2].sum(), 1),
        "notes in their place, all songs": attempts[:, 1].sum() / max(attempts[:, 2].sum(), 1),
    }
