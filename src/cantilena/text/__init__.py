"""Lyrics as people type them, into sections, lines, words and sung syllables."""

from cantilena.song import Language, Song


def annotate(song: Song, language: Language | None = None) -> Song:
    return song
