"""The two papers' listening tests. The questions are theirs, in our words."""

from dataclasses import dataclass
from typing import Literal

from cantilena.errors import CantilenaError
from cantilena.song import Language

Kind = Literal["melody", "lyrics"]
"""What differs between the clips of a group."""


@dataclass(frozen=True)
class Question:
    name: str
    en: str
    zh: str
    kinds: tuple[Kind, ...] = ("melody", "lyrics")
    """The groups that it is asked of."""


@dataclass(frozen=True)
class Design:
    """How a test is run. It is stored with the test, so that a later release cannot alter it."""

    questions: tuple[Question, ...]
    scale: int
    """Ratings run from 1 to this."""
    practice: bool
    """Every clip is rated twice, and the first round does not count."""
    grouped: bool
    """A group's clips come one after another."""


@dataclass(frozen=True)
class Preset:
    design: Design
    language: Language
    groups: int
    seconds: float
    composers: tuple[str, ...]
    lyricists: tuple[str, ...] = ()


_FIT = Question("fit", "How well do the melody and the words fit?", "旋律和歌词搭配得怎么样？")
PRESETS = {
    "lstm-gan": Preset(
        Design(
            (
                Question("melody", "How is the melody as a whole?", "整段旋律怎么样？"),
                Question("rhythm", "How is the rhythm?", "节奏怎么样？"),
                _FIT,
            ),
            scale=5,
            practice=True,
            grouped=False,
        ),
        language="en",
        groups=4,
        seconds=20,
        composers=("composer", "lstm-gan", "mle", "random"),
    ),
    "icomposer": Preset(
        Design(
            (
                Question("melody", "How is the melody?", "旋律怎么样？", ("melody",)),
                Question("lyrics", "How are the words?", "歌词怎么样？", ("lyrics",)),
                _FIT,
            ),
            scale=10,
            practice=False,
            grouped=True,
        ),
        language="zh",
        groups=10,
        seconds=15,
        composers=("composer", "icomposer", "icomposer-baseline"),
        lyricists=("lyricist", "icomposer", "icomposer-baseline"),
    ),
}


def preset_named(name: str) -> Preset:
    if name not in PRESETS:
        raise CantilenaError(f"there is no preset {name!r}; choose {' or '.join(PRESETS)}")
    return PRESETS[name]
