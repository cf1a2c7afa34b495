"""`cantilena convert`."""

import typer

import cantilena
from cantilena.cli import options
from cantilena.cli.output import Destination, writes_songs
from cantilena.errors import located

app = typer.Typer(add_completion=False)


@app.command()
@writes_songs
def convert(
    song: options.SongFile,
    to: Destination,
    key: options.Key = None,
    range: options.Range = None,
    tempo: options.Tempo = None,
    encoding: options.Encoding = None,
    track: options.Track = None,
) -> None:
    """Write a song in another format, key, range or tempo."""
    to.check()
    loaded = cantilena.load(song, encoding=encoding, track=track)
    with located(song):
        converted = cantilena.convert(loaded, key=key, range=range, tempo=tempo)
    to.write([converted], song)
