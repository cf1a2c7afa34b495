"""What the composer learns from a corpus besides its network: `tables.json` in a model's folder."""

from dataclasses import dataclass
from math import log

from cantilena.composer.character import Character

FORMAT = 1
NETWORK_FILE = "network.onnx"
TABLES_FILE = "tables.json"


@dataclass(frozen=True, slots=True)
class Portrait:
    """The figures of one training song, for a new song to take after."""

    tempo: float | None
    minor: bool
    low: int
    """Its lowest note, in semitones above `do`."""
    span: int
    pace: float
    """How much longer its lines are than `Pacing` expects, as a logarithm."""
    character: Character


@dataclass(frozen=True, slots=True)
class Pacing:
    """How long a style's lines last: a linear fit in logarithms."""

    constant: float
    per_syllables: float
    per_bar_seconds: float

    def log_bars(self, syllables: int, bar_seconds: float) -> float:
        return (
            self.constant
            + self.per_syllables * log(syllables)
            + self.per_bar_seconds * log(bar_seconds)
        )


@dataclass(frozen=True, slots=True)
class ChordCounts:
    """The chords of one style in one mode."""

    chords: list[tuple[int, str]]
    """Each one's root, in fifths from `do`, and its quality."""
    opening: list[float]
    """How often each opens a song or section."""
    following: list[list[list[float]]]
    """How often each follows each pair."""
    changes: tuple[float, float]
    """The chance of a change on a downbeat, and in the middle of a bar."""


def group_of(style: str, language: str | None) -> str:
    """The name under which a style's portraits and pacing are kept."""
    return f"{style} {language or 'en'}"
