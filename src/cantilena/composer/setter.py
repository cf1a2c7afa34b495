"""Setting a song's open lines to music, in order, around the lines that stay as they are.

Composing opens every line; revising opens a few.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

import numpy as np

from cantilena.composer.brief import Brief, Pin, Pins, pins_of
from cantilena.composer.chart import Chart, shifted
from cantilena.composer.features import COLUMNS
from cantilena.composer.grid import BEAT, EIGHTH, SIXTEENTH, STEP_TICKS, bar_steps, on_grid
from cantilena.composer.harmony import fit_chords
from cantilena.composer.judge import Prosody
from cantilena.composer.model import Model
from cantilena.composer.phrasing import phrased, release
from cantilena.composer.plan import ECHO_CLOSE, ECHO_EXACT, Setting, Slot
from cantilena.composer.progression import Progressions, steps_in_bar
from cantilena.composer.search import frame_of, search
from cantilena.composer.tune import Tune
from cantilena.errors import CantilenaError
from cantilena.song import Bar, ChordChange, Line, Song

_MEMORY_LINES = 4
_CLOSEST = SIXTEENTH * STEP_TICKS


@dataclass(frozen=True)
class Task:
    """An open line. Times are in ticks."""

    latest: int
    """No note starts after this."""
    end: int | None = None
    """No note lasts beyond this; without it, the next line decides."""
    arrival: int | None = None
    pins: Pins = field(default_factory=dict)
    kept: Pins = field(default_factory=dict)
    """The pins that are the user's own notes."""
    source: Tune | None = None
    """A tune from outside the song to follow, in place of the slot's guide."""
    avoid: Tune | None = None
    free_chords: bool = True
    """Chords that are not pinned may change to suit the tune."""


