"""Musical time: ticks, metres, metric weight, and the map from ticks to bars and seconds.

Tick 0 is always a downbeat: a song with a pickup begins with the rests that fill that bar.
Tempo is in quarter notes a minute in every metre, as in MIDI.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from cantilena.errors import CantilenaError

QUARTER = 480
EIGHTH = QUARTER // 2
SIXTEENTH = QUARTER // 4
WHOLE = QUARTER * 4


@dataclass(frozen=True, slots=True)
class Meter:
    """A time signature."""

    count: int = 4
    unit: int = 4

    def __post_init__(self) -> None:
        if not 1 <= self.count <= 128 or self.unit not in (1, 2, 4, 8, 16, 32, 64):
            raise CantilenaError(f"{self} is not a time signature; try 4/4, 3/4 or 6/8")

    @classmethod
    def parse(cls, text: str) -> "Meter":
        match = re.fullmatch(r"\s*([0-9]{1,2})\s*/\s*([0-9]{1,2})\s*", text)
        if not match:
            raise CantilenaError(f"{text!r} is not a time signature; try 4/4, 3/4 or 6/8")
        return cls(int(match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{self.count}/{self.unit}"

    @property
    def compound(self) -> bool:
        return self.unit >= 8 and self.count % 3 == 0

    @property
    def bar_ticks(self) -> int:
        return self.count * WHOLE // self.unit

    @property
    def beat_ticks(self) -> int:
        """The felt beat: a dotted quarter in 6/8, a half note in 2/2."""
        return WHOLE // self.unit * (3 if self.compound else 1)

    def bar_seconds(self, bpm: float) -> float:
        return self.bar_ticks / QUARTER * 60 / bpm

    def weight(self, tick_in_bar: int) -> int:
        """4 on the downbeat, 3 mid-bar in four, 2 on another beat, 1 on an eighth, else 0."""
        tick = tick_in_bar % self.bar_ticks
        if tick == 0:
            return 4
        if self.bar_ticks in (WHOLE, 4 * self.beat_ticks) and 2 * tick == self.bar_ticks:
            return 3
        if tick % min(self.beat_ticks, self.beat_ticks if self.compound else QUARTER) == 0:
            return 2
        return int(tick % EIGHTH == 0)

    def felt_weight(self, tick_in_bar: int, gap_ticks: int) -> int:
        """The weight of a note that may anticipate, by up to an eighth, a stronger position."""
        reach = min(EIGHTH, gap_ticks - 1)
        return max(self.weight(tick_in_bar + t) for t in range(0, max(reach, 0) + 1, SIXTEENTH))


@dataclass(frozen=True, slots=True)
class MeterChange:
    """A metre from `start` on. A new bar begins there, cutting short the one before if need be."""

    start: int
    meter: Meter


@dataclass(frozen=True, slots=True)
class TempoChange:
    start: int
    bpm: float


@dataclass(frozen=True, slots=True)
class Bar:
    start: int
    end: int
    meter: Meter


def bars_until(meters: Sequence[MeterChange], end: int) -> list[Bar]:
    """The bars that cover ticks 0 to `end`."""
    bars = []
    for change, following in zip(meters, [*meters[1:], None], strict=True):
        length = change.meter.bar_ticks
        for start in range(change.start, min(following.start, end) if following else end, length):
            stop = min(start + length, following.start) if following else start + length
            bars.append(Bar(start, stop, change.meter))
    return bars


def place_in_bar(meters: Sequence[MeterChange], tick: int) -> tuple[Meter, int]:
    """The metre at `tick`, and the ticks since that bar's downbeat."""
    change = meters[max(bisect_right(meters, tick, key=lambda change: change.start) - 1, 0)]
    return change.meter, (tick - change.start) % change.meter.bar_ticks


class Clock:
    """Converts between ticks and seconds under a song's tempo changes."""

    def __init__(self, tempos: Sequence[TempoChange]) -> None:
        self._ticks = [change.start for change in tempos]
        self._rates = [60 / change.bpm / QUARTER for change in tempos]
        self._seconds = [0.0]
        for start, stop, rate in zip(self._ticks, self._ticks[1:], self._rates, strict=False):
            self._seconds.append(self._seconds[-1] + (stop - start) * rate)

    def seconds(self, tick: float) -> float:
        index = max(bisect_right(self._ticks, tick) - 1, 0)
        return self._seconds[index] + (tick - self._ticks[index]) * self._rates[index]

    def tick(self, seconds: float) -> int:
        index = max(bisect_right(self._seconds, seconds) - 1, 0)
        return self._ticks[index] + round((seconds - self._seconds[index]) / self._rates[index])
