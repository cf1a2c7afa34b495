"""`cantilena evaluate voice`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

import cantilena
from cantilena.cli.options import option, read_text
from cantilena.extras import needs

app = typer.Typer(add_completion=False)


@app.command()
def voice(
    lyrics: Annotated[
        Path | None, typer.Argument(help="Lines of your own, in place of the 20 built in.")
    ] = None,
    voice: Annotated[
        Literal["guide", "natural", "natural-male"], typer.Option(help="Who sings.")
    ] = "guide",
    language: Annotated[Literal["en", "zh"], typer.Option(help="Of the lines.")] = "en",
    half: Annotated[
        Literal["tuning", "final"], typer.Option(help="Which built-in lines to use.")
    ] = "final",
    accompanied: Annotated[
        bool, option("Recognise the words over the band.", None, "--accompanied")
    ] = False,
    by_line: Annotated[
        bool, option("Recognise each line by itself: harder, and slower.", None, "--by-line")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, max=10**6, help="Of the melodies.")] = 0,
    as_json: Annotated[bool, option("Print JSON instead of a table.", None, "--json")] = False,
) -> None:
    """Sing new lines, and measure the words (by whisper-small), pitch, timing and mix."""
    with needs("research,pretrained"):
        from cantilena.experiments.voice import report as experiment
        from cantilena.experiments.voice.lines import lines_for
    from rich.console import Console
    from rich.progress import track

    from cantilena.text import parse_lyrics

    lines = lines_for(language, half)
    if lyrics:
        lines = parse_lyrics(read_text(lyrics, None), language=language).lyrics.splitlines()
    songs = experiment.songs_for(lines, language, cantilena.compose, seed)
    progress = track(songs, "Listening", console=Console(stderr=True), transient=True)
    report = experiment.measure(progress, language, voice, accompanied, by_line)
    if as_json:
        typer.echo(json.dumps(asdict(report), indent=1, ensure_ascii=False))
        return
    for words, heard in report.heard:
        typer.echo(f"sung:  {words}\nheard: {heard}")
    typer.echo(f"\n| Figure | {voice}, {language} |\n| --- | --- |")
    for name, value in report.figures.items():
        typer.echo(f"| {name} | {value:g} |")
