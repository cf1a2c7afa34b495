"""Unpacking tar and zip archives from strangers: no links, no way out, and no bombs."""

import lzma
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO

from cantilena.errors import CantilenaError
from cantilena.files import MAX_FILE_BYTES

SUFFIXES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
# Collections of plain MusicXML, the most repetitive real input, shrink about fifty times.
_MAX_RATIO = 500
_BLOCK_BYTES = 512
_LONGEST_HEADER_BYTES = 2**16
_LONG_HEADERS = (
    tarfile.XHDTYPE, tarfile.XGLTYPE, tarfile.SOLARIS_XHDTYPE,
    tarfile.GNUTYPE_LONGNAME, tarfile.GNUTYPE_LONGLINK,
)  # fmt: skip
_Member = tuple[str, int, Callable[[], IO[bytes] | None] | None]
_DAMAGE = (
    OSError, EOFError, ValueError, RuntimeError, MemoryError,
    tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error,
)  # fmt: skip


def stem_of(name: str) -> str | None:
    """An archive's name without its suffix, or None for any other file."""
    return next((name[: -len(s)] for s in SUFFIXES if name.lower().endswith(s)), None)


def unpack(archive: Path, folder: Path) -> list[tuple[str, str]]:
    """Write the archive's files under `folder`, and return those refused, each with its reason.

    A damaged archive or a bomb raises, and the files before that point stay in `folder`.
    """
    refused = []
    try:
        budget = archive.stat().st_size * _MAX_RATIO + 2**20
        for name, size, opener in _members(archive):
            budget -= size + _BLOCK_BYTES
            if budget < 0:
                raise CantilenaError(
                    f"it unpacks to over {_MAX_RATIO} times its size, as a bomb would; "
                    "if you trust it, unpack it and name the folder"
                )
            place = PureWindowsPath(name)  # knows both kinds of slash, and drive letters
            if place.anchor or ".." in place.parts:
                refused.append((name, "its path leaves the archive"))
            elif opener is None:
                refused.append((name, "it is a link or device, not a file"))
            elif size > MAX_FILE_BYTES:
                refused.append((name, "the file is over the limit of 50 MB"))
            elif reason := _copy(opener, folder.joinpath(*place.parts)):
                refused.append((name, reason))
    except _DAMAGE as error:
        raise CantilenaError(f"the archive is damaged or cut short: {error}") from error
    return refused


def _members(archive: Path) -> Iterator[_Member]:
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for info in zipped.infolist():
                if not info.is_dir():
                    yield info.filename, info.file_size, partial(_inflating, zipped, info)
        return
    with tarfile.open(archive, tarinfo=_Header) as tar:
        while member := tar.next():
            tar.members.clear()  # type: ignore[attr-defined]  # it would keep every header
            if not member.isdir():
                opener = partial(tar.extractfile, member) if member.isfile() else None
                yield member.name, member.size, opener


class _Header(tarfile.TarInfo):
    """`tarfile` reads a long name or a comment whole, however long it says it is."""

    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        if self.type in _LONG_HEADERS and self.size > _LONGEST_HEADER_BYTES:
            raise CantilenaError("a header in it is as large as a bomb's; do not trust it")
        return super()._proc_member(archive)  # type: ignore[misc]  # tarfile's hook for subclasses


def _inflating(zipped: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    # With other methods, `zipfile` unpacks a block whole before it checks the declared size.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(
            "it is not compressed with Deflate; unpack the archive and name the folder"
        )
    return zipped.open(info)


def _copy(opener: Callable[[], IO[bytes] | None], target: Path) -> str | None:
    """Write one member, or say why it cannot be."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        source = opener()
        assert source
        with source, target.open("wb") as file:
            shutil.copyfileobj(source, file)
    except _DAMAGE as error:
        with suppress(OSError):
            target.unlink()
        return f"it cannot be unpacked: {getattr(error, 'strerror', None) or error}"
    return None
