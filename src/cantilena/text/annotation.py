"""Stress, tones and sounds for a song whose file has already cut its words into syllables."""

from dataclasses import replace

from cantilena.song import GAP, Language, Line, Song, Syllable
from cantilena.text import english, mandarin
from cantilena.text.language import language_of

_LONGEST_WORD = 12


def annotate(song: Song, language: Language | None = None) -> Song:
    """The song with its language, and each syllable's stress, tone and sounds.

    Texts and notes stay as they are; so do word ends, except between Chinese characters. A song
    in another language, or with no words, comes back unchanged.
    """
    language = language or language_of(song.lyrics)
    if language is None:
        return song
    return replace(song.with_lines(map(_annotated, song.lines)), language=language)


def _annotated(line: Line) -> Line:
    syllables, word, chinese = list(line.syllables), [], False
    for index, syllable in enumerate(syllables):
        han = not syllable.text.isascii() and bool(mandarin.CHARACTER.search(syllable.text))
        chinese |= han
        apart = han or syllable.text == GAP
        if syllable.text and not apart:
            word.append(index)
        ends = apart or (syllable.ends_word and bool(syllable.text)) or index == len(syllables) - 1
        if word and (ends or len(word) == _LONGEST_WORD):
            said = english.sung_as([syllables[place].text for place in word])
            for place, new in zip(word, said, strict=True):
                old = syllables[place]
                syllables[place] = Syllable(
                    old.text, old.notes, old.ends_word, new.stress, 0, new.sounds, old.chord
                )
            word = []
    return Line(mandarin.read(syllables) if chinese else tuple(syllables), line.guide)
