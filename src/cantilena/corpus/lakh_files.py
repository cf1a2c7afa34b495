"""The files of `lakh-lyrics`, read from its folder or archive without running what they hold.

Each is a pickled NumPy array of parallel lists. The same songs come in two kinds: `SYLLABLES`
has every note, and `WORDS`, on which the LSTM-GAN paper trained, groups three quarters of them.
"""

import io
import logging
import lzma
import pickle
import tarfile
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from cantilena.errors import CantilenaError, located

SYLLABLES = "syllable_level_npy_39"
WORDS = "word_level_29"
_LOG = logging.getLogger(__name__)
_ADMITTED = {
    ("numpy", "ndarray"),
    ("numpy", "dtype"),
    ("numpy._core.multiarray", "_reconstruct"),
    ("numpy._core.multiarray", "scalar"),
    ("_codecs", "encode"),
}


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
                    yield path.stem, path.read_bytes()
        else:
            with tarfile.open(source) as archive:
                for member in archive:
                    place = PurePosixPath(member.name)
                    if member.isfile() and place.parent.name == kind and place.suffix == ".npy":
                        found = True
                        wanted = names is None or place.stem in names
                        if wanted and (file := archive.extractfile(member)):
                            yield place.stem, file.read()
    except (OSError, EOFError, tarfile.TarError, lzma.LZMAError) as error:
        raise CantilenaError(
            f"{source}: cannot read it; name the lakh-lyrics folder or its tar archive"
        ) from error
    if not found:
        raise CantilenaError(f"{source}: it holds no {kind} files; name the lakh-lyrics folder")


def parse(name: str, data: bytes) -> LakhSong:
    """A file of either kind."""
    with located(f"{name}.npy"):
        contents = unpickle(data)
        try:
            return _song(name, *contents[0])
        except (TypeError, ValueError, IndexError, KeyError) as error:
            raise CantilenaError("its lists of notes and syllables do not match up") from error


def unpickle(data: bytes) -> Any:
    """The array in a pickled `.npy` file. A file that asks for anything but arrays is refused."""
    file = io.BytesIO(data)
    try:
        np.lib.format.read_magic(file)
        np.lib.format.read_array_header_1_0(file)
        return _ArraysOnly(file, encoding="latin1").load()
    except CantilenaError:
        raise
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise CantilenaError("not a pickled NumPy array") from error


class _ArraysOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        module = module.replace("numpy.core.", "numpy._core.")
        if (module, name) not in _ADMITTED:
            raise CantilenaError(f"it asks to run {module}.{name}, which no song file needs")
        return super().find_class(module, name)


def _song(name: str, timing: Any, triples: Any, *texts: Any) -> LakhSong:
    syllables, words, starts = texts[-1], [], []
    if len(texts) == 2:
        starts = np.cumsum([0, *map(len, syllables)])[:-1].tolist()
        timing, triples, words, syllables = (
            list(chain.from_iterable(by_word)) for by_word in (timing, triples, *texts)
        )
    count = len(syllables)
    return LakhSong(
        name,
        np.array(timing, dtype=np.float64).reshape(count, 4),
        np.array(triples, dtype=np.float64).reshape(count, 3),
        list(map(str, syllables)),
        list(map(str, words)),
        starts,
    )
