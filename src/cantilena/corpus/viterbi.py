"""The best sequence of choices when changing one's mind has a price."""

import numpy as np


def steadiest(scores: np.ndarray, price: float) -> np.ndarray:
    """A column for each row of `scores`, maximising their sum less `price` for each change."""
    totals = np.zeros(scores.shape)
    running = np.zeros(scores.shape[1])
    for index, row in enumerate(scores):
        running = totals[index] = np.maximum(running, running.max() - price) + row
    path = [int(running.argmax())]
    for row in totals[-2::-1]:
        path.append(path[-1] if row[path[-1]] >= row.max() - price else int(row.argmax()))
    return np.array(path[::-1])
