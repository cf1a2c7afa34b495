"""Typefaces, and how wide text is in them. Everything is measured as Times, as verovio does."""

import unicodedata
from functools import cache
from importlib.resources import files

from lxml import etree

LATIN = "'Times New Roman','Liberation Serif',Times,FreeSerif,'Libertinus Serif',serif"
CHINESE = "'Noto Serif CJK SC','Noto Serif SC','Songti SC',SimSun,serif"
_UNKNOWN_EMS = 0.7
_BOLDER = 1.08


def width_of(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_ems(character, bold) for character in text)


@cache
def _ems(character: str, bold: bool) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if unicodedata.combining(character):
        return 0.0
    plain = _advances().get(unicodedata.normalize("NFD", character)[0], _UNKNOWN_EMS)
    return plain * (_BOLDER if bold else 1)


@cache
def _advances() -> dict[str, float]:
    root = etree.fromstring(files("verovio").joinpath("data/text/Times.xml").read_bytes())
    em = float(root.attrib["units-per-em"])
    return {
        bytes.fromhex(glyph.get("c", "")).decode(): float(glyph.attrib["h-a-x"]) / em
        for glyph in root.iterfind("g[@h-a-x]")
    }
