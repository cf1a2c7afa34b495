"""Optional dependencies, and what to tell a user who lacks one."""

from collections.abc import Iterator
from contextlib import contextmanager

from cantilena.errors import CantilenaError


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Turn a failed import inside into the command that installs `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise CantilenaError(
            f'this needs {error.name}; in the Cantilena folder, run: pip install ".[{extra}]"'
        ) from error
