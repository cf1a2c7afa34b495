"""A song as a notebook shows it."""

from html import escape

from cantilena.render.score import asset, captions, engrave
from cantilena.song import Song


def score_html(song: Song) -> str:
    """The title and the lead sheet, without scripts. A lyric with no tune yet is just its text."""
    title = f"<h3>{escape(song.title)}</h3>" if song.title else ""
    if not song.notes:
        return f"{title}<pre>{escape(song.lyrics)}</pre>"
    return (
        f'<div style="max-width:56em"><style>{asset("score.css")}</style>'
        f"{title}{captions.facts_html(song, None)}{engrave(song).html()}</div>"
    )
