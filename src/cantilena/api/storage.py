"""Songs from files and to files."""

from collections.abc import Iterable
from pathlib import Path

from cantilena import export, files, formats, text
from cantilena.errors import located
from cantilena.export.options import WriteOptions
from cantilena.formats.options import ReadOptions
from cantilena.song import Song


def load(path: str | Path, *, encoding: str | None = None, track: str | int | None = None) -> Song:
    """Read a song from MIDI, MusicXML, ABC, UltraStar or JSON. `-` is standard input."""
    with located(path):
        return from_bytes(files.read_bytes(path), Path(path).name, encoding=encoding, track=track)


def from_bytes(
    data: bytes, name: str, *, encoding: str | None = None, track: str | int | None = None
) -> Song:
    """Read a song from a file's contents. The name's suffix picks the format."""
    song = formats.read(data, name, ReadOptions(encoding, None if track is None else str(track)))
    return song if song.language else text.annotate(song)


def save(
    song: Song,
    path: str | Path,
    *,
    voice: str | None = None,
    band: str | None = None,
    harmony: bool = False,
    notation: str | None = None,
    pinyin: bool = False,
    force: bool = False,
) -> None:
    """Write a song in the format of the path's suffix. Only `force` replaces an existing file."""
    save_all([(song, Path(path))], WriteOptions(voice, band, harmony, notation, pinyin), force)


def check_destinations(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        with located(path):
            export.check_suffix(path.suffix.lower())
        files.check_writable(path, force)


def save_all(jobs: list[tuple[Song, Path]], options: WriteOptions, force: bool) -> None:
    """Write several files, or none if any of them cannot be made."""
    check_destinations((path for _, path in jobs), force)
    contents = []
    for song, path in jobs:
        with located(path):
            contents.append(export.to_bytes(song, path.suffix.lower(), options))
    for (_, path), data in zip(jobs, contents, strict=True):
        files.write_bytes(path, data)
