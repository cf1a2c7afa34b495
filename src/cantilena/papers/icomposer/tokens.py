"""Lines as the token numbers that the networks read and write, in training and in use."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from cantilena.song import Line, Song
from cantilena.text import mandarin

Kind = Literal["characters", "pitches", "durations"]
Task = Literal["pitch", "duration", "words"]
TASKS: dict[Task, tuple[Kind, Kind]] = {
    "pitch": ("characters", "pitches"),
    "duration": ("characters", "durations"),
    "words": ("pitches", "characters"),
}
"""What each network reads and writes."""

START = 0
"""The decoder's first input, and padding. It is never written."""
UNKNOWN = 1
FIRST = 2
LONGEST_TENTHS = 30
LONGEST_LINE = 20
"""Longer lines are translated in parts: the data has next to none."""
_LEAST_USES = {"character": 2, "melisma": 3}


@dataclass(frozen=True)
class Vocabulary:
    characters: str
    """In simplified script, commonest first."""
    groups: tuple[tuple[int, ...], ...]
    """The pitches that one character can take, commonest first. More than one is a melisma."""

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "Vocabulary":
        text = "".join(map(_characters, lines))
        characters = Counter(mandarin.CHARACTER.findall(text))
        groups = Counter(tuple(n.pitch for n in s.notes) for line in lines for s in line.syllables)
        singles = Counter(group[:1] for group in groups.elements())
        return cls(
            "".join(c for c, uses in characters.most_common() if uses >= _LEAST_USES["character"]),
            tuple(group for group, _ in singles.most_common())
            + tuple(
                g for g, n in groups.most_common() if len(g) > 1 and n >= _LEAST_USES["melisma"]
            ),
        )

    def size(self, kind: Kind) -> int:
        sizes = {"characters": len(self.characters), "pitches": len(self.groups)}
        return FIRST + sizes.get(kind, LONGEST_TENTHS)

    def encode(self, kind: Kind, line: Line, song: Song, shift: int = 0) -> list[int]:
        """One token a syllable. `shift` transposes its pitches first."""
        if kind == "characters":
            return [self._tokens.get(character, UNKNOWN) for character in _characters(line)]
        if kind == "pitches":
            return [self._group(tuple(n.pitch + shift for n in s.notes)) for s in line.syllables]
        clock = song.clock
        tenths = (10 * (clock.seconds(s.end) - clock.seconds(s.start)) for s in line.syllables)
        return [FIRST + min(max(round(length), 1), LONGEST_TENTHS) - 1 for length in tenths]

    def character(self, token: int) -> str:
        return self.characters[token - FIRST]

    def pitches(self, token: int) -> tuple[int, ...]:
        return self.groups[token - FIRST]

    def seconds(self, token: int) -> float:
        return (token - FIRST + 1) / 10

    def _group(self, pitches: tuple[int, ...]) -> int:
        """A rare melisma is cut short until it is known; an unknown pitch becomes the nearest."""
        for length in range(min(len(pitches), 8), 0, -1):
            if pitches[:length] in self._tokens:
                return self._tokens[pitches[:length]]
        return self._tokens[min(self.groups, key=lambda g: (len(g), abs(g[0] - pitches[0])))]

    @cached_property
    def _tokens(self) -> dict[object, int]:
        numbered = [*enumerate(self.characters, FIRST), *enumerate(self.groups, FIRST)]
        return {item: token for token, item in numbered}


def parts(tokens: list[int]) -> list[list[int]]:
    """A line in even parts of at most `LONGEST_LINE` tokens."""
    size, count = len(tokens), -(-len(tokens) // LONGEST_LINE)
    return [tokens[size * part // count : size * (part + 1) // count] for part in range(count)]


def _characters(line: Line) -> str:
    """A simplified character for each syllable, or `?` where it has none."""
    found = (mandarin.CHARACTER.search(syllable.text) for syllable in line.syllables)
    return mandarin.simplified("".join(match[0] if match else "?" for match in found))
