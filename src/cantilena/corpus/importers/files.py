"""Any file that `cantilena.load` reads."""

from cantilena import formats
from cantilena.corpus.importers import Imported
from cantilena.errors import CantilenaError
from cantilena.formats.midi import reader as midi
from cantilena.formats.midi.choice import ENOUGH
from cantilena.formats.musicxml import reader as musicxml
from cantilena.formats.options import ReadOptions

_LEAST_ON_GRID = 0.9


def read(name: str, data: bytes) -> Imported:
    reader = formats.READERS.get(formats.suffix_of(name))
    if reader == "musicxml.reader":
        song, facts = musicxml.read_with_facts(data, ReadOptions())
        return Imported(song, tempo_known=facts.tempo_known)
    if reader == "midi.reader":
        return _performance(data)
    song = formats.read(data, name)
    # An UltraStar file's beats are units of time, chosen with no regard to the music's.
    real_beats = reader != "ultrastar"
    return Imported(song, tempo_known=real_beats, barred=real_beats)


def _performance(data: bytes) -> Imported:
    song, alignment = midi.read_aligned(data)
    if 0 < alignment.matched < ENOUGH:
        raise CantilenaError(
            f"no track fits its words: the best matches {alignment.matched:.0%} of their times"
        )
    return Imported(
        song,
        barred=alignment.on_grid >= _LEAST_ON_GRID and not alignment.followed,
        aligned=alignment.clean,
        alignment=alignment.matched,
        quality=alignment.on_grid * (alignment.matched or 1),
    )
