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
    corpus: Annotated[Path, typer.Argument(help="A corpus from `cantilena corpus build`.")],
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
        from cantilena.composer.model import SHIPPED
        from cantilena.training.composer.train import train

    prepare_folder(output, force)
    train(
        corpus, output, training, SHIPPED if start == "composer" else Path(start) if start else None
    )
