"""What a user can say about a file that is being written."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class WriteOptions:
    voice: str | None = None
    """Who sings. None is the default voice in audio files, and no recording in a page."""
    band: str | None = None
    """The accompaniment. None suits it to the song's style."""
    harmony: bool = False
    """Add a second sung part, if the song has none."""
    notation: str | None = None
    """What a page or picture shows. None is a lead sheet."""
    pinyin: bool = False
