"""The one exception that every expected failure raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class CantilenaError(Exception):
    """An expected failure. Its message is one plain line: the place, the cause and the remedy."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a file name, line or option in front of any failure raised inside."""
    try:
        yield
    except CantilenaError as error:
        raise CantilenaError(f"{place}: {error}") from error
