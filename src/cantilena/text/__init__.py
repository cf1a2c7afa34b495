"""Lyrics as people type them, into sections, lines, words and sung syllables."""

from cantilena.text.annotation import annotate
from cantilena.text.parse import parse_lyrics
from cantilena.text.sheet import write_sheet

__all__ = ["annotate", "parse_lyrics", "write_sheet"]
