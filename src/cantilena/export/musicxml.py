"""A song as a MusicXML file, plain or zipped."""

from cantilena.export.options import WriteOptions
from cantilena.formats.musicxml import document, writer
from cantilena.song import Song


def write(song: Song, suffix: str, options: WriteOptions) -> bytes:
    score = writer.write(song, pinyin=options.pinyin)
    return document.zipped(score) if suffix == ".mxl" else score
