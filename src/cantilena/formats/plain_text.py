"""Users' text for LRC and ChordPro files, whose readers agree on no way to escape a sign."""

import re

_FULL_WIDTH = str.maketrans("[]{}<>\\", "［］｛｝＜＞＼")


def inert(text: str) -> str:
    """Text on one line, with full-width twins for the signs that would open a tag or comment."""
    shown = "".join(filter(str.isprintable, " ".join(text.split())))
    return re.sub("^#", "＃", shown.translate(_FULL_WIDTH))
