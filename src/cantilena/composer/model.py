"""A trained composer: its network and its tables, from the package or from a user's folder."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from cantilena.composer.character import Character
from cantilena.composer.tables import (
    FORMAT,
    NETWORK_FILE,
    TABLES_FILE,
    ChordCounts,
    Pacing,
    Portrait,
    group_of,
)
from cantilena.errors import CantilenaError
from cantilena.runtime import WEIGHTS, open_network

SHIPPED = WEIGHTS / "composer"
_T = TypeVar("_T")
_STAND_INS = {
    "pop": ("pop", "folk", "standard"),
    "folk": ("folk", "pop", "standard"),
    "standard": ("standard", "folk", "pop"),
    "children": ("children", "folk", "standard", "pop"),
}


@dataclass(frozen=True)
class Model:
    step: Callable[[dict[str, np.ndarray]], Sequence[np.ndarray]]
    """Runs the network for one note of each candidate."""
    hidden: int
    tables: Mapping[str, Any]

    def pacing(self, style: str, language: str | None) -> Pacing:
        return Pacing(*self._for_style(self.tables["pacing"], style, language))

    def portraits(self, style: str, language: str | None) -> list[Portrait]:
        rows = self._for_style(self.tables["portraits"], style, language)
        return [Portrait(*row[:5], Character(*row[5:])) for row in rows]  # type: ignore[call-arg]

    def chord_counts(self, style: str, mode: str) -> ChordCounts:
        return ChordCounts(
            **_first(self.tables["chords"], [f"{s} {mode}" for s in _STAND_INS[style]])
        )

    def _for_style(self, table: Mapping[str, _T], style: str, language: str | None) -> _T:
        groups = [group_of(s, tongue) for s in _STAND_INS[style] for tongue in (language, "en")]
        return _first(table, groups)


def _first(table: Mapping[str, _T], names: list[str]) -> _T:
    """A style that the corpus had too few songs of borrows from the nearest one."""
    for name in names:
        if name in table:
            return table[name]
    raise CantilenaError(f"the model knows no {names[0]} songs; train it on more, or with --from")


def owns(folder: Path) -> bool:
    """Whether a folder holds a trained composer."""
    return (folder / TABLES_FILE).is_file() and (folder / NETWORK_FILE).is_file()


def read_tables(folder: Path) -> dict[str, Any]:
    try:
        tables = json.loads((folder / TABLES_FILE).read_bytes())
        newer = tables["format"] > FORMAT
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CantilenaError(
            f"{folder}: not a composer; name a folder written by `cantilena train composer`"
        ) from error
    if newer:
        raise CantilenaError(f"{folder}: the model is newer than this Cantilena; upgrade to use it")
    return tables


@cache
def load_model(folder: Path = SHIPPED) -> Model:
    tables = read_tables(folder)
    session = open_network(folder / NETWORK_FILE)
    hidden = next(given.shape[-1] for given in session.get_inputs() if given.name == "hidden")
    return Model(lambda inputs: session.run(None, inputs), hidden, tables)
