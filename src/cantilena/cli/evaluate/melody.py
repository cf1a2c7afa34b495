"""`cantilena evaluate melody`."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import cantilena
from cantilena.cli import options
from cantilena.cli.options import option
from cantilena.extras import needs

app = typer.Typer(add_completion=False)


@app.command()
def melody(
    corpus: Annotated[Path, typer.Argument(help="A corpus from `cantilena corpus build`.")],
    model: Annotated[
        list[str] | None, option("A model to measure. Repeats; composer by default.")
    ] = None,
    language: Annotated[Literal["en", "zh"], typer.Option(help="Of the lyrics.")] = "en",
    style: Annotated[str, typer.Option(help="Of the melodies.")] = "pop",
    range: options.Range = None,
    half: Annotated[
        Literal["tuning", "final", "all"], typer.Option(help="Which held-out songs to use.")
    ] = "final",
    originality: Annotated[
        bool, option("Also look for copied runs.", None, "--originality")
    ] = False,
    styles: Annotated[
        bool, option("Also see if a classifier tells the styles apart.", None, "--styles")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, max=10**6)] = 0,
    as_json: Annotated[bool, option("Print JSON instead of a table.", None, "--json")] = False,
) -> None:
    """Set held-out lyrics, and compare the melodies with their human settings."""
    with needs("research"):
        import sklearn  # noqa: F401

        from cantilena.experiments import melody as experiment

    models: dict[str, Any] = {
        name: partial(cantilena.compose, model=name, style=style, range=range)
        for name in model or ["composer"]
    }
    columns = experiment.report(corpus, models, language, half, seed)
    for name, compose in models.items():
        if originality:
            columns[name]["originality"] = experiment.originality(corpus, compose, half, seed)
        if styles:
            columns[name]["styles"] = experiment.styles_told_apart(corpus, compose, half, seed)
    typer.echo(json.dumps(columns, indent=1) if as_json else _table(columns))


def _table(columns: dict[str, Any]) -> str:
    """Markdown, with each cell a median between its quartiles."""

    def cell(values: list[float] | None) -> str:
        digits = 0 if values and values[2] > 7 else 2
        return "{:.{d}f} **{:.{d}f}** {:.{d}f}".format(*values, d=digits) if values else ""

    def likeness(found: dict[str, Any] | None) -> str:
        return (
            "**{:.2f}** ({:.2f} to {:.2f})".format(found["auc"], *found["interval"])
            if found
            else ""
        )

    names = dict.fromkeys(name for column in columns.values() for name in column["figures"])
    rows = [["Figure", *columns], ["---"] * (len(columns) + 1)]
    rows += [[name, *(cell(c["figures"].get(name)) for c in columns.values())] for name in names]
    if any("likeness" in column for column in columns.values()):
        rows.append(["likeness", *(likeness(c.get("likeness")) for c in columns.values())])
    rows.append(["songs", *(str(column["songs"]) for column in columns.values())])
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    for name, column in columns.items():
        if "likeness" in column:
            lines += ["", f"What gives {name} away (human mean, model mean):"]
            lines += [f"  {f}: {a:.3f}, {b:.3f}" for f, a, b in column["likeness"]["tells"]]
        lines += [
            f"{name}, {f}: {cell(values)}" for f, values in column.get("originality", {}).items()
        ]
        lines += [f"{name}, {s} recognised: {v:.0%}" for s, v in column.get("styles", {}).items()]
    return "\n".join(lines)
