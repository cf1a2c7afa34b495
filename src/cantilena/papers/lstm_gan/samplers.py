"""Drawing windows of notes from each kind of model.

A sampler takes a network as a function of NumPy arrays, so the same code runs the ONNX export
and, for validation, the PyTorch original. A network returns its output and its LSTM state.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from cantilena.papers.lstm_gan.notes import DURATIONS, GRIDS, PITCHES, RESTS, snapped, tuned

Network = Callable[..., list[np.ndarray]]
Settings = Mapping[str, Any]
NOISE_SIZE = 30
RANDOM_PITCHES = (60, 80)
SCORE_SPLITS = np.cumsum([len(PITCHES), len(DURATIONS)]).tolist()
"""Where the Gumbel network's scores pass from pitches to durations, and from those to rests."""
SCORE_SIZE = SCORE_SPLITS[-1] + len(RESTS)
_WINDOWS_AT_ONCE = 128


def sample(
    network: Network,
    settings: Settings,
    lyrics: np.ndarray,
    seed: int = 0,
    temperature: float = 1.0,
) -> np.ndarray:
    """Snapped and tuned notes for windows x syllables x lyric vectors."""
    sampler, random = SAMPLERS[settings["kind"]], np.random.default_rng(seed)
    parts = np.split(lyrics, range(_WINDOWS_AT_ONCE, len(lyrics), _WINDOWS_AT_ONCE))
    return tuned(
        np.concatenate([sampler(network, settings, p, random, temperature) for p in parts])
    )


def blank_state(settings: Settings, count: int) -> np.ndarray:
    return np.zeros((2, settings["layers"], count, settings["width"]), dtype=np.float32)


def _lstm_gan(
    network: Network,
    settings: Settings,
    lyrics: np.ndarray,
    random: np.random.Generator,
    temperature: float,
) -> np.ndarray:
    """Temperature widens or narrows the noise about its middle.

    The first `held_noise` values last a whole window, and so can stand for its register and pace.
    """
    count, length, _ = lyrics.shape
    noise = 0.5 + (random.random((count, length, NOISE_SIZE), dtype=np.float32) - 0.5) * temperature
    held = settings.get("held_noise", 0)
    noise[..., :held] = noise[:, :1, :held]
    state, notes = blank_state(settings, count), [np.zeros((count, 1, 3), dtype=np.float32)]
    stride = 1 if settings["feedback"] else length
    for step in range(0, length, stride):
        span = np.s_[:, step : step + stride]
        new, state = network(
            lyrics=lyrics[span], noise=noise[span], previous=notes[-1], state=state
        )
        notes.append(new)
    return snapped(np.concatenate(notes[1:], axis=1))


def _gumbel_gan(
    network: Network,
    settings: Settings,
    lyrics: np.ndarray,
    random: np.random.Generator,
    temperature: float,
) -> np.ndarray:
    noise = random.gumbel(size=(*lyrics.shape[:2], SCORE_SIZE)) * temperature
    places = gumbel_places(network, settings, lyrics, noise)
    return np.stack([grid[places[..., i]] for i, grid in enumerate(GRIDS)], axis=-1)


def gumbel_places(
    network: Network, settings: Settings, lyrics: np.ndarray, noise: np.ndarray
) -> np.ndarray:
    """The grid places that win under Gumbel noise.

    The rest is drawn first. The network scores the pitch and duration both for a note that
    follows directly and for one after a rest.
    """
    count, length, _ = lyrics.shape
    state, places = blank_state(settings, count), np.full((count, length + 1, 3), -1)
    for step in range(length):
        scores, state = network(
            lyrics=lyrics[:, step, None], past=places[:, : step + 1], state=state
        )
        pitches, durations, rests = np.split(scores[:, 0] + noise[:, step, None], SCORE_SPLITS, -1)
        rest = rests[:, 0].argmax(axis=-1)
        case = np.arange(count), np.minimum(rest, 1)
        places[:, step + 1] = np.c_[pitches[case].argmax(-1), durations[case].argmax(-1), rest]
    return places[:, 1:]


def _mle(
    network: Network,
    settings: Settings,
    lyrics: np.ndarray,
    random: np.random.Generator,
    temperature: float,
) -> np.ndarray:
    count, length, _ = lyrics.shape
    triples = np.array(settings["triples"], dtype=np.float32)
    state, tokens = blank_state(settings, count), [np.full((count, 1), len(triples))]
    for step in range(length):
        scores, state = network(lyrics=lyrics[:, step, None], previous=tokens[-1], state=state)
        tokens.append(_draw(scores, random.random((count, 1, 1), dtype=np.float32), temperature))
    return triples[np.concatenate(tokens[1:], axis=1)]


def _random(
    network: Network,
    settings: Settings,
    lyrics: np.ndarray,
    random: np.random.Generator,
    temperature: float,
) -> np.ndarray:
    """Each attribute alone, as often as the training set has it."""
    columns = []
    for grid, counts in zip(GRIDS, settings["counts"], strict=True):
        scores = np.log(np.maximum(counts, 1e-30))
        columns.append(grid[_draw(scores, random.random((*lyrics.shape[:2], 1)), temperature)])
    return np.stack([columns[0].clip(*RANDOM_PITCHES), *columns[1:]], axis=-1)


def _draw(scores: np.ndarray, uniform: np.ndarray, temperature: float) -> np.ndarray:
    odds = np.exp((scores - scores.max(axis=-1, keepdims=True)) / max(temperature, 1e-6))
    running = odds.cumsum(axis=-1)
    return (running < (1 - uniform) * running[..., -1:]).sum(axis=-1)


SAMPLERS = {
    "lstm-gan": _lstm_gan,
    "gumbel-gan": _gumbel_gan,
    "mle": _mle,
    "random": _random,
}
