"""Making pasted text plain: one kind of line end, space and apostrophe, and no emoji."""

import re
import unicodedata
from functools import lru_cache

from cantilena.errors import CantilenaError

MAX_CHARACTERS = 1_000_000
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
# Lyric sites put a Cyrillic e into English words, to trace copies.
_WATERMARK = re.compile("(?<=[A-Za-z'])\u0435|\u0435(?=[A-Za-z])")
_UNUSUAL = re.compile("[^ -~\t\n]")
_PLAIN = {
    **dict.fromkeys("’‘‛´`ʼ′", "'"),
    **dict.fromkeys("‐‑", "-"),
    **{char: char for char in "，！？：；（）〇々♯♭°△©"},
    "“": '"',
    "”": '"',
    "【": "[",
    "】": "]",
    "〔": "[",
    "〕": "]",
}


def cleaned(text: str) -> list[str]:
    """The lines of the text. Spaces stay put, since chords may be lined up above the words."""
    if len(text) > MAX_CHARACTERS:
        raise CantilenaError(
            f"the text has over {MAX_CHARACTERS:,} characters; split it into songs"
        )
    if _BINARY.search(text):
        raise CantilenaError("this is binary data, not text; save the words as a plain text file")
    if text.startswith("{\\rtf"):
        raise CantilenaError("this is rich text (RTF); save the words as a plain text file")
    text = unicodedata.normalize("NFC", "\n".join(text.replace("`", "'").splitlines()))
    text = _COLOUR_CODE.sub("", text)
    text = _WATERMARK.sub("e", text)
    text = _UNUSUAL.sub(lambda found: _plain(found[0]), text)
    return re.sub("(.)々", r"\1\1", text).expandtabs().split("\n")


@lru_cache(maxsize=2**14)
def _plain(char: str) -> str:
    if char in _PLAIN:
        return _PLAIN[char]
    category = unicodedata.category(char)
    if category[0] == "M" or category in ("Cf", "Lm"):
        return ""
    radical = "\u2e80" <= char <= "\u2fdf"
    if category[0] in "CZ" or (category in ("So", "Sk", "No") and not radical) or char == "ℹ":
        return " "
    if category == "Nd":
        return str(unicodedata.digit(char))
    return char if char == "…" else unicodedata.normalize("NFKC", char)
