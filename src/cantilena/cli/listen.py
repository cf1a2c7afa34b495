"""`cantilena listen build|serve|report`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from cantilena import files
from cantilena.cli import serving
from cantilena.cli.options import option, read_text
from cantilena.errors import CantilenaError
from cantilena.extras import needs

app = typer.Typer(add_completion=False, no_args_is_help=True, help="Run a blind listening test.")
Test = Annotated[Path, typer.Argument(help="The test's file, such as test.sqlite.")]
_SOURCES = "Sources"
_REPORTS = (".csv", ".png", ".svg", ".pdf")


@app.command()
def build(
    test: Test,
    preset: Annotated[str, typer.Option(help="Whose test: lstm-gan or icomposer.")] = "lstm-gan",
    human: Annotated[
        Path | None, option("Human songs: a folder, or a corpus for its test songs.", _SOURCES)
    ] = None,
    source: Annotated[
        list[str] | None, option("Only this source of the corpus. Repeats.", _SOURCES)
    ] = None,
    lyrics: Annotated[
        list[Path] | None, option("Without --human, one group's words. Repeats.", _SOURCES)
    ] = None,
    songs: Annotated[
        list[Path] | None, option("A folder of songs, named after it. Repeats.", _SOURCES)
    ] = None,
    model: Annotated[
        list[str] | None, option("A model that writes tunes, or none. Repeats.", _SOURCES)
    ] = None,
    lyricist: Annotated[
        list[str] | None, option("A model that writes words, or none. Repeats.", _SOURCES)
    ] = None,
    groups: Annotated[int | None, option("How many lyrics or tunes.", min=1, max=200)] = None,
    seconds: Annotated[float | None, option("About how long a clip is.", min=3, max=120)] = None,
    language: Annotated[Literal["en", "zh"] | None, option("The songs' language.")] = None,
    voice: Annotated[str | None, option("guide, natural or natural-male.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Picks the songs and the takes.")] = 0,
) -> None:
    """Choose the songs and sing the clips. Whatever is left out follows the preset."""
    from rich.console import Console
    from rich.progress import track

    from cantilena.studio.listening import building
    from cantilena.studio.listening.presets import preset_named

    if human and lyrics:
        raise CantilenaError("the words come from --human or from --lyrics; leave one out")
    plan = preset_named(preset)
    if model or lyricist:
        composers, lyricists = (tuple(m for m in g or () if m != "none") for g in (model, lyricist))
        plan = replace(plan, composers=composers, lyricists=lyricists)
    plan = replace(
        plan,
        groups=groups or len(lyrics or ()) or plan.groups,
        seconds=seconds or plan.seconds,
        language=language or plan.language,
    )
    if plan.lyricists and all(question.name != "lyrics" for question in plan.design.questions):
        raise CantilenaError(f"{preset} asks nothing about words; use --preset icomposer")
    console = Console(stderr=True)
    entries = building.build(
        test,
        plan,
        human=human,
        sources=source or (),
        folders=songs or (),
        lyrics=[read_text(path, None) for path in lyrics or ()],
        voice=voice,
        seed=seed,
        progress=lambda entries: track(entries, "Singing", console=console, transient=True),
    )
    sources = ", ".join(dict.fromkeys(entry.source for entry in entries))
    print(f"{len(entries)} clips in {plan.groups} groups, from {sources}, in {test}")


@app.command()
def serve(
    test: Test,
    port: serving.Port = 8766,
    host: serving.Host = "127.0.0.1",
    token: serving.Token = None,
    browser: serving.Browser = True,
) -> None:
    """Play the clips to each listener in a new order, and store their ratings."""
    from cantilena.studio.listening.app import create_app

    serving.run("The test", lambda access: create_app(test, access), host, port, token, browser)


@app.command()
def report(
    test: Test,
    output: Annotated[
        list[Path] | None,
        option(
            "The raw ratings as .csv, or a chart as .png, .svg or .pdf.", None, "--output", "-o"
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
) -> None:
    """Print each source's mean ratings, with 95% confidence intervals."""
    from cantilena.studio.listening.store import ListeningTest

    for path in output or ():
        if path.suffix.lower() not in _REPORTS:
            raise CantilenaError(f"{path}: the file name must end in one of {' '.join(_REPORTS)}")
        files.check_writable(path, force)
    stored = ListeningTest(test)
    ratings = stored.ratings()
    with needs("research"):
        from cantilena.studio.listening.chart import chart
        from cantilena.studio.listening.report import as_csv, table

    for path in output or ():
        suffix = path.suffix.lower()
        data = as_csv(ratings) if suffix == ".csv" else chart(ratings, stored.design, suffix)
        files.write_bytes(path, data)
    print(table(ratings, stored.design))
