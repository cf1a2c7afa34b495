"""The lead sheet. Verovio engraves our MusicXML and places the text, which is then set here."""

import re
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files

import verovio
from lxml import etree

from cantilena.formats.musicxml import writer
from cantilena.formats.musicxml.document import Element
from cantilena.render.score.captions import bar_number, captioned
from cantilena.render.score.drawing import Score, Strip, moved, timed
from cantilena.render.score.fonts import width_of
from cantilena.render.score.passage import Passage
from cantilena.render.score.words import LYRIC_SIZE, Word
from cantilena.song import QUARTER

# Each of verovio's pages has a fixed cost, so they hold many systems and are cut up afterwards.
_OPTIONS = {
    "breaks": "smart", "breaksSmartSb": 0, "minLastJustification": 0, "pageHeight": 10_000,
    "header": "none", "footer": "none", "pageMarginRight": 0, "spacingStaff": 4,
    "spacingLinear": 0.17, "lyricSize": LYRIC_SIZE / 9, "lyricWordSpace": 2.0,
    "lyricTopMinMargin": 3.0, "lyricNoStartHyphen": True, "lyricLineThickness": 0.18,
    "harmDist": 2.0, "bottomMarginHarm": 1.5, "leftMarginNote": 1.2, "rightMarginBarLine": 0.8,
    "defaultBottomMargin": 1.6, "smuflTextFont": "none", "svgFormatRaw": True,
    "svgRemoveXlink": True, "inputFrom": "musicxml",
}  # fmt: skip
_FINE = 10
"""Verovio's units in one of ours."""
_HEAD_MIDDLE = 20
"""From where verovio starts a syllable to the middle of its note."""
_STAND_IN = "l"
_SHAPES = ("use", "path", "polygon", "polyline", "rect", "ellipse")


def draw(passage: Passage, width: float) -> Score:
    root = writer.score(passage.staves, passage.bars)
    etree.strip_elements(root, "direction", "sound", "print", "bookmark")
    if not passage.whole:
        _as_excerpt(root, passage)
    words = _words(passage)
    _make_room(root, passage, words)
    widths = [_bar_width(passage, index) for index in range(len(passage.bars))]
    signature = 130 + 20 * max(abs(change.key.fifths) for change in passage.song.keys)
    width = max(width, max(widths) + signature)
    measures = root.findall("part[1]/measure")
    for system in passage.systems(widths, width - signature)[1:]:
        measures[system.start].insert(0, etree.Element("print", {"new-system": "yes"}))
    indent = 20 * (len(passage.staves) > 1)  # for the bracket
    setter = _Setter(passage, words, indent)
    strips = [strip for page in _engraved(root, width, indent) for strip in setter.strips(page)]
    return Score(strips, width, f"<defs>{''.join(setter.glyphs.values())}</defs>")


def _as_excerpt(root: Element, passage: Passage) -> None:
    """Lines from the middle of a song neither restate its metre nor end it."""
    lines, song = passage.song.lines, passage.original
    if lines[-1].end < song.lines[-1].end:
        etree.strip_elements(root, "barline")
    changes = [change.start for change in song.meters]
    if lines[0].start > song.lines[0].start and passage.bars[0].start not in changes[1:]:
        for time in root.iterfind("part/measure[1]/attributes/time"):
            time.set("print-object", "no")


def _words(passage: Passage) -> dict[str, Word]:
    """The words, by the id of the note that each stands under."""
    return {
        f"{staff.prefix}{value.note}": word
        for staff, bars in zip(passage.staves, passage.values, strict=True)
        for values in bars
        for value in values
        if (word := passage.word(staff, value))
    }


def _make_room(root: Element, passage: Passage, words: dict[str, Word]) -> None:
    """Verovio can only measure plain Times, so it is given Times of the right width to place."""

    def stand_in(width: float) -> str:
        return _STAND_IN * max(round(width / width_of(_STAND_IN, LYRIC_SIZE)), 1)

    following = dict(zip(words, list(words.values())[1:], strict=False))
    for note in root.iter("note"):
        name = note.get("id", "")
        for element in note.iterfind("lyric/text"):
            word = words[name]
            if word.chinese:
                element.text = stand_in(word.reach[1] + following.get(name, word).reach[0])
            elif not word.syllable.text.isascii() or "_" in word.syllable.text:
                element.text = stand_in(word.width)
    for lyric in root.xpath("//lyric[humming]"):  # type: ignore[union-attr]
        lyric.getparent().remove(lyric)  # type: ignore[union-attr]
    for symbol, harmony in zip(passage.symbols, root.iter("harmony"), strict=True):
        etree.strip_elements(harmony, "root-alter", "bass", "degree")
        kind = harmony[1]
        kind.text = "other"
        kind.set("text", stand_in(symbol.width - LYRIC_SIZE / 4))  # it adds the root


def _bar_width(passage: Passage, index: int) -> float:
    """About how much room a bar needs to be read with ease."""
    bar = passage.bars[index]
    needs = [sum(symbol.width + 30 for symbol in passage.symbols_in(bar.start, bar.end))]
    for staff, bars in zip(passage.staves, passage.values, strict=True):
        needs.append(0)
        for value in bars[index]:
            word = passage.word(staff, value)
            spacing = max(56 * ((value.end - value.start) / QUARTER) ** 0.6, 40)
            needs[-1] += max(spacing, word.width + 24 if word else 0)
    return max(needs) + 25


def _engraved(root: Element, width: float, indent: int) -> Iterator[Element]:
    """One SVG picture for each page."""
    verovio.enableLog(verovio.LOG_OFF)
    # The default place of verovio's fonts is known only to the thread that imported it.
    toolkit = verovio.toolkit(False)
    toolkit.setResourcePath(str(files("verovio") / "data"))
    toolkit.setOptions(_OPTIONS | {"pageWidth": round(width), "pageMarginLeft": indent})
    toolkit.loadData(etree.tostring(root, encoding="unicode"))
    for number in range(1, toolkit.getPageCount() + 1):
        picture = toolkit.renderToSVG(number)
        yield etree.fromstring(picture.replace(' xmlns="http://www.w3.org/2000/svg"', "").encode())


class _Setter:
    """Turns verovio's pictures, in order, into small strips that know when their notes sound."""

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
