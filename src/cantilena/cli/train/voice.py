"""`cantilena train voice`."""

from pathlib import Path
from typing import Annotated

import typer

from cantilena.cli.train.options import Force, Output, prepare_folder
from cantilena.extras import needs

app = typer.Typer(add_completion=False)


@app.command()
def voice(
    recordings: Annotated[Path, typer.Argument(help="The ogg folder of gcin-voice.")],
    output: Output,
    force: Force = False,
) -> None:
    """Average recorded syllables into the guide voice's Mandarin."""
    prepare_folder(output, force)
    with needs("train"):
        from cantilena.training.voice import train

    train(recordings, output)
