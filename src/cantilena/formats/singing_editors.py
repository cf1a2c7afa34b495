"""What the project files of OpenUtau and Synthesizer V share: how words sit on notes.

An editor looks a word up whole, so its first note has all of it, and its later syllables have `+`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from cantilena.song import WHOLE, Meter, Note, Song, Syllable
from cantilena.song.second_voice import second_voice
from cantilena.song.song import HAN

_UNSUNG = re.compile(r"[^\w']|_")
_STANDS_ALONE = re.compile(f"[{HAN}]")


def parts(song: Song, held: str) -> dict[str, list[tuple[Note, str]]]:
    """Each sung part's notes with their lyrics. `held` marks a syllable that goes on."""
    named = {"Melody": song}
    if song.second_part:
        named["Harmony"] = second_voice(song)
    return {
        name: [pair for word in _words(part) for pair in _on_notes(word, held)]
        for name, part in named.items()
    }


def meters(song: Song) -> list[tuple[int, Meter]]:
    """The metre changes by bar, from 0. A bar that is cut short gets a metre of its own."""
    changes: list[tuple[int, Meter]] = []
    for number, bar in enumerate(song.bars):
        meter = bar.meter
        if bar.end - bar.start != meter.bar_ticks:
            size = Fraction(max(round((bar.end - bar.start) * 32 / WHOLE), 1), 32)
            unit = max(size.denominator, 4)
            meter = Meter(min(int(size * unit), 128), unit)
        if not changes or changes[-1][1] != meter:
            changes.append((number, meter))
    return changes


def _words(song: Song) -> Iterator[list[Syllable]]:
    """Words as a pronouncing dictionary has them: compounds apart, and one character each."""
    for line in song.lines:
        word: list[Syllable] = []
        for syllable, after in zip(line.syllables, [*line.syllables[1:], None], strict=True):
            word.append(syllable)
            if (
                not (after and after.letters and syllable.letters)
                or syllable.ends_word
                or syllable.text.endswith("-")
                or _STANDS_ALONE.search(syllable.text + after.text)
            ):
                yield word
                word = []


def _on_notes(word: Sequence[Syllable], held: str) -> Iterator[tuple[Note, str]]:
    """Editors cannot carry a word over a rest, so each of its notes lasts until the next."""
    text = _UNSUNG.sub("", "".join(syllable.text for syllable in word).replace("’", "'"))
    lyrics = [held if index else "+" for syllable in word for index in range(len(syllable.notes))]
    lyrics[0] = text if text.strip("'") else "la"
    notes = [note for syllable in word for note in syllable.notes]
    ends = [note.start for note in notes[1:]] + [notes[-1].end]
    for note, end, lyric in zip(notes, ends, lyrics, strict=True):
        yield replace(note, length=end - note.start), lyric
