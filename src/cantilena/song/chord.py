"""Chord symbols."""

import re
from dataclasses import dataclass

from cantilena.errors import CantilenaError
from cantilena.song.pitch import NAME_PATTERN, name_of, parse_name, pitch_class

# Each quality, as it is printed, with its semitones above the root.
QUALITIES: dict[str, tuple[int, ...]] = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "dim": (0, 3, 6),
    "aug": (0, 4, 8),
    "sus2": (0, 2, 7),
    "sus4": (0, 5, 7),
    "5": (0, 7),
    "6": (0, 4, 7, 9),
    "m6": (0, 3, 7, 9),
    "7": (0, 4, 7, 10),
    "maj7": (0, 4, 7, 11),
    "m7": (0, 3, 7, 10),
    "m7b5": (0, 3, 6, 10),
    "dim7": (0, 3, 6, 9),
    "mmaj7": (0, 3, 7, 11),
    "aug7": (0, 4, 8, 10),
    "7sus4": (0, 5, 7, 10),
    "add9": (0, 4, 7, 14),
    "madd9": (0, 3, 7, 14),
    "7b9": (0, 4, 7, 10, 13),
    "7#9": (0, 4, 7, 10, 15),
    "9": (0, 4, 7, 10, 14),
    "maj9": (0, 4, 7, 11, 14),
    "m9": (0, 3, 7, 10, 14),
    "11": (0, 7, 10, 14, 17),
    "m11": (0, 3, 7, 10, 14, 17),
    "13": (0, 4, 7, 10, 14, 21),
}
_SPELLINGS = {
    "maj": "", "M": "", "min": "m", "-": "m", "°": "dim", "o": "dim", "+": "aug", "sus": "sus4",
    "2": "sus2", "4": "sus4", "maj6": "6", "min6": "m6", "M7": "maj7", "Maj7": "maj7",
    "Δ": "maj7", "Δ7": "maj7", "min7": "m7", "-7": "m7", "ø": "m7b5", "ø7": "m7b5",
    "m7-5": "m7b5", "°7": "dim7", "o7": "dim7", "mM7": "mmaj7", "+7": "aug7", "7#5": "aug7",
    "7sus": "7sus4", "add2": "add9", "M9": "maj9", "min9": "m9",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Chord:
    """A root, a quality and perhaps a bass note; root and bass are places on the line of fifths."""

    root: int
    quality: str = ""
    bass: int | None = None

    def __post_init__(self) -> None:
        if self.quality not in QUALITIES:
            raise CantilenaError(f"unknown chord quality {self.quality!r}")

    @classmethod
    def parse(cls, text: str) -> "Chord":
        """`Am`, `F#m7` or `G/B`."""
        match = re.fullmatch(rf"({NAME_PATTERN})([^/]*)(?:/({NAME_PATTERN}))?", text.strip())
        written = re.sub("[()]", "", match[2]).replace("♭", "b").replace("♯", "#") if match else ""
        quality = _SPELLINGS.get(written, written)
        if not match or quality not in QUALITIES:
            raise CantilenaError(f"{text!r} is not a chord; write it like C, Am, F#m7 or G/B")
        return cls(parse_name(match[1]), quality, parse_name(match[3]) if match[3] else None)

    def __str__(self) -> str:
        bass = "" if self.bass is None else f"/{name_of(self.bass)}"
        return name_of(self.root) + self.quality + bass

    @property
    def pitch_classes(self) -> tuple[int, ...]:
        """The chord's tones, root first."""
        return tuple((pitch_class(self.root) + step) % 12 for step in QUALITIES[self.quality])

    def transposed(self, fifths: int) -> "Chord":
        """Moved along the line of fifths, and respelled if that leaves the usual names."""

        def moved(place: int) -> int:
            place += fifths
            return place if -7 <= place <= 11 else (place + 5) % 12 - 5

        return Chord(
            moved(self.root), self.quality, None if self.bass is None else moved(self.bass)
        )


@dataclass(frozen=True, slots=True)
class ChordChange:
    """A chord that sounds from `start` until the next one. None is "no chord"."""

    start: int
    chord: Chord | None
    pinned: bool = False
