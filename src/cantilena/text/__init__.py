"""Lyrics as people type them, into sections, lines, words and sung syllables."""

from cantilena.text.annotation import annotate

__all__ = ["annotate"]
