"""ChordPro: the words, with each chord in brackets where it changes."""

import re
from collections import deque
from collections.abc import Iterator

from cantilena.formats.abc.fields import key_name
from cantilena.formats.midi.marks import NO_CHORD
from cantilena.formats.plain_text import inert
from cantilena.song import EIGHTH, WHOLE, ChordChange, Line, Song


def write(song: Song) -> bytes:
    key = key_name(song.key)
    facts = {"title": inert(song.title), "key": key, "time": song.meter, "tempo": round(song.tempo)}
    rows = [f"{{{name}: {value}}}" for name, value in facts.items() if value]
    chords = deque(_changes(song))
    lines = iter([*song.lines[1:], None])
    for section in song.sections:
        kind = section.role if section.role in ("chorus", "bridge") else "verse"
        label = inert(section.label) or section.role.capitalize() * (kind != section.role)
        rows += ["", f"{{start_of_{kind}{': ' + label if label else ''}}}"]
        for line in section.lines:
            rows += _rows(line, next(lines), chords)
        rows.append(f"{{end_of_{kind}}}")
    return "\n".join([*rows, ""]).encode()


def _changes(song: Song) -> Iterator[ChordChange]:
    """The chords that differ from the one before, or open a section."""
    openings = {section.start for section in song.sections}
    last = None
    for change in song.chords:
        if change.chord != last or (change.chord and change.start in openings):
            yield change
        last = change.chord


def _taken(chords: deque[ChordChange], before: float) -> list[str]:
    taken = []
    while chords and chords[0].start < before:
        taken.append(f"[{chords.popleft().chord or NO_CHORD}]")
    return taken


def _rows(line: Line, following: Line | None, chords: deque[ChordChange]) -> Iterator[str]:
    """A line with its chords, after a row of any that the band plays while the singer waits."""
    *waiting, first = _taken(chords, line.start + 1) or [""]
    if waiting:
        yield " ".join(waiting)
    text, row = inert(line.text), ""
    stops = [syllable.start for syllable in line.syllables[1:]] + [line.end]
    for syllable, stop in zip(line.syllables, stops, strict=True):
        # A syllable that comes in an eighth early takes the chord that it anticipates.
        on = first + "".join(_taken(chords, min(syllable.start + EIGHTH + 1, stop)))
        piece = re.match(rf" ?.{{0,{len(inert(syllable.text))}}}", text) if syllable.text else None
        sung, text = (piece[0], text[piece.end() :]) if piece else ("", text)
        after = "".join(_taken(chords, stop - EIGHTH * (stop != line.end)))
        row += (
            " " * sung.startswith(" ")
            + on
            + sung.lstrip()
            + " " * bool(after and syllable.ends_word)
            + after
        )
        first = ""
    tail = min(line.end + WHOLE, following.start - WHOLE // 2) if following else float("inf")
    row += text + "".join(f" {chord}" for chord in _taken(chords, tail))
    if row:
        yield row.replace("][", "] [") if not line.text else row
