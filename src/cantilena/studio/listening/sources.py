"""The songs that people wrote, or that other systems did: a folder of files, or a corpus."""

import logging
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from cantilena import api
from cantilena.errors import CantilenaError
from cantilena.extras import needs
from cantilena.formats import READERS, suffix_of
from cantilena.song import Language, Song
from cantilena.studio.listening.excerpts import excerpt

_LOG = logging.getLogger(__name__)


def excerpts_in(
    folder: Path, seconds: float, language: Language, rng: Random, sources: Collection[str] = ()
) -> Iterator[Song]:
    """An excerpt of each song in the language, in random order, with its origin as its title."""
    if not folder.is_dir():
        raise CantilenaError(f"{folder}: this is not a folder; name a folder of songs")
    corpus = (folder / "index.parquet").is_file()
    if sources and not corpus:
        raise CantilenaError(f"{folder}: this is not a corpus; leave out --source")
    songs = _held_out(folder, language, sources, rng) if corpus else _files(folder, rng)
    for origin, song in songs:
        if song.language == language and (cut := excerpt(song, seconds)):
            yield replace(cut, title=origin)


def _held_out(
    corpus: Path, language: Language, sources: Collection[str], rng: Random
) -> Iterator[tuple[str, Song]]:
    """Test songs only, so that no model has heard them, and one version of each."""
    with needs("research"):
        from cantilena.corpus import store

    found = store.read(
        corpus,
        split="test",
        sources=sources or None,
        language=language,
        canonical=True,
        aligned=True,
    )
    entries = list({entry.cluster: entry for entry in found if entry.timed}.values())
    rng.shuffle(entries)
    # A source with real bars has the more trustworthy rhythm.
    entries.sort(key=lambda entry: not entry.barred)
    return ((entry.id, entry.song) for entry in entries)


def _files(folder: Path, rng: Random) -> Iterator[tuple[str, Song]]:
    paths = sorted(p for p in folder.rglob("*") if p.is_file() and suffix_of(p.name) in READERS)
    rng.shuffle(paths)
    for path in paths:
        try:
            yield path.relative_to(folder).as_posix(), api.load(path)
        except CantilenaError as error:
            _LOG.warning("skipped %s", error)
