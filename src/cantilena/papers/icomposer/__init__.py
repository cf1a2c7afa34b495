"""iComposer: tunes for Mandarin words, and words for tunes, by sequence-to-sequence LSTMs.

Lee, Fang and Ma, "iComposer: An Automatic Songwriting System for Chinese Popular Music",
NAACL 2019. Each line is translated alone, by one of three networks: characters to pitches,
characters to durations, and pitches to characters.

Departures from the paper: a decoder takes exactly one step for each input, so the counts always
agree; it samples, so that seeds differ; and `compose` lays the lines out in bars and in one key.
"""

from cantilena.papers.icomposer.model import MODELS, owns
from cantilena.papers.icomposer.songs import compose, write_lyrics

__all__ = ["MODELS", "compose", "owns", "write_lyrics"]
