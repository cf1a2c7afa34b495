"""What a measure says besides its notes: repeat signs, jumps, tempo and section names."""

import re
from dataclasses import dataclass, field, fields
from typing import get_args

from cantilena.formats.musicxml.document import Element
from cantilena.song import Role

MAX_REPEATS = 16
_QUARTERS = {"whole": 4, "half": 2, "quarter": 1, "eighth": 0.5, "16th": 0.25}
_SECTION_WORDS = re.compile(
    r"(?i)\W*((?:intro|verse|pre-?chorus|chorus|refrain|bridge|outro|主歌|副歌)(?: ?\d+)?)\W*"
)
# The jumps that a direction's words may ask for, in the order in which they are tried.
_JUMP_WORDS = {
    "da_capo": re.compile(r"(?i)\W*(?:d\.? ?c\b\.?|da capo)(?:\W*$|\s*al|\W*and)"),
    "dal_segno": re.compile(r"(?i)\W*(?:d\.? ?s\b\.?|dal segno)(?:\W*$|\s*al|\W*and)"),
    "to_coda": re.compile(r"(?i).{0,24}(?:to|al|da) ?coda\W*$"),
    "coda": re.compile(r"(?i)\W*coda\W*$"),
    "fine": re.compile(r"(?i)\W*fine?\W*$"),
}
_JUMP_SOUNDS = {
    "dacapo": "da_capo", "dalsegno": "dal_segno", "tocoda": "to_coda", "coda": "coda",
    "fine": "fine", "segno": "segno",
}  # fmt: skip


@dataclass(slots=True)
class Signs:
    opens_repeat: bool = False
    times: int = 0
    """How often the repeat that closes here is played; 0 if none does."""
    ending: tuple[int, ...] = ()
    """The numbers of the ending that starts here."""
    closes_ending: bool = False
    jumps: set[str] = field(default_factory=set)
    """Any of segno, coda, to_coda, fine, da_capo and dal_segno."""
    tempos: dict[int, float] = field(default_factory=dict)
    label: str = ""
    bookmark: str = ""
    """The role of the section that starts here, in Cantilena's own scores."""

    def read(self, element: Element, tick: int) -> None:
        """Take in a `<direction>`, `<sound>`, `<barline>` or `<bookmark>`."""
        for sign in element.iter():
            tag = sign.tag
            if tag == "repeat" and sign.get("direction") == "forward":
                self.opens_repeat = True
            elif tag == "repeat":
                self.times = min(max(int(sign.get("times") or 2), 1), MAX_REPEATS)
            elif tag == "ending" and sign.get("type") == "start":
                numbers = re.findall(r"\d+", f"{sign.get('number')} {sign.text or ''}")
                self.ending = tuple(sorted({min(int(n), MAX_REPEATS) for n in numbers})) or (0,)
            elif tag == "ending":
                self.closes_ending = True
            elif tag in ("segno", "coda"):
                self.jumps.add(str(tag))
            elif tag == "sound":
                self.jumps.update(v for k, v in _JUMP_SOUNDS.items() if sign.get(k, "no") != "no")
                self._tempo(tick, float(sign.get("tempo") or 0))
            elif tag == "metronome" and tick not in self.tempos:
                self._metronome(tick, sign)
            elif tag == "rehearsal":
                self.label = " ".join((sign.text or "").split())
            elif tag == "words":
                self.read_words(" ".join((sign.text or "").split())[:80])
            elif tag == "bookmark" and sign.get("name") in get_args(Role):
                self.bookmark = sign.get("name", "")

    def add(self, other: "Signs") -> None:
        """Fill in from another part what this one does not say."""
        for entry in fields(self):
            setattr(self, entry.name, getattr(self, entry.name) or getattr(other, entry.name))

    def read_words(self, text: str) -> None:
        """Take in a direction's words, if they name a section or a jump."""
        if section := _SECTION_WORDS.fullmatch(text):
            self.label = section[1]
        elif jump := next((name for name, words in _JUMP_WORDS.items() if words.match(text)), None):
            self.jumps.add(jump)

    def _metronome(self, tick: int, element: Element) -> None:
        if number := re.search(r"\d+(\.\d+)?", element.findtext("per-minute") or ""):
            beat = _QUARTERS.get(element.findtext("beat-unit") or "", 1)
            dotted = element.find("beat-unit-dot") is not None
            self._tempo(tick, float(number[0]) * beat * (1.5 if dotted else 1))

    def _tempo(self, tick: int, bpm: float) -> None:
        if 4 <= bpm <= 1000:
            self.tempos[tick] = bpm
