"""One module a source. An importer is `read(name: str, *files: bytes) -> Imported`."""

from dataclasses import dataclass

from cantilena.song import QUARTER, Language, Song, TempoChange

TICKS_A_SECOND = 1000
UNBARRED_TEMPO = (TempoChange(0, 60 * TICKS_A_SECOND / QUARTER),)
"""Under this tempo, which every song timed only in seconds has, a tick is a millisecond."""


@dataclass(frozen=True, slots=True)
class Imported:
    """A song and how far to trust it. The flags are those of `store.Entry`."""

    song: Song
    tempo_known: bool = True
    barred: bool = True
    aligned: bool = True
    timed: bool = True
    sung_in: Language | None = None
    alignment: float | None = None
    """In a MIDI file with words, the share of lyric events that fall on a note."""
    quality: float = 1.0
    """From 0 to 1, for choosing among versions of one song."""
