"""`convert`: the same song for another singer."""

from dataclasses import replace

from cantilena.api import arguments
from cantilena.errors import CantilenaError
from cantilena.song import Song
from cantilena.song.check import checked
from cantilena.song.transpose import transposed


def convert(
    song: Song, *, key: str | None = None, range: str | None = None, tempo: float | None = None
) -> Song:
    """The song in another key, range or tempo. Any changes of tempo keep their proportions."""
    tonality, _ = arguments.key_and_mode(key)
    if key is not None and tonality is None:
        raise CantilenaError("transposing keeps the mode; name a tonic, such as G or Bb")
    if tonality or range is not None:
        song = transposed(song, tonality, arguments.voice_of(range))
    if bpm := arguments.checked_tempo(tempo):
        first = song.tempo
        song = replace(song, tempos=tuple(replace(c, bpm=c.bpm / first * bpm) for c in song.tempos))
    return checked(song)
