"""Writing one staff's notes: pitches, values, ties, slurs, tuplets, beams and syllables."""

from collections.abc import Sequence

from cantilena.formats.musicxml import lyric, spelling
from cantilena.formats.musicxml.document import Element, add
from cantilena.formats.musicxml.grid import Grid
from cantilena.formats.musicxml.rhythm import TYPES, Value
from cantilena.song import Note, Song


class Staff:
    """A sung part. The first head of its note k has the id `{prefix}{k}`, later ones `-1`, `-2`."""

    def __init__(
        self, song: Song, notes: Sequence[Note], prefix: str, words: bool, pinyin: bool
    ) -> None:
        self.song, self.notes, self.prefix = song, notes, prefix
        self.grid = Grid(notes, song.meters)
        self.accidentals = spelling.Accidentals()
        self._pinyin = pinyin and any(syllable.tone for syllable in song.syllables)
        self._words = words
        syllables = list(zip(song.syllables, lyric.of_song(song), strict=True))
        owner = {note.start: i for i, (s, _) in enumerate(syllables) for note in s.notes}
        self._owners = [owner.get(note.start) for note in notes]
        self._syllables = syllables

    @property
    def clef(self) -> tuple[str, int, int]:
        """Sign, line and octave: treble, treble an octave down for a tenor, or bass."""
        pitches = [note.pitch for note in self.notes]
        middle = (min(pitches) + max(pitches)) / 4 + sum(pitches) / len(pitches) / 2
        return ("G", 2, 0) if middle >= 62 else ("G", 2, -1) if middle >= 55 else ("F", 4, 0)

    def write(self, measure: Element, value: Value) -> None:
        element = add(measure, "note")
        index = value.note
        ties = ["stop"] * (value.part > 0) + ["start"] * value.tied_on
        accidental = None
        if index is None:
            add(element, "rest")
        else:
            accidental = self._pitch(element, value, index)
        add(element, "duration", value.end - value.start)
        for tie in ties:
            add(element, "tie", type=tie)
        add(element, "voice", 1)
        add(element, "type", TYPES[value.base])
        if value.dotted:
            add(element, "dot")
        if accidental:
            add(element, "accidental", accidental)
        if value.tuplet:
            ratio = add(element, "time-modification")
            add(ratio, "actual-notes", value.tuplet.actual)
            add(ratio, "normal-notes", value.tuplet.normal)
        for number, beam in enumerate(value.beams, 1):
            add(element, "beam", beam, number=str(number))
        self._notations(element, value, ties)
        if index is not None and not value.part and self._words:
            self._lyric(element, value, index)

    def _pitch(self, element: Element, value: Value, index: int) -> str | None:
        """Write the pitch, and how far the sung time is from the written; give its accidental."""
        note, (start, end) = self.notes[index], self.grid.spans[index]
        element.set("id", f"{self.prefix}{index}" + (f"-{value.part}" if value.part else ""))
        if not value.part and note.start != start:
            element.set("attack", str(note.start - start))
        if not value.tied_on and note.end != end:
            element.set("release", str(note.end - end))
        name = spelling.spell(note.pitch, self.song.key_at(start), self.song.chord_at(start))
        pitch = add(element, "pitch")
        add(pitch, "step", name[0])
        if name[1]:
            add(pitch, "alter", name[1])
        add(pitch, "octave", name[2])
        return None if value.part else self.accidentals.sign(name)

    def _shares_syllable(self, index: int, other: int) -> bool:
        owner = self._owners[index]
        return owner is not None and 0 <= other < len(self.notes) and self._owners[other] == owner

    def _notations(self, element: Element, value: Value, ties: list[str]) -> None:
        marks = [("tied", tie) for tie in ties]
        if value.note is not None:
            before, after = (self._shares_syllable(value.note, value.note + i) for i in (-1, 1))
            if after and not before and not value.part:
                marks.append(("slur", "start"))
            if before and not after and not value.tied_on:
                marks.append(("slur", "stop"))
        if value.tuplet and value.start == value.tuplet.start:
            marks.append(("tuplet", "start"))
        if value.tuplet and value.end == value.tuplet.end:
            marks.append(("tuplet", "stop"))
        if marks:
            notations = add(element, "notations")
            for tag, kind in marks:
                add(notations, tag, type=kind)

    def _lyric(self, element: Element, value: Value, index: int) -> None:
        owner = self._owners[index]
        if owner is not None and not self._shares_syllable(index, index - 1):
            syllable, printed = self._syllables[owner]
            held = value.tied_on or self._shares_syllable(index, index + 1)
            lyric.write(element, printed, held, lyric.pinyin_of(syllable) if self._pinyin else None)
