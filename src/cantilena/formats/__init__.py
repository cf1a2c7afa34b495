"""One module a file format, each reading to or writing from a Song.

A reader is `read(data: bytes, options: ReadOptions) -> Song`. It reports what it decided, such as
the track it picked, to the `cantilena` logger.
"""

import re
from importlib import import_module

from cantilena.errors import CantilenaError
from cantilena.formats.options import ReadOptions
from cantilena.song import Song
from cantilena.song.check import checked

READERS = {
    ".json": "song_json",
    ".mid": "midi.reader",
    ".midi": "midi.reader",
    ".kar": "midi.reader",
    ".musicxml": "musicxml.reader",
    ".xml": "musicxml.reader",
    ".mxl": "musicxml.reader",
    ".abc": "abc.reader",
    ".txt": "ultrastar",
}
_SIGNATURES = {b"MThd": ".mid", b"PK": ".mxl", b"<": ".xml", b"{": ".json", b"#": ".txt"}


def suffix_of(name: str) -> str:
    """A file name's suffix in lower case, without the number that a second download adds."""
    match = re.search(r"(\.[a-z][a-z0-9]*)(\.\d+)?$", name.lower())
    return match[1] if match else ""


def read(data: bytes, name: str, options: ReadOptions | None = None) -> Song:
    """The song in a file. The name's suffix picks the format; without one, the first bytes do."""
    suffix = suffix_of(name) or next(
        (suffix for start, suffix in _SIGNATURES.items() if data.startswith(start)), ".abc"
    )
    if suffix not in READERS:
        raise CantilenaError(f"cannot read {suffix} files; use one of {' '.join(READERS)}")
    module = import_module(f"cantilena.formats.{READERS[suffix]}")
    return checked(module.read(data, options or ReadOptions()))
