"""The singing voices. A speaker says each line; the singer gives it the melody's time and pitch."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from cantilena.errors import CantilenaError
from cantilena.song import Song

if TYPE_CHECKING:
    from cantilena.render.clips import Clip

SINGERS = ("guide", "natural", "natural-male")
VOICES = (*SINGERS, "none", "backing")


def voice_named(voice: str | None) -> str:
    """The name checked, or the default's."""
    if voice is not None and voice not in VOICES:
        raise CantilenaError(f"there is no voice {voice!r}; use one of {', '.join(VOICES)}")
    return voice or VOICES[0]


def ready_voices() -> tuple[str, ...]:
    """The voices that work now, with nothing to install or download."""
    from cantilena.render.voice import piper

    return tuple(voice for voice in VOICES if voice not in piper.MODELS or piper.is_ready(voice))


def sing(parts: Sequence[Song], voice: str, lead_in: float) -> "list[Iterator[Clip]]":
    """Each part's mono clips, with the song's tick 0 at `lead_in` seconds."""
    from cantilena.render.voice import guide, piper, singer

    if voice in piper.MODELS and any(s.tone for part in parts for s in part.syllables):
        raise CantilenaError(f"the voice {voice} sings English only; use --voice guide")
    return singer.sing(
        parts, piper.speaker(voice) if voice in piper.MODELS else guide.Guide(), lead_in
    )
