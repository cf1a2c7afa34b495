"""`cantilena evaluate icomposer`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from cantilena.errors import CantilenaError
from cantilena.extras import needs
from cantilena.files import check_writable, write_bytes

app = typer.Typer(add_completion=False)


@app.command()
def icomposer(
    corpus: Annotated[Path, typer.Argument(help="A corpus that includes the icomposer source.")],
    model: Annotated[str, typer.Option(help="Or a folder from `train icomposer`.")] = "icomposer",
    seed: Annotated[int, typer.Option(min=0, help="For the sampled rows.")] = 0,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .png file for the charts.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace that file.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
) -> None:
    """iComposer on held-out songs: loss and accuracy, word variety by epoch, and pitches."""
    if output:
        if output.suffix.lower() != ".png":
            raise CantilenaError(f"{output}: the chart is a PNG picture; end its name with .png")
        check_writable(output, force)
    with needs("research"):
        from cantilena.experiments import icomposer as experiment

        found = experiment.report(corpus, model, seed)
        if output:
            write_bytes(output, experiment.chart(found))
    typer.echo(
        json.dumps(asdict(found), indent=1, ensure_ascii=False)
        if as_json
        else experiment.tables(found)
    )
