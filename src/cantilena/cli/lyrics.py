"""`cantilena lyrics`."""

from pathlib import Path
from typing import Annotated

import typer

import cantilena
from cantilena.cli import options
from cantilena.cli.options import option
from cantilena.cli.output import Destination, writes_songs
from cantilena.errors import located

app = typer.Typer(add_completion=False)


@app.command()
@writes_songs
def lyrics(
    melody: options.SongFile,
    to: Destination,
    about: options.About = None,
    rhyme: Annotated[str | None, option("A scheme such as ABAB.", "Words")] = None,
    draft: Annotated[
        Path | None, option("A text file of words to keep, with _ gaps.", "Words")
    ] = None,
    language: options.Language = None,
    model: Annotated[
        str,
        option(
            "lyricist; pretrained, which is downloaded and slower; icomposer; a folder; or a"
            " language model on Hugging Face, as OWNER/NAME.",
            "Words",
        ),
    ] = "lyricist",
    seed: options.Seed = None,
    takes: options.Takes = None,
    encoding: options.Encoding = None,
    track: options.Track = None,
) -> None:
    """Write words for your tune."""
    to.check(takes)
    song = cantilena.load(melody, encoding=encoding, track=track)
    text = None if draft is None else options.read_text(draft, encoding)
    with located(f"{melody} with {draft}" if draft else melody):
        songs = cantilena.write_lyrics(
            song,
            about=about,
            rhyme=rhyme,
            draft=text,
            language=language,
            model=model,
            seed=seed,
            takes=1 if takes is None else takes,
        )
    to.write(songs, melody, words=True)
