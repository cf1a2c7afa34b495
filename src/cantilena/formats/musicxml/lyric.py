"""One `<lyric>` element: a syllable as it is printed under a note."""

import re
from typing import NamedTuple

from cantilena.formats.musicxml.document import Element

ELISION = "‿"
_VERSE_NUMBER = re.compile(r"^\(?\d{1,2}(?:[.,&\s-]+\d)*(?:[.)．、]+(?!\d)|\s(?=\s*[A-Z]))\s*")
_HYPHENS = "-‐‑–"


class Lyric(NamedTuple):
    text: str
    """Empty for a hummed note."""
    word_goes_on: bool = False
    word_began: bool = False
    ends_line: bool = False
    ends_section: bool = False


def read(element: Element, tidy: bool) -> Lyric | None:
    """The syllable, or None for a mere extender. `tidy` removes what typists add to the text."""
    texts, joins, tags = [], [], set()
    for child in element:
        if child.tag == "text":
            texts.append(child.text or "")
        elif child.tag == "syllabic":
            joins.append((child.text or "").strip())
        else:
            tags.add(child.tag)
    text = (" " if "elision" in tags else "").join(texts).strip()
    goes_on = bool(joins) and joins[-1] in ("begin", "middle")
    began = bool(joins) and joins[0] in ("middle", "end")
    if not text.isalpha():
        if tidy:
            text = _VERSE_NUMBER.sub("", text).strip("_~ \u00a0")
            goes_on |= text.endswith(tuple(_HYPHENS)) and not text.endswith("--")
            began |= text.startswith(tuple(_HYPHENS))
            pieces = (piece.strip(_HYPHENS + "_") for piece in text.split())
            text = " ".join(p for p in pieces if p == "&" or any(map(str.isalnum, p)))
        text = ELISION.join(text.split())
    if not text and "humming" not in tags:
        return None
    ends_section = "end-paragraph" in tags
    return Lyric(text, goes_on, began, ends_section or "end-line" in tags, ends_section)
