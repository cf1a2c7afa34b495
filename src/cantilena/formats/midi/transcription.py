"""Notes and words that were played in seconds, written down in bars, lines and sections."""

from collections.abc import Sequence

from cantilena.formats.midi import form, key
from cantilena.formats.midi.pairing import Sung
from cantilena.formats.midi.parts import Part
from cantilena.formats.midi.quantise import quantised
from cantilena.formats.midi.timeline import Timeline
from cantilena.song import KeyChange, Note, Song, Syllable


def transcribed(
    sung: Sequence[Sung],
    parts: Sequence[Part],
    timeline: Timeline,
    markers: Sequence[tuple[int, str]] = (),
    keys: Sequence[KeyChange] = (),
) -> Song:
    """The song on a timeline. `parts` is all that is played, and has a say in the key."""
    played = [note for group in sung for note in group.notes]
    starts, ends = timeline.clock.ticks([(note.start, note.end) for note in played]).T
    spans = quantised(starts, ends, timeline.meters)
    notes = [Note(a, b - a, note.pitch) for note, (a, b) in zip(played, spans, strict=True)]
    source = iter(notes)
    syllables = [
        Syllable(
            group.fragment.text if group.fragment else "",
            tuple(next(source) for _ in group.notes),
            not group.fragment or bool(group.fragment.ends),
        )
        for group in sung
    ]
    fragments = [group.fragment for group in sung]
    return Song(
        form.sections_of(list(zip(syllables, fragments, strict=True)), markers, timeline.meters),
        keys=key.keys_of(keys, notes, parts),
        meters=tuple(change for change in timeline.meters if change.start < notes[-1].end),
        tempos=tuple(change for change in timeline.clock.tempos if change.start < notes[-1].end),
    )
