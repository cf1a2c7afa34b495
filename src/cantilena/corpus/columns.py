"""A song as flat Parquet columns, so that a million notes load in seconds.

Each level holds counts of the one below: sections of lines, lines of syllables, syllables of notes.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, TypeVar

import pyarrow as pa

from cantilena.song import (
    Chord,
    ChordChange,
    Key,
    KeyChange,
    Line,
    Meter,
    MeterChange,
    Note,
    Section,
    Song,
    Syllable,
    TempoChange,
)

T = TypeVar("T")
_INTS, _TEXTS = pa.list_(pa.int32()), pa.list_(pa.string())
SONG_COLUMNS = {
    "title": pa.string(), "language": pa.string(), "style": pa.string(),
    "note_start": _INTS, "note_length": _INTS, "note_pitch": _INTS,
    "syllable_text": _TEXTS, "syllable_notes": _INTS, "syllable_ends_word": pa.list_(pa.bool_()),
    "syllable_stress": _INTS, "syllable_tone": _INTS, "syllable_sounds": _TEXTS,
    "line_syllables": _INTS,
    "section_lines": _INTS, "section_role": _TEXTS, "section_label": _TEXTS, "section_start": _INTS,
    "key_start": _INTS, "key_fifths": _INTS, "key_mode": _TEXTS,
    "meter_start": _INTS, "meter_count": _INTS, "meter_unit": _INTS,
    "tempo_start": _INTS, "tempo_bpm": pa.list_(pa.float64()),
    "chord_start": _INTS, "chord_name": _TEXTS,
}  # fmt: skip


def to_row(song: Song) -> dict[str, Any]:
    """A value for each of SONG_COLUMNS. Pins, guides and the second part are left out."""
    syllables = song.syllables
    notes = [note for syllable in syllables for note in syllable.notes]
    return {
        "title": song.title,
        "language": song.language,
        "style": song.style,
        "note_start": [note.start for note in notes],
        "note_length": [note.length for note in notes],
        "note_pitch": [note.pitch for note in notes],
        "syllable_text": [syllable.text for syllable in syllables],
        "syllable_notes": [len(syllable.notes) for syllable in syllables],
        "syllable_ends_word": [syllable.ends_word for syllable in syllables],
        "syllable_stress": [syllable.stress for syllable in syllables],
        "syllable_tone": [syllable.tone for syllable in syllables],
        "syllable_sounds": [syllable.sounds for syllable in syllables],
        "line_syllables": [len(line.syllables) for line in song.lines],
        "section_lines": [len(section.lines) for section in song.sections],
        "section_role": [section.role for section in song.sections],
        "section_label": [section.label for section in song.sections],
        "section_start": [section.start for section in song.sections],
        "key_start": [change.start for change in song.keys],
        "key_fifths": [change.key.fifths for change in song.keys],
        "key_mode": [change.key.mode for change in song.keys],
        "meter_start": [change.start for change in song.meters],
        "meter_count": [change.meter.count for change in song.meters],
        "meter_unit": [change.meter.unit for change in song.meters],
        "tempo_start": [change.start for change in song.tempos],
        "tempo_bpm": [change.bpm for change in song.tempos],
        "chord_start": [change.start for change in song.chords],
        "chord_name": [str(change.chord or "") for change in song.chords],
    }


def from_row(row: Mapping[str, Any]) -> Song:
    """The song that `to_row` was given."""

    def fields(level: str, names: str) -> list[Any]:
        return [row[f"{level}_{name}"] for name in names.split()]

    notes = _grouped(map(Note, *fields("note", "start length pitch")), row["syllable_notes"])
    marks = fields("syllable", "ends_word stress tone sounds")
    syllables = map(Syllable, row["syllable_text"], notes, *marks)
    lines = _grouped(map(Line, _grouped(syllables, row["line_syllables"])), row["section_lines"])
    return Song(
        tuple(map(Section, lines, *fields("section", "role label start"))),
        row["title"],
        row["language"],
        tuple(map(KeyChange, row["key_start"], map(Key, *fields("key", "fifths mode")))),
        tuple(map(MeterChange, row["meter_start"], map(Meter, *fields("meter", "count unit")))),
        tuple(map(TempoChange, *fields("tempo", "start bpm"))),
        tuple(map(ChordChange, row["chord_start"], map(_chord, row["chord_name"]))),
        style=row["style"],
    )


def _grouped(items: Iterable[T], counts: Sequence[int]) -> list[tuple[T, ...]]:
    flat = tuple(items)
    return [flat[a:b] for a, b in pairwise(accumulate(counts, initial=0))]


@cache
def _chord(name: str) -> Chord | None:
    return Chord.parse(name) if name else None
