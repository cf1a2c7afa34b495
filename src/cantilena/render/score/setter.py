"""Turning verovio's pages into strips, with our own words and chords set where it placed them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml import etree

from cantilena.formats.musicxml.document import Element
from cantilena.render.score.captions import bar_number, captioned
from cantilena.render.score.drawing import Strip, moved, timed
from cantilena.render.score.passage import Passage
from cantilena.render.score.words import Word

_FINE = 10
"""Verovio's units in one of ours."""
_HEAD_MIDDLE = 20
"""From where verovio starts a syllable to the middle of its note."""
_SHAPES = ("use", "path", "polygon", "polyline", "rect", "ellipse")


class Setter:
    """Takes the pages in order. Its strips are small, and know when their notes sound."""

    def __init__(self, passage: Passage, words: dict[str, Word], indent: int) -> None:
        self.glyphs: dict[str, str] = {}
        self._passage, self._words, self._indent = passage, words, indent
        self._symbols = iter(passage.symbols)
        self._next_bar = 0

    def strips(self, page: Element) -> Iterator[Strip]:
        for glyph in page.iterfind("defs/g"):
            glyph.set("id", name := _glyph_name(glyph.get("id", "")))
            self.glyphs.setdefault(name, etree.tostring(glyph, encoding="unicode"))
        return map(self._strip, page.iterfind("svg/g/g[@class='system']"))

    def _strip(self, system: Element) -> Strip:
        measures = system.iterfind("g[@class='measure']")
        lines = [_numbers(m.findall("g[@class='staff']/path")[0].get("d", "")) for m in measures]
        bars = range(self._next_bar, self._next_bar + len(lines))
        self._next_bar = bars.stop
        staff_top, heights = lines[0][1] / _FINE, list(_heights(system))
        top, bottom = min(staff_top - 22, *heights) - 42, max(heights) + 30
        _shorten_extenders(system)
        words = "".join(self._text(system))
        music = moved(f'<g stroke="currentColor">{self._shapes(system)}</g>', 0, 0, 1 / _FINE)
        number = bar_number(self._passage, bars.start, staff_top - 36)
        strip = Strip(bottom - top, moved(music + words + number, self._indent, -top))
        edges = [x / _FINE + self._indent for x in (*(line[0] for line in lines), lines[-1][2])]
        return captioned(self._passage, bars, edges, strip)

    def _text(self, content: Element) -> Iterator[str]:
        for group in content.iter("g"):
            if group.get("class") == "harm":
                yield next(self._symbols).starting(*_place(group.findall("text")[0]))
            elif word := self._words.get(group.get("id", "")):
                x, y = _place(group.findall("g/g/text")[-1])
                yield word.centred(x + _HEAD_MIDDLE, y) if word.chinese else word.starting(x, y)

    def _shapes(self, group: Element) -> str:
        """A group's shapes without their nesting, and its straight lines as a path for each pen."""
        shapes: list[str] = []
        lines: dict[str, list[str]] = defaultdict(list)
        waiting = list(group)
        for element in waiting:
            kind = element.get("class", "")
            if element.tag == "g" and kind == "note":
                shapes.append(self._note(element))
            elif element.tag == "g" and "placeholder" not in kind:
                waiting += element
            elif element.tag == "path" and element.keys() == ["d", "stroke-width"]:
                lines[element.get("stroke-width", "")].append(element.get("d", ""))
            elif element.tag in _SHAPES:
                if element.tag == "use":
                    element.set("href", _glyph_name(element.get("href", "")))
                shapes.append(etree.tostring(element, encoding="unicode", with_tail=False))
        paths = (f'<path d="{"".join(ds)}" stroke-width="{pen}"/>' for pen, ds in lines.items())
        return re.sub(' xmlns:\\w+="[^"]*"', "", "".join([*paths, *shapes]))

    def _note(self, group: Element) -> str:
        name = group.get("id", "")
        second = name[0] != self._passage.staves[0].prefix
        note = self._passage.staves[second].notes[int(name[1:].partition("-")[0])]
        return timed("second" if second else "note", note.start, note.end, [self._shapes(group)])


def _heights(system: Element) -> Iterator[float]:
    """The y of every line's ends, glyph and word. A glyph reaches a little beyond its own."""
    for element in system.iter("path", "use", "text"):
        if element.tag == "path":
            yield from (y / _FINE for y in _numbers(element.get("d", ""))[1::2])
        elif element.tag == "use":
            clef = element.getparent().get("class") == "clef"  # type: ignore[union-attr]
            yield _numbers(element.get("transform", ""))[1] / _FINE + 45 * clef
        elif "x" in element.attrib:  # its bar numbers have none, and are not used
            yield _place(element)[1]


def _shorten_extenders(system: Element) -> None:
    """Verovio runs the line of a held syllable to its last note, even into the next word."""
    starts = [_place(text) for text in system.iterfind(".//g[@class='syl']/text")]
    for line in system.iterfind(".//g[@class='syl']/rect"):
        x, y = _place(line)
        rooms = [_FINE * (left - x - 10) for left, base in starts if left > x and abs(base - y) < 5]
        line.set("width", f"{max(min([float(line.attrib['width']), *rooms]), 0):.0f}")


def _glyph_name(name: str) -> str:
    """Without the random suffix that verovio gives it."""
    return name.partition("-")[0]


def _numbers(attribute: str) -> list[int]:
    return [int(number) for number in re.findall(r"-?\d+", attribute)]


def _place(element: Element) -> tuple[float, float]:
    return float(element.attrib["x"]) / _FINE, float(element.attrib["y"]) / _FINE
