"""Stretches of barred melodies, as they are or on a grid that is wrong in a known way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from cantilena.corpus.bars.features import STEPS_A_BAR, WRONG_METER, WRONG_TEMPO, frames
from cantilena.corpus.bars.grid import LEAST_FIT, off_grid
from cantilena.corpus.store import Entry
from cantilena.song import EIGHTH, QUARTER, SIXTEENTH, WHOLE
from cantilena.song.time import place_in_bar

NO_NOTE = -100
_STRETCH_STEPS = 384
_FEWEST_NOTES = 32
_SWUNG_TICKS = QUARTER // 6


@dataclass(frozen=True, slots=True)
class Melody:
    ticks: np.ndarray
    pitches: np.ndarray
    places: np.ndarray
    """Each note's sixteenth in its bar."""
    in_four: bool


def melodies(entries: Iterable[Entry]) -> list[Melody]:
    """The songs in 4/4 and those in three, with pop three times over: it is what the finder meets.

    Songs in two are left out, since a sequencer might as well have written them in four.
    """
    found = []
    for entry in entries:
        song, notes = entry.song, entry.song.notes
        meters, ticks = zip(*(place_in_bar(song.meters, n.start) for n in notes), strict=True)
        in_four = np.mean([str(meter) == "4/4" for meter in meters]) > 0.9
        in_three = np.mean([meter.count % 3 == 0 for meter in meters]) > 0.9
        if len(notes) >= _FEWEST_NOTES and (in_four or in_three):
            starts, pitches = np.array([(note.start, note.pitch) for note in notes]).T
            places = np.round(np.array(ticks) / SIXTEENTH).astype(int) % STEPS_A_BAR
            western_pop = entry.style == "pop" and entry.sung_in != "zh"
            found += [Melody(starts, pitches, places, bool(in_four))] * (3 if western_pop else 1)
    return found


def collate(batch: Sequence[Melody]) -> tuple[torch.Tensor, torch.Tensor]:
    rows, classes = zip(*map(_stretch, batch), strict=True)
    return torch.from_numpy(np.stack(rows)), torch.from_numpy(np.stack(classes))


def _stretch(melody: Melody) -> tuple[np.ndarray, np.ndarray]:
    """Frames and their classes. Some notes are dropped or nudged, as in a sequenced file."""
    exact, classes = _regridded(melody)
    count, looseness = len(exact), np.random.random() ** 2
    nudges = np.random.choice([-1, 1], count) * (np.random.random(count) < 0.12 * looseness)
    steps = np.round(exact).astype(int) + nudges
    classes = np.where(classes < STEPS_A_BAR, (classes + nudges) % STEPS_A_BAR, classes)
    last = max(steps[-1] - _STRETCH_STEPS + STEPS_A_BAR, steps[0])
    centre = np.random.choice(steps)
    steps -= np.clip(centre - _STRETCH_STEPS // 2, steps[0], last) - np.random.randint(STEPS_A_BAR)
    kept = (steps >= 0) & (steps < _STRETCH_STEPS)
    kept &= (np.random.random(count) > 0.1 * looseness) | (np.cumsum(kept) == 1)
    targets = np.full(_STRETCH_STEPS, NO_NOTE)
    targets[steps[kept]] = classes[kept]
    return frames(steps[kept], melody.pitches[kept], _STRETCH_STEPS), targets


def _regridded(melody: Melody) -> tuple[np.ndarray, np.ndarray]:
    """The notes in steps of the true grid or of a wrong one that fits, and their classes."""
    ticks, draw = melody.ticks, np.random.random()
    if not melody.in_four:
        wrong, step_ticks = WRONG_METER, np.random.choice([SIXTEENTH, SIXTEENTH, EIGHTH])
    elif draw < 0.25:
        wrong, step_ticks = WRONG_TEMPO, np.random.choice([SIXTEENTH // 2, EIGHTH, EIGHTH])
    elif draw < 0.28:
        wrong, step_ticks = WRONG_TEMPO, np.random.choice([EIGHTH // 3, QUARTER // 3])
    elif draw < 0.35:
        # A swung song fits a grid of triplets, which has twelve steps to the bar.
        ticks = ticks + _SWUNG_TICKS * (ticks % QUARTER == EIGHTH)
        wrong, step_ticks = WRONG_METER, np.random.choice([WHOLE // 12, WHOLE // 24])
    else:
        return ticks / SIXTEENTH, melody.places
    if off_grid(ticks / step_ticks).mean() <= 1 - LEAST_FIT:
        return ticks / step_ticks, np.full(len(ticks), wrong)
    places = melody.places if melody.in_four else np.full(len(ticks), WRONG_METER)
    return melody.ticks / SIXTEENTH, places
