"""A ChordPro sheet, with chords found for a song that has none."""

from cantilena.export.options import WriteOptions
from cantilena.formats import chordpro
from cantilena.render.chords import with_chords
from cantilena.song import Song


def write(song: Song, suffix: str, options: WriteOptions) -> bytes:
    return chordpro.write(with_chords(song))
