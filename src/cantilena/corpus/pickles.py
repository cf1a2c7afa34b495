"""Reading a pickled `.npy` array of lists, numbers and text, while running nothing that it names.

Not even NumPy is called: its constructors allocate whatever size a file asks for, and would take
the file's bytes for pointers. Inert stand-ins collect the values instead.
"""

import io
import pickle
import re
import struct
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from cantilena.errors import CantilenaError

_LONGEST_TEXT = 1024
_NUMBERS = {"f8": "d", "f4": "f", "i8": "q", "i4": "i"}


class _Inert:
    """Stands in for an array or a dtype, and keeps what the file gives it."""

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


def _scalar(dtype: _Inert, data: bytes | str) -> Any:
    layout = "<" + _NUMBERS[dtype.arguments[0]]
    return struct.unpack(layout, data[:9].encode("latin1") if isinstance(data, str) else data)[0]


_STAND_INS: dict[tuple[str, str], Callable[..., Any]] = {
    ("numpy", "ndarray"): _Inert,
    ("numpy", "dtype"): _Inert,
    ("numpy._core.multiarray", "_reconstruct"): _Inert,
    ("numpy._core.multiarray", "scalar"): _scalar,
    ("_codecs", "encode"): lambda text, codec: text,
}


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        stand_in = _STAND_INS.get((module.replace("numpy.core.", "numpy._core."), name))
        if stand_in is None:
            raise CantilenaError(f"it asks to run {module}.{name}, which no song file needs")
        # A fresh function, since a pickle can set attributes on whatever it is handed.
        return lambda *arguments: stand_in(*arguments)


def elements(data: bytes) -> list[Any]:
    """The elements of an array of objects, in order."""
    file = io.BytesIO(data)
    try:
        np.lib.format.read_magic(file)
        np.lib.format.read_array_header_1_0(file)
        if not _modest().match(data, file.tell()):
            raise ValueError("an instruction that no array needs")
        return list(_Unpickler(file, encoding="latin1").load().state[-1])
    except CantilenaError:
        raise
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise CantilenaError("it is damaged, or not a pickled NumPy array of songs") from error


@cache
def _modest() -> re.Pattern[bytes]:
    """A pickle's instructions, less those by which a few bytes can reserve gigabytes.

    `pickletools` could check the same, in ten times the time that loading takes.
    """

    def counted(width: int, most: int) -> bytes:
        sizes = (re.escape(n.to_bytes(width, "little")) + b".{%d}" % n for n in range(most))
        return b"(?:%s)" % b"|".join(sizes)

    instructions = [
        rb"[G\x95].{8}",
        rb"[()\]aetbRN\x85-\x89\x93\x94]",
        rb"[rj]..[\x00-\x0f]\x00",
        rb"[qhK\x80].|M..|J....|c.*?\n.*?\n",
        b"X" + counted(4, _LONGEST_TEXT),
        rb"[UC\x8c]" + counted(1, 256),
    ]
    return re.compile(rb"(?>%s)*+\." % b"|".join(instructions), re.DOTALL)
