"""The composer: plan a lyric's form, choose its chords, and search for each line's tune."""

from cantilena.composer.harmony import harmonise

__all__ = ["harmonise"]
