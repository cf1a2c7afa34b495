"""The measures of Yu, Srivastava and Canales (arXiv 1908.05551), on arrays of melodies.

An array is melodies x notes x (MIDI pitch, duration, rest before), the last two in beats. Where
two are compared, the human one comes first.
"""

import numpy as np

ATTRIBUTES = ("pitch", "duration", "rest")
STATISTICS = (
    "pitch span",
    "3-note repeats",
    "2-note repeats",
    "distinct pitches",
    "notes without a rest",
    "mean rest",
    "length",
)


def statistics(melodies: np.ndarray) -> dict[str, float]:
    """The seven rows of the paper's table, each a mean over melodies."""
    pitches, durations, rests = np.moveaxis(melodies.astype(np.float64), -1, 0)
    rows = (
        np.ptp(pitches, axis=1),
        _repeats(pitches, 3),
        _repeats(pitches, 2),
        pitches.shape[1] - _repeats(pitches, 1),
        (rests == 0).sum(axis=1),
        rests.mean(axis=1),
        (durations + rests).sum(axis=1),
    )
    return {name: float(row.mean()) for name, row in zip(STATISTICS, rows, strict=True)}


def relative_errors(human: dict[str, float], found: dict[str, float]) -> dict[str, float]:
    """How far each statistic is from the human one, as a share of it; or from 0, if that is 0."""
    return {name: abs(found[name] - human[name]) / (human[name] or 1) for name in STATISTICS}


def mean_relative_error(human: dict[str, float], found: dict[str, float]) -> float:
    return float(np.mean(list(relative_errors(human, found).values())))


def mmd(human: np.ndarray, melodies: np.ndarray) -> dict[str, float]:
    """The unbiased estimate of MMD² for each attribute, which can fall a little below 0.

    The kernel is exp(-d² / m), where m is the median non-zero squared distance between the two
    sets, as in the authors' code. The paper's text says the mean.
    """
    return {name: _mmd(human[..., i], melodies[..., i]) for i, name in enumerate(ATTRIBUTES)}


def transitions(melodies: np.ndarray, widest: int = 12) -> dict[int, float]:
    """The share of all moves that each interval takes, up to `widest` semitones either way."""
    moves = np.diff(melodies[..., 0], axis=1)
    return {size: float((moves == size).mean()) for size in range(-widest, widest + 1)}


def _repeats(pitches: np.ndarray, length: int) -> np.ndarray:
    """In each melody, the runs of `length` pitches that it has had before."""
    runs = np.lib.stride_tricks.sliding_window_view(pitches, length, axis=1)
    codes = np.sort(runs @ 256.0 ** np.arange(length), axis=1)
    return (np.diff(codes, axis=1) == 0).sum(axis=1)


def _mmd(first: np.ndarray, second: np.ndarray) -> float:
    across = _squared_distances(first, second)
    scale = np.median(across[across > 0]) if across.any() else 1.0

    def within(rows: np.ndarray) -> float:
        count = len(rows)
        kernel = np.exp(-_squared_distances(rows, rows) / scale)
        return (kernel.sum() - count) / (count * (count - 1))

    return float(within(first) + within(second) - 2 * np.exp(-across / scale).mean())


def _squared_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    first, second = first.astype(np.float64), second.astype(np.float64)
    return (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T
