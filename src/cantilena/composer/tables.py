"""What the composer learns from a corpus besides its network: `tables.json` in a model's folder."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import log
from pathlib import Path
from typing import Any

from cantilena.composer.character import Character
from cantilena.errors import CantilenaError
from cantilena.runtime import WEIGHTS
from cantilena.song import Meter

FORMAT = 1
SHIPPED = WEIGHTS / "composer"
TABLES_FILE = "tables.json"
_STAND_INS = {
    "pop": ("pop", "folk", "standard"),
    "folk": ("folk", "pop", "standard"),
    "standard": ("standard", "folk", "pop"),
    "children": ("children", "folk", "standard", "pop"),
}


@dataclass(frozen=True, slots=True)
class Portrait:
    """The figures of one training song, for a new song to take after."""

    tempo: float | None
    minor: bool
    performed: bool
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

    def log_bars(self, syllables: int, meter: Meter, tempo: float) -> float:
        return self.constant + self.per_syllables * log(syllables) + tempo_stretch(meter, tempo)


def tempo_stretch(meter: Meter, tempo: float) -> float:
    """Against bars of two seconds, a line in quicker ones is part more bars and part less time."""
    return log(2 / meter.bar_seconds(tempo)) / 2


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


@dataclass(frozen=True)
class Tables:
    """A style that the corpus had too few songs of borrows from the nearest one."""

    contents: Mapping[str, Any]

    def pacing(self, style: str, language: str | None) -> Pacing:
        return Pacing(*self._for_group("pacing", style, language))

    def portraits(self, style: str, language: str | None) -> list[Portrait]:
        rows = self._for_group("portraits", style, language)
        return [
            Portrait(tempo, minor, performed, low, span, pace, Character(*habits))
            for tempo, minor, performed, low, span, pace, *habits in rows
        ]

    def chord_counts(self, style: str, mode: str) -> ChordCounts:
        styles = _STAND_INS.get(style, _STAND_INS["pop"])
        return ChordCounts(**self._first("chords", [f"{name} {mode}" for name in styles]))

    def _for_group(self, table: str, style: str, language: str | None) -> Any:
        groups = [group_of(s, tongue) for s in _STAND_INS[style] for tongue in (language, "en")]
        return self._first(table, groups)

    def _first(self, table: str, names: list[str]) -> Any:
        for name in names:
            if name in self.contents[table]:
                return self.contents[table][name]
        raise CantilenaError(
            f"the model has no {table} for {names[0]} songs; train it on more, or with --from"
        )


@cache
def load_tables(folder: Path = SHIPPED) -> Tables:
    try:
        contents = json.loads((folder / TABLES_FILE).read_bytes())
        newer = contents["format"] > FORMAT
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CantilenaError(
            f"{folder}: not a composer; name a folder written by `cantilena train composer`"
        ) from error
    if newer:
        raise CantilenaError(f"{folder}: the model is newer than this Cantilena; upgrade to use it")
    return Tables(contents)


def group_of(style: str, language: str | None) -> str:
    """The name under which a style's portraits and pacing are kept."""
    return f"{style} {language or 'en'}"
