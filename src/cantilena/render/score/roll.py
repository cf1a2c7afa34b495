"""The piano roll: time runs to the right and pitch upwards, with chords over and words under."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from cantilena.render.score.captions import bar_number, captioned, key_name
from cantilena.render.score.drawing import Score, Strip, box, text, timed
from cantilena.render.score.passage import Passage
from cantilena.render.score.words import PINYIN_RISE, Word, with_signs
from cantilena.song import QUARTER, Note

_KEYBOARD = 74
_ROLL_HEIGHT, _LANE = 330, 15
_TOP = 62
_BLACK_KEYS = (1, 3, 6, 8, 10)
_WORDS_ROW = 44


@dataclass(frozen=True, slots=True)
class _Frame:
    """Where ticks and pitches fall in one system."""

    start: int
    end: int
    tick_width: float
    pitches: range

    @property
    def lane(self) -> float:
        return min(_LANE, _ROLL_HEIGHT / len(self.pitches))

    @property
    def height(self) -> float:
        return self.lane * len(self.pitches)

    def x(self, tick: int) -> float:
        return _KEYBOARD + (min(max(tick, self.start), self.end) - self.start) * self.tick_width

    def y(self, pitch: int) -> float:
        """The top of a pitch's lane."""
        return _TOP + (self.pitches[-1] - pitch) * self.lane


def draw(passage: Passage, width: float) -> Score:
    song = passage.song
    words = [Word.of(s, passage.pinyin) for s in song.syllables if s.text]
    sounding = [note.pitch for note in (*song.notes, *song.second_part)]
    pitches = range(min(sounding) - 1, max(sounding) + 2)
    lengths = [bar.end - max(bar.start, passage.opening) for bar in passage.bars]
    # Every system has one scale, at which most words clear the next; the others drop a row.
    needs = sorted(
        (a.width + 12) / (b.syllable.start - a.syllable.start) for a, b in pairwise(words)
    )
    least = max([60 / QUARTER, *needs[len(needs) * 3 // 4 :][:1]])
    room = width - _KEYBOARD
    systems = passage.systems([length * least for length in lengths], room)
    tick_width = room / max(sum(lengths[index] for index in bars) for bars in systems)
    strips = []
    for bars in systems:
        start = max(passage.bars[bars.start].start, passage.opening)
        frame = _Frame(start, passage.bars[bars[-1]].end, tick_width, pitches)
        shapes = [*_grid(passage, bars, frame), *_chords(passage, frame)]
        shapes += _notes(song.second_part, "second", frame, 'fill-opacity="0.3"')
        shapes += _notes(passage.staves[0].notes, "note", frame, "")
        sung = [word for word in words if frame.start <= word.syllable.start < frame.end]
        lyrics, bottom = _words(sung, frame, passage.pinyin, width)
        edges = [frame.x(passage.bars[index].start) for index in bars] + [width]
        strip = Strip(bottom, "".join(shapes) + lyrics)
        strips.append(captioned(passage, bars, edges, strip, key_name))
    return passage.score(strips, width)


def _grid(passage: Passage, bars: range, frame: _Frame) -> Iterator[str]:
    right, key = frame.x(frame.end), passage.song.key_at(frame.start)
    for pitch in frame.pitches:
        y = frame.y(pitch)
        if pitch % 12 in _BLACK_KEYS:
            yield box(_KEYBOARD, y, right - _KEYBOARD, frame.lane, 'opacity="0.06"')
            yield box(_KEYBOARD - 22, y + 1, 16, frame.lane - 2, 'opacity="0.6"')
        if (pitch - key.tonic) % 12 in (0, 7):
            name = with_signs(key.pitch_name(pitch))
            yield text(name, _KEYBOARD - 27, y + frame.lane / 2 + 8, 23, "end")
    for y in (_TOP, _TOP + frame.height):
        yield box(_KEYBOARD, y, right - _KEYBOARD, 1.2, 'opacity="0.5"')
    for index in bars:
        bar = passage.bars[index]
        for tick in range(bar.start, bar.end, bar.meter.beat_ticks):
            opacity = 0.5 if tick == bar.start else 0.14
            yield box(frame.x(tick), _TOP, 1.6, frame.height, f'opacity="{opacity}"')
    yield box(right - 1.6, _TOP, 1.6, frame.height, 'opacity="0.5"')
    yield bar_number(passage, bars.start, _TOP - 16)


def _chords(passage: Passage, frame: _Frame) -> Iterator[str]:
    free = 0.0
    for symbol in passage.symbols_in(frame.start, frame.end):
        x = max(frame.x(symbol.start), free)
        free = x + symbol.width + 12
        yield symbol.starting(x, _TOP - 16)


def _notes(notes: Sequence[Note], kind: str, frame: _Frame, style: str) -> Iterator[str]:
    for note in notes:
        if note.start < frame.end and note.end > frame.start:
            x, length = frame.x(note.start), frame.x(note.end) - frame.x(note.start)
            bar = box(x + 1, frame.y(note.pitch), max(length - 3, 2), frame.lane, f'rx="4" {style}')
            yield timed(kind, note.start, note.end, [bar])


def _words(words: Sequence[Word], frame: _Frame, pinyin: bool, width: float) -> tuple[str, float]:
    """Each word under its note, on the first row that is free there; and the system's bottom."""
    row_height = _WORDS_ROW + PINYIN_RISE * pinyin
    shapes, free = [], [0.0]
    for word in words:
        room = word.width + 14 * word.hyphenated
        x = min(frame.x(word.syllable.start), width - room)
        if all(edge > x + 8 for edge in free):
            free.append(0.0)
        row = next(index for index, edge in enumerate(free) if edge <= x + 8)
        x, y = max(x, free[row]), _TOP + frame.height + row_height * (row + 1)
        shapes.append(word.starting(x, y) + word.hyphen(x + word.width, x + room + 4, y))
        free[row] = x + room + 8
    return "".join(shapes), _TOP + frame.height + row_height * len(free) + 22