class Setter:
    def __init__(
        self,
        song: Song,
        setting: Setting,
        slots: Sequence[Slot],
        chart: Chart,
        model: Model,
        rng: np.random.Generator,
        temperature: float,
    ) -> None:
        self._song, self._setting, self._slots, self._chart = song, setting, slots, chart
        self._model, self._rng, self._temperature = model, rng, temperature
        self._lines = song.lines
        self._tunes: dict[int, Tune] = {}
        self._briefs: dict[int, Brief] = {}
        self._rows: dict[int, np.ndarray] = {}
        self._rechorded: set[int] = set()
        self._tasks: Mapping[int, Task] = {}

    def lines(self, tasks: Mapping[int, Task]) -> list[Line]:
        """Every line of the song, with the open ones set."""
        self._tasks = tasks
        windows = self._windows()
        for index in sorted(tasks):
            self._set(index, *windows[index])
        return [self._finished(index) for index in range(len(self._lines))]

    def _tune(self, index: int) -> Tune | None:
        """A line's tune, unless it is still to be found."""
        if index not in self._tunes and index not in self._tasks and 0 <= index < len(self._lines):
            self._tunes[index] = Tune.of(self._lines[index], self._slots[index].anchor)
        return self._tunes.get(index)

    def _windows(self) -> dict[int, tuple[int, int]]:
        """The latest tick for each open line's first note and for its last, so that all fit."""
        windows: dict[int, tuple[int, int]] = {}
        for index in sorted(self._tasks, reverse=True):
            task, slot = self._tasks[index], self._slots[index]
            last = task.latest
            if index + 1 < len(self._lines):
                following = windows.get(index + 1) or (self._lines[index + 1].start,)
                last = min(last, following[0] - _CLOSEST)
            last -= (last - slot.anchor) % _CLOSEST
            count = len(self._lines[index].syllables)
            notes = sum(len(task.pins[i]) if i in task.pins else 1 for i in range(count))
            first = min(
                slot.anchor + slot.meter.bar_ticks // 2 - _CLOSEST, last - _CLOSEST * (notes - 1)
            )
            onset = task.pins[0][0][0] if 0 in task.pins else None
            windows[index] = (first if onset is None else slot.anchor + onset * STEP_TICKS, last)
        return windows

    def _set(self, index: int, first: int, last: int) -> None:
        task, slot, line = self._tasks[index], self._slots[index], self._lines[index]
        if slot.guide in self._rechorded and slot.pitch_echo >= ECHO_CLOSE:
            self._take_chords(index)
        brief = self._brief(index, first, last)
        if brief.slot.anchor + brief.earliest * STEP_TICKS > first:
            raise CantilenaError(
                f"line {index + 1} has no room for its syllables between its neighbours"
            )
        inherited = self._inherited(index, brief)
        own = {i: p for i, p in task.pins.items() if i not in inherited or p[0][0] is not None}
        brief = replace(brief, pins={**inherited, **own})
        if task.free_chords and any(syllable.chord for syllable in line.syllables):
            # The rhythm decides where the lyric's own chords fall, and they decide the pitches.
            rhythm = self._search(index, replace(brief, chords=()))
            self._pin_chords(index, rhythm)
            pins = {
                i: [
                    (on, pitch)
                    for (on, _), (_, pitch) in zip(notes, brief.pins.get(i, notes), strict=True)
                ]
                for i, notes in pins_of(rhythm, pitches=False).items()
            }
            brief = replace(brief, chords=self._chords(index, margin=1), pins=pins)
        self._tunes[index] = tune = self._search(index, brief)
        self._briefs[index] = brief
        if task.free_chords:
            self._suit_chords(index, tune, brief)

    def _brief(self, index: int, first: int = 0, last: int | None = None) -> Brief:
        slot, task = self._slots[index], self._tasks.get(index, Task(0))

        def steps(tick: int) -> int:
            return (tick - slot.anchor) // STEP_TICKS

        before, earliest = None, max(-bar_steps(slot.meter) // 2, steps(0))
        if previous := self._tune(index - 1):
            before = (
                steps(self._slots[index - 1].anchor) + previous.onsets[-1],
                previous.pitches[-1],
            )
            earliest = max(earliest, before[0] + SIXTEENTH)
            if index - 1 not in self._tasks:
                earliest = max(
                    earliest,
                    min(-steps(2 * slot.anchor - self._lines[index - 1].end), steps(first)),
                )
            earliest += -earliest % SIXTEENTH
        after, next_anchor = None, None
        if index + 1 < len(self._lines):
            following = self._slots[index + 1]
            next_anchor = steps(following.anchor)
            foreseen = self._tune(index + 1)
            if not foreseen and following.guide is not None and following.rhythm_echo >= ECHO_CLOSE:
                foreseen = self._tune(following.guide)
            after = foreseen and (next_anchor + foreseen.onsets[0], foreseen.pitches[0])
        own = self._tune(index)
        return Brief(
            replace(self._setting, key=self._song.key_at(slot.anchor)),
            replace(slot, guide=index) if task.source else slot,
            self._lines[index].syllables,
            self._chords(index, margin=1),
            earliest,
            own.onsets[-1] if own else steps(last or 0),
            self._breath(index),
            task.source or (None if slot.guide is None else self._tune(slot.guide)),
            before=before,
            after=after,
            next_anchor=next_anchor,
            arrival=None if task.arrival is None else steps(task.arrival),
            avoid=task.avoid,
        )

    def _breath(self, index: int) -> int:
        """Twice the usual gap of the lines before."""
        tunes = filter(None, map(self._tune, range(index - 2 * _MEMORY_LINES, index)))
        gaps = [b - a for tune in tunes for a, b in pairwise(tune.onsets)]
        return min(max(round(2 * median(gaps or [EIGHTH])), 3 * SIXTEENTH), 2 * BEAT)

    def _inherited(self, index: int, brief: Brief) -> Pins:
        """The notes that a line takes straight from its guide, as far as they suit it."""
        guide, slot, task = brief.guide, brief.slot, self._tasks[index]
        count = len(brief.syllables)
        if not guide or len(guide.counts) != count or slot.pitch_echo < ECHO_CLOSE:
            return {}
        fits = brief.earliest <= guide.onsets[0] and guide.onsets[-1] <= brief.latest
        fits = fits and all(map(on_grid, guide.onsets))
        if slot.pitch_echo == ECHO_EXACT:
            pins = pins_of(guide, onsets=fits and slot.rhythm_echo == ECHO_EXACT)
        elif not task.source and not self._same_chords(index):
            return {}
        elif fits and slot.rhythm_echo >= ECHO_CLOSE and Prosody(brief).cost(guide) < 1.5:
            pins = pins_of(guide)
        elif any(syllable.tone for syllable in brief.syllables):
            return {}  # other tones need other pitches
        else:
            pins = pins_of(guide, onsets=False)
        if not all(pins[i][0][0] is not None for i in pins) and (
            brief.latest - brief.earliest < SIXTEENTH * (len(guide.onsets) - 1)
        ):
            pins = {i: notes[:1] for i, notes in pins.items()}
        if slot.goal is not None and guide.pitches[-1] % 12 != slot.goal:
            return {i: notes for i, notes in pins.items() if i < count - (2 if count > 6 else 1)}
        return pins

    def _search(self, index: int, brief: Brief) -> Tune:
        pinned = [brief.pins.get(i, [(None, None)]) for i in range(len(brief.syllables))]
        notes: list[Pin] = [pin for pins in pinned for pin in pins]
        onsets = tuple(onset for onset, _ in notes if onset is not None)
        pitches = tuple(pitch for _, pitch in notes if pitch is not None)
        if len(onsets) == len(pitches) == len(notes):
            return Tune(onsets, pitches, tuple(map(len, pinned)))
        past = [self._sung(i) for i in range(max(index - _MEMORY_LINES, 0), index)]
        rows = np.concatenate([np.empty((0, len(COLUMNS)), np.int64), *past])
        return search(self._model, brief, rows, self._rng, self._temperature)

    def _sung(self, index: int) -> np.ndarray:
        """A finished line as the network hears it."""
        if index not in self._rows:
            tune, brief = self._tune(index), self._briefs.get(index) or self._brief(index)
            assert tune
            self._rows[index] = frame_of(brief).sung(tune, brief.before and brief.before[1])
        return self._rows[index]

    def _span(self, index: int) -> tuple[int, int]:
        slot = self._slots[index]
        return slot.anchor, slot.anchor + max(slot.bars, 1) * slot.meter.bar_ticks

    def _chords(self, index: int, margin: int = 0) -> list[ChordChange]:
        (start, end), ticks = self._span(index), margin * self._slots[index].meter.bar_ticks
        return self._chart.between(start - ticks, end + ticks)

    def _same_chords(self, index: int) -> bool:
        def relative(line: int) -> list[tuple[int, object]]:
            changes = Chart(self._chords(line)).changes()
            return [(change.start - self._slots[line].anchor, change.chord) for change in changes]

        return relative(index) == relative(self._slots[index].guide or 0)

    def _take_chords(self, index: int) -> None:
        """A tune brings along the chords that its guide was given."""
        slot = self._slots[index]
        guide, span = slot.guide or 0, self._span(index)
        if self._tasks[index].free_chords and not self._chart.pinned(*span):
            ticks = slot.anchor - self._slots[guide].anchor
            changes = [replace(c, pinned=False) for c in shifted(self._chords(guide), ticks)]
            self._chart.put(*span, changes)
            self._rechorded.add(index)

    def _pin_chords(self, index: int, tune: Tune) -> None:
        """A lyric's chord holds until its next, if this line or the following has one."""
        anchor = self._slots[index].anchor
        changes = [
            ChordChange(anchor + tune.onsets[first] * STEP_TICKS, syllable.chord, pinned=True)
            for syllable, first in zip(self._lines[index].syllables, tune.firsts, strict=True)
            if syllable.chord
        ]
        goes_on = any(
            s.chord for line in self._lines[index + 1 : index + 2] for s in line.syllables
        )
        end = max(self._span(index + goes_on)[1], changes[-1].start + BEAT * STEP_TICKS)
        self._chart.put(changes[0].start, end, changes)
        self._rechorded.add(index)

    def _suit_chords(self, index: int, tune: Tune, brief: Brief) -> None:
        """Notes that were not chosen for these chords get to choose theirs."""
        task, slot, (start, end) = self._tasks[index], self._slots[index], self._span(index)
        if self._chart.pinned(start, end):
            return
        bar = slot.meter.bar_ticks
        returning = slot.pitch_echo == ECHO_EXACT and not task.source
        if not self._same_chords(index) if returning else task.kept:
            stop = task.arrival or end
            bars = [Bar(tick, tick + bar, slot.meter) for tick in range(start, stop, bar)]
            last = slot.anchor + tune.onsets[-1] * STEP_TICKS
            notes = phrased(self._lines[index], tune, slot, max(end, last + bar // 2), {}).notes
            model = Progressions(self._model.tables, brief.setting.style, brief.setting.key)
            if bars:
                self._chart.put(
                    start, stop, fit_chords(model, bars, notes, old=self._chart, loyalty=1)
                )
                self._rechorded.add(index)
        if task.arrival is not None:
            # A last note that comes early brings the closing chord forward with it.
            felt = slot.anchor + (tune.onsets[-1] + EIGHTH) * STEP_TICKS
            felt -= (felt - start) % (bar // steps_in_bar(slot.meter))
            if start <= felt < task.arrival:
                home = self._chart.between(task.arrival, task.arrival + 1)
                self._chart.put(felt, task.arrival, shifted(home, felt - task.arrival))

    def _finished(self, index: int) -> Line:
        line, slot, task = self._lines[index], self._slots[index], self._tasks.get(index)
        following = None
        if index + 1 in self._tasks:
            following = (
                self._slots[index + 1].anchor + self._tunes[index + 1].onsets[0] * STEP_TICKS
            )
        elif index + 1 < len(self._lines):
            following = self._lines[index + 1].start
        if task is None:
            return (
                line if following is None or line.end <= following else _cut_short(line, following)
            )
        tune = self._tunes[index]
        last = slot.anchor + tune.onsets[-1] * STEP_TICKS
        if task.end is None and following is not None:
            end = release(last, following, slot.meter, slot.anchor)
        else:
            ring = (
                last
                + 2 * slot.meter.bar_ticks
                - tune.onsets[-1] * STEP_TICKS % slot.meter.bar_ticks
            )
            end = min(limit for limit in (task.end, following, ring) if limit is not None)
        return phrased(line, tune, slot, end, task.kept)


def _cut_short(line: Line, end: int) -> Line:
    *rest, last = line.syllables
    notes = (*last.notes[:-1], replace(last.notes[-1], length=end - last.notes[-1].start))
    return replace(line, syllables=(*rest, replace(last, notes=notes)))
