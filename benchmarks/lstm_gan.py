"""`lstm-gan` on 1,051 windows: the shipped int8 network against eager PyTorch in float32.

Only the int8 weights ship, so the baseline has the same layers with fresh weights, which take the
same time. The model's card has its MMD both ways.
"""

import numpy as np
import torch
from timing import race, report

from cantilena.papers.lstm_gan import Model
from cantilena.training.lstm_gan.gan import ImprovedGan

WINDOWS = 1051


def main() -> None:
    torch.set_num_threads(1)
    model = Model.load("lstm-gan")
    eager = ImprovedGan(conditioned=True, feedback=False, width=model.settings["width"]).eval()
    words = np.random.default_rng(0).choice(model.vectors.words.tokens, (WINDOWS, 20))
    lyrics = model.vectors.embed(words, words)
    ours, baseline = race(lambda: model.sample(lyrics), lambda: eager.sample(lyrics), rounds=3)
    report(f"lstm-gan, {WINDOWS:,} windows", ours, baseline, "eager PyTorch, float32")


if __name__ == "__main__":
    main()
