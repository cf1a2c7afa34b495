"""What a user can say about a file that is being read."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ReadOptions:
    encoding: str | None = None
    """The encoding of the file's text. None detects it."""
    track: str | None = None
    """The sung track, part or voice, by number from 1 or by name. None picks it."""
