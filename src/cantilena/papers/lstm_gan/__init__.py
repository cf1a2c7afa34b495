"""The conditional LSTM-GAN of Yu, Srivastava and Canales (arXiv 1908.05551), and its relatives.

`compose` sets a lyric. `Model` samples the paper's own arrays, and `LyricVectors` are its words.
"""

from cantilena.papers.lstm_gan.models import MODELS, Model, owns
from cantilena.papers.lstm_gan.songs import compose
from cantilena.papers.lstm_gan.vectors import LyricVectors

__all__ = ["MODELS", "LyricVectors", "Model", "compose", "owns"]
