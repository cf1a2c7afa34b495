"""A MIDI file's tempos, metres, keys and texts, in the song's ticks."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cantilena.files import decode, encoding_of
from cantilena.formats.midi.events import Events, Meta
from cantilena.song import QUARTER, Key, KeyChange, Meter, MeterChange, TempoChange

Floats = NDArray[np.float64]
_Value = TypeVar("_Value")
_CONTROLS = bytes(range(32)).translate(None, b"\t\n\r") + b"\x7f"


def changes(pairs: Iterable[tuple[int, _Value]], first: _Value) -> list[tuple[int, _Value]]:
    """Ticks in order with their values: one at tick 0, the last of any at one tick, no repeats."""
    kept: list[tuple[int, _Value]] = []
    for tick, value in {0: first, **{max(tick, 0): value for tick, value in pairs}}.items():
        if not kept or kept[-1][1] != value:
            kept.append((tick, value))
    return kept


def _payloads(events: Events, kind: Meta, size: int) -> list[tuple[int, bytes]]:
    return [
        (round(event.tick * QUARTER / events.division), event.data[:size])
        for event in events.of_kind(kind)
        if len(event.data) >= size
    ]


def tempos_of(events: Events) -> list[TempoChange]:
    return tempo_changes(
        (tick, 60e6 / max(int.from_bytes(data), 1))
        for tick, data in _payloads(events, Meta.TEMPO, 3)
    )


def tempo_changes(pairs: Iterable[tuple[int, float]]) -> list[TempoChange]:
    # MIDI holds whole microseconds a beat, so 72 comes back as 72.00003.
    plain = ((tick, round(float(min(max(bpm, 4), 1000)), 3)) for tick, bpm in pairs)
    return [TempoChange(*change) for change in changes(plain, 120.0)]


def meter_events(events: Events) -> list[tuple[int, Meter]]:
    return [
        (tick, Meter(count, 2**power))
        for tick, (count, power) in _payloads(events, Meta.METER, 2)
        if 1 <= count <= 128 and power <= 6
    ]


def meters_of(events: Events) -> list[MeterChange]:
    return [MeterChange(*change) for change in changes(meter_events(events), Meter())]


def keys_of(events: Events) -> list[KeyChange]:
    keys = (
        (tick, Key(fifths, "minor" if data[1] else "major"))
        for tick, data in _payloads(events, Meta.KEY, 2)
        if abs(fifths := int.from_bytes(data[:1], signed=True)) <= 7
    )
    return [KeyChange(*change) for change in changes(keys, Key())]


class TempoMap:
    """Converts whole arrays between ticks and seconds."""

    def __init__(self, tempos: Sequence[TempoChange]) -> None:
        self.tempos = tempos
        self._ticks = np.array([change.start for change in tempos] + [2.0**44])
        rates = np.array([60 / change.bpm / QUARTER for change in tempos])
        self._seconds = np.concatenate([[0], np.cumsum(np.diff(self._ticks) * rates)])

    def seconds(self, ticks: ArrayLike) -> Floats:
        return np.interp(np.asarray(ticks, float), self._ticks, self._seconds)

    def ticks(self, seconds: ArrayLike) -> Floats:
        return np.interp(np.asarray(seconds, float), self._seconds, self._ticks)

    def bpm_at(self, ticks: ArrayLike) -> Floats:
        index = np.searchsorted(self._ticks[1:-1], np.asarray(ticks), "right")
        return np.array([change.bpm for change in self.tempos])[index]


def is_binary(data: bytes) -> bool:
    """Whether a text event holds a sequencer's private data. Padding after a NUL does not count."""
    text, _, padding = data.partition(b"\0")
    return data.translate(None, _CONTROLS) != text or bool(padding.strip(b"\0") and not text)


def decoded(payloads: Sequence[bytes], encoding: str | None) -> list[str]:
    """The texts of several events, decoded together since each alone is too short to tell."""
    plain = [data.partition(b"\0")[0] for data in payloads]
    encoding = encoding or encoding_of(b"".join(plain))
    return decode(b"\0".join(plain), encoding).split("\0")[: len(plain)]
