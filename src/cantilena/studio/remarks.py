"""What a reader says of its decisions, such as the track it picked, gathered for the page."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cantilena.studio.web.problems import without_flags


class _Gatherer(logging.Handler):
    """Hears only the thread that made it: another may be reading another user's file."""

    def __init__(self) -> None:
        super().__init__()
        self.thread, self.said = threading.get_ident(), list[str]()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self.thread:
            self.said.append(without_flags(record.getMessage()))


@contextmanager
def remarks() -> Iterator[list[str]]:
    logger, gatherer = logging.getLogger("cantilena"), _Gatherer()
    logger.setLevel(logging.INFO)
    logger.addHandler(gatherer)
    try:
        yield gatherer.said
    finally:
        logger.removeHandler(gatherer)
