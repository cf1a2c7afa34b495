"""`cantilena train lyricist`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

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
def lyricist(
    corpus: Annotated[Path, typer.Argument(help="A folder from `cantilena corpus build`.")],
    output: Output,
    training: TrainingOptions,
    language: Annotated[Literal["en", "zh"], typer.Option(help="Whose lyrics to learn.")] = "en",
    teacher: Annotated[
        str | None, typer.Option(help="The pretrained model that gives the word vectors.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="The sentence encoder that finds words near in meaning.")
    ] = None,
    force: Force = False,
) -> None:
    """Train the small model that writes words. Downloads two pretrained models to start from."""
    with needs("train,pretrained"):
        from cantilena.training.lyricist.train import RECIPES, train
    usual = RECIPES[language]
    recipe = replace(usual, teacher=teacher or usual.teacher, encoder=encoder or usual.encoder)
    prepare_folder(output, force)
    train(corpus, output, language, recipe, training)
