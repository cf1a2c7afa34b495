"""The whole recording: the singers, or instruments in their place, balanced against the band."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from cantilena.errors import CantilenaError
from cantilena.formats.midi.writer import Track
from cantilena.render import instruments
from cantilena.render.band import Arrangement, arrange
from cantilena.render.clips import BLOCK, SAMPLE_RATE, Clip, blocks
from cantilena.render.voice import SINGERS, sing, voice_named
from cantilena.song import Song
from cantilena.song.second_voice import second_voice

MAX_SECONDS = 2 * 3600
_BAND_GAIN = 2.0
_VOICE_GAIN = np.array([1.3, 1.3], np.float32)
_SECOND_VOICE_GAIN = np.array([0.4, 0.8], np.float32)
_FLUTE, _CLARINET = 73, 71
_ROOM_SECONDS, _ROOM_GAIN = 1.2, 0.16
_KNEE, _CEILING = 0.6, 0.9


@dataclass(frozen=True, slots=True)
class Stems:
    """Stereo blocks of equal lengths, made as they are asked for."""

    tune: Iterator[np.ndarray]
    band: Iterator[np.ndarray]

    def mixed(self) -> Iterator[np.ndarray]:
        return (_limited(tune + band) for tune, band in zip(self.tune, self.band, strict=True))


def stems_of(song: Song, voice: str | None = None, band: str | None = None) -> Stems:
    voice = voice_named(voice)
    arrangement = arrange(song, band)
    if voice == "backing" and not arrangement.tracks:
        raise CantilenaError("--voice backing with --band none is silence; leave one of them out")
    clock, lead_in = song.clock, arrangement.offset_seconds(song)

    def seconds_at(tick: int) -> float:
        return max(lead_in + clock.seconds(tick - arrangement.offset), 0)

    def played(tracks: Iterable[Track]) -> Iterator[np.ndarray]:
        clips = instruments.play(list(tracks), seconds_at)
        return (_BAND_GAIN * block for block in blocks(clips, length, (2,)))

    stand_ins = _stand_ins(song, arrangement)
    last = max(n[0] + n[1] for track in (*stand_ins, *arrangement.tracks) for n in track.notes)
    if seconds_at(last) > MAX_SECONDS:
        raise CantilenaError("the song is over the limit of two hours for audio; split it")
    length = round((seconds_at(last) + instruments.TAIL_SECONDS) * SAMPLE_RATE)
    if voice not in SINGERS:
        tune = played(stand_ins[1:] if voice == "backing" else stand_ins)
    else:
        tune = _sung(song, voice, lead_in, length)
        if arrangement.tracks:
            tune = blocks(_in_a_room(tune), length, (2,))
    return Stems(tune, played(arrangement.tracks))


def _stand_ins(song: Song, arrangement: Arrangement) -> list[Track]:
    """The melody and any second part, for instruments."""
    parts = ((song.notes, _FLUTE, 120), (song.second_part, _CLARINET, 90))
    return [
        Track(
            "",
            channel,
            program,
            [(note.start + arrangement.offset, note.length, note.pitch, force) for note in notes],
        )
        for channel, (notes, program, force) in enumerate(parts)
    ]


def _sung(song: Song, voice: str, lead_in: float, length: int) -> Iterator[np.ndarray]:
    parts = [song, second_voice(song)] if song.second_part else [song]
    gains = np.array([_VOICE_GAIN, _SECOND_VOICE_GAIN][: len(parts)])
    singers = [blocks(clips, length) for clips in sing(parts, voice, lead_in)]
    return (np.stack(together, 1) @ gains for together in zip(*singers, strict=True))


def _in_a_room(dry: Iterable[np.ndarray]) -> Iterator[Clip]:
    for number, block in enumerate(dry):
        spectrum = np.fft.rfft(block[:, 0] + block[:, 1], 2 * BLOCK)
        wet = np.fft.irfft(spectrum * _room()).T
        wet[: len(block)] += block
        yield Clip(number * BLOCK, wet)


@cache
def _room() -> np.ndarray:
    """The spectra of a room's echo at two ears: dull noise that dies away by 60 decibels."""
    seconds = np.arange(round(_ROOM_SECONDS * SAMPLE_RATE)) / SAMPLE_RATE
    decay = 1000 ** (-seconds / _ROOM_SECONDS) * (seconds > 0.025)
    echo = np.random.default_rng(0).standard_normal((2, len(seconds))) * decay
    dull = 1 / (1 + (np.fft.rfftfreq(2 * BLOCK, 1 / SAMPLE_RATE) / 4000) ** 2)
    gain = _ROOM_GAIN / 2 / np.linalg.norm(decay)
    return (np.fft.rfft(echo, 2 * BLOCK) * dull * gain).astype(np.complex64)


def _limited(block: np.ndarray) -> np.ndarray:
    """The rare peak is rounded off, leaving room for what a lossy encoder adds to it."""
    loud = np.abs(block) > _KNEE
    peaks, room = block[loud], _CEILING - _KNEE
    block[loud] = np.sign(peaks) * (_KNEE + room * np.tanh((np.abs(peaks) - _KNEE) / room))
    return block
