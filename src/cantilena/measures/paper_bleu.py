"""BLEU over whole notes, where every human melody is a reference for every generated one.

One note repeated scores well on it, so read it beside the human value and Self-BLEU.
"""

from collections.abc import Iterator

import numpy as np

ORDERS = (2, 3, 4)


def bleu(human: np.ndarray, melodies: np.ndarray) -> dict[int, float]:
    """Corpus BLEU-2, -3 and -4. Melodies are all one length, so there is no brevity penalty."""
    precisions = []
    for rows, grams, counts in _gram_counts(np.concatenate([human, melodies])):
        ours, most = rows >= len(human), np.zeros(grams.max() + 1, dtype=int)
        np.maximum.at(most, grams[~ours], counts[~ours])
        precisions.append(np.minimum(counts, most[grams])[ours].sum() / counts[ours].sum())
    return _geometric_means(precisions)


def self_bleu(melodies: np.ndarray) -> dict[int, float]:
    """The same, with each melody's references being all the others. Lower is more varied."""
    precisions = []
    for _, grams, counts in _gram_counts(melodies):
        order = np.lexsort((counts, grams))
        grams, counts = grams[order], counts[order]
        # Only the melody that has a gram most often is clipped: to the runner-up's count.
        leads = np.append(grams[1:] != grams[:-1], True)
        runner_up = np.append(0, np.where(leads[:-1], 0, counts[:-1]))
        precisions.append(np.where(leads, runner_up, counts).sum() / counts.sum())
    return _geometric_means(precisions)


def _gram_counts(melodies: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """For each length from 1: every distinct (melody, gram), and how often it occurs."""
    notes = np.zeros(melodies.shape[:2], dtype=int)
    for values in np.moveaxis(melodies, -1, 0):
        notes = _numbered(notes * values.size + _numbered(values))
    grams, rows = notes, np.arange(len(notes))[:, None]
    for length in range(1, max(ORDERS) + 1):
        pairs, counts = np.unique(rows * notes.size + grams, return_counts=True)
        yield *np.divmod(pairs, notes.size), counts
        grams = _numbered(grams[:, :-1] * notes.size + notes[:, length:])


def _numbered(values: np.ndarray) -> np.ndarray:
    return np.unique(values, return_inverse=True)[1]


def _geometric_means(precisions: list[float]) -> dict[int, float]:
    return {order: float(np.prod(precisions[:order]) ** (1 / order)) for order in ORDERS}
