"""The figures that Yu, Srivastava and Canales print (arXiv 1908.05551), in our results' shape."""

from typing import Any

from cantilena.measures.paper import STATISTICS
from cantilena.measures.paper_bleu import ORDERS
from cantilena.measures.paper_shuffles import DISTANCES, SHUFFLES


def _column(rows: list[float], bleu: list[float], scale_agreement: float) -> dict[str, Any]:
    return {
        "statistics": dict(zip(STATISTICS, rows, strict=True)),
        "bleu": dict(zip(ORDERS, bleu, strict=True)),
        "scale agreement": scale_agreement,
    }


def _shuffle_test(unshuffled: float, *shuffled: float) -> dict[str, Any]:
    means = {kind: {"mean": mean} for kind, mean in zip(SHUFFLES, shuffled, strict=True)}
    return {DISTANCES[0]: {"unshuffled": unshuffled, **means}}


PRINTED = {
    "Human, as printed": {
        "statistics": dict(zip(STATISTICS, [10.8, 3.8, 7.4, 5.9, 15.6, 0.8, 43.3], strict=True))
    },
    "LSTM-GAN, as printed": {
        **_column([7.7, 2.9, 7.7, 5.1, 16.7, 0.6, 39.2], [0.735, 0.460, 0.230], 0.486),
        "shuffles": {
            "duration": _shuffle_test(0.788, 0.802, 0.801, 0.802),
            "rest": _shuffle_test(1.336, 1.404, 1.407, 1.404),
        },
    },
    "MLE, as printed": _column(
        [14.2, 2.2, 5.9, 6.5, 15.4, 0.8, 43.4], [0.659, 0.331, 0.137], 0.473
    ),
    "Random, as printed": _column(
        [18.1, 0.4, 2.3, 9, 15.6, 0.8, 43.6], [0.499, 0.157, 0.036], 0.466
    ),
}
