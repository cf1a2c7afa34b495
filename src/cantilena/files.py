"""Reading and writing users' files: size limits, decoding, and writes that never half-happen."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cantilena.errors import CantilenaError

MAX_FILE_BYTES = 50 * 2**20
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030", "big5"]
# Japanese and Korean are recognised only to be refused: their bytes would pass for Chinese.
_ENCODINGS += ["cp932", "euc-jp", "cp949"]


def read_bytes(path: str | Path) -> bytes:
    """The contents of a file, or of standard input for `-`."""
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CantilenaError(f"cannot read it: {error.strerror}; check the path") from error
    if len(data) > MAX_FILE_BYTES:
        raise CantilenaError("the file is over the limit of 50 MB; use a smaller one")
    return data


def encoding_of(data: bytes) -> str:
    """The text encoding of `data`, among those that English and Chinese files come in."""
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise CantilenaError("this is binary data, not text; save the words as a plain text file")
    return encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text from bytes, in the given encoding or else the detected one."""
    encoding = encoding or encoding_of(data)
    try:
        return data.decode(encoding)
    except LookupError as error:
        raise CantilenaError(f"unknown encoding {encoding!r}; try utf-8 or gb18030") from error
    except UnicodeError as error:
        raise CantilenaError(f"the text is not {encoding}; name another with --encoding") from error


def check_writable(path: Path, force: bool) -> None:
    """Refuse, before any work is done, a destination that cannot or should not be written."""
    if path.is_dir():
        raise CantilenaError(f"{path}: this is a folder; name a file")
    if path.exists() and not force:
        raise CantilenaError(f"{path}: the file exists; use --force to replace it")
    if not path.parent.is_dir():
        raise CantilenaError(f"{path}: the folder {path.parent} does not exist; create it first")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    scratch = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise CantilenaError(f"{path}: cannot write it: {error.strerror}") from error
    finally:
        if scratch.exists():
            scratch.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    """Write a whole file or nothing."""
    with replacing(path) as scratch:
        scratch.write_bytes(data)
