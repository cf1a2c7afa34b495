"""Choosing a melody's tempo and bar lines, and saying how sure that choice is."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cantilena.corpus.bars.features import STEPS_A_BAR, WRONG_TEMPO, frames
from cantilena.corpus.bars.grid import Grid, grids
from cantilena.corpus.viterbi import steadiest
from cantilena.runtime import WEIGHTS, open_network

MODEL = WEIGHTS / "bar-finder"
NETWORK = "network.onnx"
CONFIDENT = 0.6
# Rhythm alone cannot tell eighths at 140 from sixteenths at 70, so the commoner tempo counts.
_USUAL_BPM, _BPM_SPREAD = 112, 0.28
_MARGIN_STEPS = 16
_BREATH_STEPS = 6
_ODD_BAR_PRICE = 20.0


@dataclass(frozen=True, slots=True)
class Barring:
    bpm: float
    steps: np.ndarray
    """Each note's start in sixteenths from a downbeat, in unbroken 4/4."""
    confidence: float
    """An estimate of the share of notes that are in their right place in the bar."""


def find_bars(onsets: np.ndarray, pitches: np.ndarray, model: Path = MODEL) -> Barring | None:
    """The likeliest barring of notes that start at `onsets` seconds, if any grid fits them."""
    candidates = grids(onsets)
    if not candidates:
        return None
    chances = [_chances(grid, pitches, model) for grid in candidates]
    weights = [
        (1 - chance[:, WRONG_TEMPO].mean())
        * np.exp(-0.5 * (np.log(grid.bpm / _USUAL_BPM) / _BPM_SPREAD) ** 2)
        for grid, chance in zip(candidates, chances, strict=True)
    ]
    best = int(np.argmax(weights))
    grid, chance = candidates[best], chances[best]
    steps = _placed(grid.steps, chance)
    right = chance[np.arange(len(steps)), steps % STEPS_A_BAR].mean()
    # The tempo's doubt is counted once: against its rivals, or as the network's if it has none.
    doubt = chance[:, WRONG_TEMPO].mean()
    tempo = weights[best] / sum(weights) * min(2 * (1 - doubt), 1)
    return Barring(grid.bpm, steps, float(tempo * right / (1 - doubt) * grid.fit))


def _chances(grid: Grid, pitches: np.ndarray, model: Path) -> np.ndarray:
    """For each note, the chance of every class."""
    steps = grid.steps + _MARGIN_STEPS
    rows = frames(steps, pitches, steps[-1] + _MARGIN_STEPS)
    logits = open_network(model / NETWORK).run(None, {"frames": rows[None]})[0][0, steps]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True)).astype(float) + 1e-4
    return odds / odds.sum(axis=1, keepdims=True)


def _placed(steps: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """Steps shifted onto the bar. Where a song has an odd bar, a breath grows to make it whole."""
    places = (steps[:, None] + np.arange(STEPS_A_BAR)) % STEPS_A_BAR
    scores = np.log(np.take_along_axis(chance, places, axis=1))
    breaths = np.diff(steps, prepend=-_BREATH_STEPS) >= _BREATH_STEPS
    shifts = steadiest(np.add.reduceat(scores, np.flatnonzero(breaths)), _ODD_BAR_PRICE)
    growing = np.cumsum(np.diff(shifts, prepend=0) % STEPS_A_BAR)
    return steps + growing[np.cumsum(breaths) - 1]
