"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cantilena.errors import CantilenaError, located
from cantilena.files import decode, read_bytes
from cantilena.formats import READERS, suffix_of

if TYPE_CHECKING:
    from cantilena.api.arguments import OneHook


def option(text: str, panel: str | None = None, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=panel, show_default=False, **settings)


SongFile = Annotated[
    Path,
    typer.Argument(help="A .json, MIDI, MusicXML, ABC or UltraStar file; - is standard input."),
]
Key = Annotated[str | None, option("Such as G, Bb or F#m.", "Music")]
Tempo = Annotated[float | None, option("Quarter notes a minute.", "Music")]
Range = Annotated[
    str | None,
    option("soprano, mezzo, alto, tenor, baritone, bass, child, or like C4-D5.", "Music"),
]
Chords = Annotated[
    list[str] | None,
    option("Like 'C G Am F', 'I V vi IV' or 'chorus: F | G Em | Am'. Repeats.", "Music"),
]
Hook = Annotated[
    list[str] | None,
    option(
        "Your tune for a line: 'E4 G4 A4', '3 5 6' or a MIDI file; '5: ...' for line 5.", "Music"
    ),
]
About = Annotated[str | None, option("A topic, or keywords.", "Words")]
Language = Annotated[str | None, option("en or zh. By default, that of the text.", "Words")]
Temperature = Annotated[
    float, option("From 0, the safest, to 2, the wildest; 1 by default.", "Chance")
]
Seed = Annotated[int | None, option("The same seed gives the same song.", "Chance")]
Takes = Annotated[int | None, option("How many versions to write; files are numbered.", "Chance")]
Encoding = Annotated[str | None, option("The text's encoding, if it is misread.", "Reading")]
Track = Annotated[str | None, option("The sung track or part, by number or name.", "Reading")]


def read_text(path: Path, encoding: str | None) -> str:
    with located(path):
        return decode(read_bytes(path), encoding)


def hooks_from(given: list[str] | None) -> "dict[int | None, OneHook] | None":
    """Hooks by line, with file names as paths."""
    from cantilena.api.arguments import numbered

    hooks = numbered(given or []).items()
    return {line: Path(h) if suffix_of(h) in READERS else h for line, h in hooks} or None


def chords_from(given: list[str] | None) -> str | None:
    return None if given is None else ";".join(given)


def lines_from(text: str | None) -> list[int] | None:
    """`3`, `3,5` or `5-8`."""
    if text is None:
        return None
    numbers: list[int] = []
    for part in text.replace(",", " ").split():
        ends = part.split("-")
        if len(ends) > 2 or not all(end.isdecimal() and len(end) <= 5 for end in ends):
            raise CantilenaError(f"--lines {text}: write line numbers like 3, 3,5 or 5-8")
        numbers += range(int(ends[0]), int(ends[-1]) + 1)
    return numbers
