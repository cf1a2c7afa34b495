"""The command line: parse, call the public API, show."""

import logging
import sys

from cantilena.cli.groups import lazy_group
from cantilena.errors import CantilenaError

app = lazy_group(
    __name__,
    "A singable tune for your words, or words for your tune, in English and Mandarin.",
    {
        "compose": "compose",
        "lyrics": "lyrics",
        "revise": "revise",
        "convert": "convert",
        "studio": "studio",
        "corpus": "corpus",
        "train": "train",
        "evaluate": "evaluate",
        "listen": "listen",
    },
)


def main(arguments: list[str] | None = None) -> int:
    """Run a command. An expected failure is one line on stderr and exit status 2."""
    import typer

    logger = logging.getLogger("cantilena")
    handler = logging.StreamHandler(sys.stderr)
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        return typer.main.get_command(app).main(arguments, "cantilena", standalone_mode=False) or 0
    except (CantilenaError, typer.TyperException) as error:
        message = str(error) if isinstance(error, CantilenaError) else error.format_message()
        if message:
            print("cantilena:", *message.split(), file=sys.stderr)
        return 2
    except typer.Abort:
        return 130
    finally:
        logger.removeHandler(handler)
