"""Choosing the sung part and voice of a score."""

import logging
import re
from collections import Counter
from collections.abc import Sequence

from cantilena.errors import CantilenaError
from cantilena.formats.musicxml.printed import Head, Measure, Part

_SUNG_NAME = re.compile(r"(?i)voice|vocal|melod|sing|lead|sopran|chant|唱|旋律")


def pick(parts: Sequence[Part], track: str | None) -> tuple[Part, list[list[Head]]]:
    """The part, and the melody in each of its measures.

    `track` is a part's number or name, perhaps with a voice: `2`, `Alto`, `1.2`. Without it, the
    part with most syllables is sung.
    """
    sounding = [part for part in parts if any(measure.voices for measure in part.measures)]
    if not sounding:
        raise CantilenaError("the score has no notes; export it again with the melody in it")
    voice = None
    if track is None:
        part = max(sounding, key=lambda p: (_syllables(p).total(), bool(_SUNG_NAME.search(p.name))))
    else:
        part, voice = _named(parts, track)
    counts = _syllables(part)
    main = voice or max(_voices(part), key=lambda name: counts[name])
    if len(parts) > 1 or len(_voices(part)) > 1:
        logging.getLogger("cantilena").info(
            "the melody is %s; choose another with --track", _describe(parts, part, main)
        )
    return part, [
        measure.voices.get(main, []) if voice else _melody(measure, main)
        for measure in part.measures
    ]


def _melody(measure: Measure, main: str) -> list[Head]:
    """The main voice, or another in a measure where only that one has words."""
    heads = measure.voices.get(main, [])
    candidates = (heads, *measure.voices.values())
    return next((voice for voice in candidates if any(head.lyrics for head in voice)), heads)


def _syllables(part: Part) -> Counter[str]:
    counts: Counter[str] = Counter()
    for measure in part.measures:
        for name, heads in measure.voices.items():
            counts[name] += sum(bool(head.lyrics) for head in heads)
    return counts


def _voices(part: Part) -> list[str]:
    names = {name for measure in part.measures for name in measure.voices}
    return sorted(names, key=lambda name: (len(name), name))


def _describe(parts: Sequence[Part], part: Part, voice: str) -> str:
    number = next(n for n, candidate in enumerate(parts, 1) if candidate is part)
    name = f" ({part.name})" if part.name else ""
    return f"track {number}{f'.{voice}' if len(_voices(part)) > 1 else ''}{name}"


def _named(parts: Sequence[Part], track: str) -> tuple[Part, str | None]:
    wanted = track.strip().casefold()
    for number, part in enumerate(parts, 1):
        for voice in _voices(part):
            for name in (str(number), part.name.casefold()):
                if wanted in (name, f"{name}.{voice}"):
                    return part, None if wanted == name else voice
    choices = [_describe(parts, part, voice) for part in parts[:20] for voice in _voices(part)[:8]]
    raise CantilenaError(f"no track {track!r} has notes; choose from {', '.join(choices)}")
