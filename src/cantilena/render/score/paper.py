"""A score under its title, on A4 pages or on one sheet as long as it takes."""

import re
from collections.abc import Sequence
from html import escape

from cantilena.formats.musicxml.document import printable
from cantilena.render.score import NARROW, WIDE, captions, engrave
from cantilena.render.score.drawing import Score, Strip, box, moved, text
from cantilena.render.score.fonts import width_of
from cantilena.song import Song

WIDTH, HEIGHT = 2100, 2970
_MARGIN = (WIDTH - WIDE) // 2
_BOTTOM = HEIGHT - _MARGIN - 30
_TITLE_SIZE = 84
_GAP, _WIDEST_GAP = 22, 70
_GUTTER = 70
_SMALLEST_CHART = 0.55
"""Words of six points: a chart that would need smaller ones takes more pages."""


def pages(song: Song, notation: str | None, pinyin: bool) -> list[str]:
    """The SVG of each page."""
    heading = _heading(song, notation)
    if notation == "chart":
        score, bodies = _chart(song, pinyin, heading.height)
    else:
        score = engrave(song, notation, pinyin=pinyin)
        bodies = _flowed(score, heading.height)
    bodies[0] += moved(heading.body, _MARGIN, _MARGIN)
    if len(bodies) > 1:
        name = _title_lines(song.title, 28)[:1]
        for index in range(len(bodies)):
            footer = " · ".join([*name, f"{index + 1} / {len(bodies)}"])
            bodies[index] += text(footer, WIDTH / 2, HEIGHT - 100, 28, "middle")
    return [_svg(song, score, body, HEIGHT) for body in bodies]


def scroll(song: Song, notation: str | None, pinyin: bool) -> tuple[str, float]:
    """The SVG of the whole score without page breaks, and its height."""
    if notation == "chart" and len(chart := pages(song, notation, pinyin)) == 1:
        return chart[0], HEIGHT
    score, heading = engrave(song, notation, pinyin=pinyin), _heading(song, notation)
    scale, gap = WIDE / score.width, _GAP * (notation != "chart")
    top = _MARGIN + heading.height
    body = moved(heading.body, _MARGIN, _MARGIN)
    body += moved(_stacked(score.strips, gap), _MARGIN, top, scale)
    height = top + scale * _height(score.strips, gap) + _MARGIN
    return _svg(song, score, body, height), height


def _flowed(score: Score, heading: float) -> list[str]:
    """Pages of systems, drawn up to a tenth smaller where that saves a page turn."""

    def columns(scale: float) -> list[list[Strip]]:
        return _columns(score.strips, (_BOTTOM - _MARGIN) / scale, heading / scale, 1, _GAP)

    full = WIDE / score.width
    scale = min((full, full * 0.95, full * 0.9), key=lambda scale: len(columns(scale)))
    bodies = []
    for index, strips in enumerate(columns(scale)):
        top = _MARGIN + heading * (index == 0)
        spare = ((_BOTTOM - top) / scale - _height(strips, 0)) / len(strips)
        left = (WIDTH - scale * score.width) / 2
        bodies.append(moved(_stacked(strips, min(spare, _WIDEST_GAP)), left, top, scale))
    return bodies


def _chart(song: Song, pinyin: bool, heading: float) -> tuple[Score, list[str]]:
    """The largest setting, in one column or two, that fits one page."""
    for scale, count in ((1.2, 1), (1, 1), (1, 2), (0.85, 2), (0.7, 2), (_SMALLEST_CHART, 3)):
        width = (WIDE - _GUTTER * (count - 1)) / count
        score = engrave(song, "chart", width=max(round(width / scale), NARROW - 30), pinyin=pinyin)
        scale = width / score.width
        columns = _columns(score.strips, (_BOTTOM - _MARGIN) / scale, heading / scale, count, 0)
        if len(columns) <= count:
            break
    bodies = [""] * -(-len(columns) // count)
    for index, strips in enumerate(columns):
        page, place = divmod(index, count)
        left, top = _MARGIN + place * (width + _GUTTER), _MARGIN + heading * (page == 0)
        bodies[page] += moved(_stacked(strips, 0), left, top, scale)
    return score, bodies


def _columns(
    strips: Sequence[Strip], room: float, heading: float, titled: int, gap: float
) -> list[list[Strip]]:
    """Strips in columns, of which the first `titled` lie under the heading."""
    columns: list[list[Strip]] = [[]]
    for strip in strips:
        column = columns[-1]
        if column and _height([*column, strip], gap) > room - heading * (len(columns) <= titled):
            # A chart's section is not parted from its name.
            stranded = not gap and len(column) > 1 and column[-1].opens_section
            columns.append([column.pop()] if stranded and not strip.opens_section else [])
        columns[-1].append(strip)
    return columns


def _height(strips: Sequence[Strip], gap: float) -> float:
    return sum(strip.height + gap for strip in strips)


def _stacked(strips: Sequence[Strip], gap: float) -> str:
    shapes, y = [], 0.0
    for strip in strips:
        shapes.append(moved(strip.body, 0, y))
        y += strip.height + gap
    return "\n".join(shapes)


def _heading(song: Song, notation: str | None) -> Strip:
    size = _TITLE_SIZE if width_of(song.title, _TITLE_SIZE, bold=True) <= WIDE else 56
    lines = _title_lines(song.title, size)
    body = "".join(
        text(line, WIDE / 2, 1.2 * size * number - 20, size, "middle", bold=True)
        for number, line in enumerate(lines, 1)
    )
    top = 1.2 * size * len(lines) + 10
    return Strip(top + captions.ROW + 20, body + moved(captions.facts(song, notation)[0], 0, top))


def _title_lines(title: str, size: float) -> list[str]:
    """A title wrapped to the page, and cut short after three lines."""
    lines = [""]
    for piece in re.findall(r"[!-~]{1,30} ?|.", " ".join(title.split())):
        if width_of(lines[-1] + piece.rstrip(), size, bold=True) > WIDE:
            if len(lines) == 3:
                return [*lines[:2], lines[2][:-2] + "…"]
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines if line]


def _svg(song: Song, score: Score, body: str, height: float) -> str:
    paper = box(0, 0, WIDTH, height, 'fill="white"')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH / 10:g}mm" '
        f'height="{height / 10:.1f}mm" viewBox="0 0 {WIDTH} {height:.0f}" color="black">'
        f"<title>{escape(printable(song.title))}</title>{score.glyphs}{paper}"
        f"{score.inked(body)}</svg>\n"
    )
