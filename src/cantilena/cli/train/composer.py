"""`cantilena train composer`."""

from pathlib import Path
from typing import Annotated

import typer

from cantilena.cli.train.options import (
    Force,
    Output,
    TrainingOptions,
    prepare_folder,
    with_training_options,
)
from cantilena.extras import needs

app = typer.Typer(add_completion=False)


@app.command()
@with_training_options
def composer(
    songs: Annotated[
        Path, typer.Argument(help="A corpus from `cantilena corpus build`, or a folder of songs.")
    ],
    output: Output,
    training: TrainingOptions,
    start: Annotated[
        str | None,
        typer.Option("--from", help="Adapt a model: `composer`, the shipped one, or a folder."),
    ] = None,
    force: Force = False,
) -> None:
    """Train the composer, or adapt it to your own songs."""
    with needs("train"):
        from cantilena.composer.model import folder_of
        from cantilena.training.composer.train import train

    prepare_folder(output, force)
    train(songs, output, training, folder_of(start) if start else None)
