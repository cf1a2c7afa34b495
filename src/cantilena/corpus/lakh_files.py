"""The files of `lakh-lyrics`, read from its folder or archive without running what they hold.

Each is a pickled NumPy array of parallel lists. The same songs come in two kinds: `SYLLABLES`
has every note, and `WORDS`, on which the LSTM-GAN paper trained, groups three quarters of them.
"""

import logging
import lzma
import tarfile
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from cantilena.corpus import pickles
from cantilena.errors import CantilenaError, located
from cantilena.song.song import MAX_SYLLABLES

SYLLABLES = "syllable_level_npy_39"
WORDS = "word_level_29"
_LOG = logging.getLogger(__name__)
_LARGEST_BYTES = 2**21
"""Over ten times the largest in the source. Unpickling can take a hundred times a file's size."""


@dataclass(frozen=True, slots=True)
class LakhSong:
    """One row of each array, and one syllable, for each note."""

    name: str
    """The file's name without `.npy`."""
    timing: np.ndarray
    """Seconds since the previous onset, seconds long, hertz, velocity."""
    triples: np.ndarray
    """MIDI pitch, duration, rest before: in the source's beats, which are often not real ones."""
    syllables: list[str]
    words: list[str]
    """The word that each syllable is part of. Empty for the `SYLLABLES` kind."""
    word_starts: list[int]
    """The index of each word's first syllable. Empty for the `SYLLABLES` kind."""


def read_songs(
    source: Path, kind: str = SYLLABLES, names: Container[str] | None = None
) -> Iterator[LakhSong]:
    """Every song of a kind, or those in `names`. A damaged file is logged and passed over.

    A folder is read in order of name, and an archive in its own order.
    """
    for name, data in read_files(source, kind, names):
        try:
            yield parse(name, data)
        except CantilenaError as error:
            _LOG.warning("skipped %s", error)


def read_files(
    source: Path, kind: str = SYLLABLES, names: Container[str] | None = None
) -> Iterator[tuple[str, bytes]]:
    """Each file's name and bytes, for callers that spread `parse` over processes."""
    found = False
    try:
        if source.is_dir():
            folders = [source] if source.name == kind else source.rglob(kind)
            for path in sorted(path for folder in folders for path in folder.glob("*.npy")):
                found = True
                if names is None or path.stem in names:
                    with path.open("rb") as opened:
                        yield path.stem, opened.read(_LARGEST_BYTES + 1)
        else:
            with tarfile.open(source) as archive:
                for member in archive:
                    place = PurePosixPath(member.name)
                    if member.isfile() and place.parent.name == kind and place.suffix == ".npy":
                        found = True
                        wanted = names is None or place.stem in names
                        if wanted and (file := archive.extractfile(member)):
                            yield place.stem, file.read(_LARGEST_BYTES + 1)
    except (OSError, EOFError, tarfile.TarError, lzma.LZMAError) as error:
        raise CantilenaError(
            f"{source}: cannot read it; name the lakh-lyrics folder or its tar archive"
        ) from error
    if not found:
        raise CantilenaError(f"{source}: it holds no {kind} files; name the lakh-lyrics folder")


def parse(name: str, data: bytes) -> LakhSong:
    """A file of either kind."""
    with located(f"{name}.npy"):
        if len(data) > _LARGEST_BYTES:
            raise CantilenaError("the file is over the limit of 2 MB for a pickled song")
        contents = pickles.elements(data)
        try:
            return _song(name, *contents)
        except (TypeError, ValueError, IndexError, KeyError, OverflowError) as error:
            raise CantilenaError("its lists of notes and syllables do not match up") from error


def _song(name: str, timing: Any, triples: Any, *texts: Any) -> LakhSong:
    syllables, words, starts = texts[-1], [], []
    if len(texts) == 2:
        starts = np.cumsum([0, *map(len, syllables)])[:-1].tolist()
        timing, triples, words, syllables = map(_flat, (timing, triples, *texts))
    count = len(syllables)
    if count > MAX_SYLLABLES or not all(isinstance(text, str) for text in chain(syllables, words)):
        raise ValueError("not a song's text")
    return LakhSong(
        name,
        np.fromiter(_flat(timing), np.float64).reshape(count, 4),
        np.fromiter(_flat(triples), np.float64).reshape(count, 3),
        list(syllables),
        words,
        starts,
    )


def _flat(lists: Any) -> list[Any]:
    """One level less. A small pickle can hold the same long list a million times."""
    return list(islice(chain.from_iterable(lists), 4 * MAX_SYLLABLES + 1))
