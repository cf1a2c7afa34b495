"""Reading karaoke MIDI: how many files load, how well their words land, and how fast.

python benchmarks/midi.py DATA/inputs/midi-lyrics DATA/karaoke
"""

import io
import sys
import warnings
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pretty_midi
from timing import race, report

from cantilena.errors import CantilenaError
from cantilena.formats.midi import conductor, lyrics, parts
from cantilena.formats.midi.events import Events, Meta, parse
from cantilena.formats.midi.reader import interpret, read_aligned
from cantilena.formats.options import ReadOptions
from cantilena.song import Song

TIMED_FILES = 30


def onsets(song: Song, worded: bool = True) -> np.ndarray:
    clock = song.clock
    return np.array([clock.seconds(s.start) for s in song.syllables if s.text or not worded])


def near(times: np.ndarray, others: np.ndarray) -> int:
    """How many of the times are within 60 ms of one of the others."""
    return int(np.sum(np.abs(parts.offsets(times, others)) <= 0.06)) if len(others) else 0


def lyric_times(events: Events) -> tuple[np.ndarray, float]:
    """The times of the file's longest lyric, and the best share that any pitched channel has."""
    clock = conductor.TempoMap(conductor.tempos_of(events))
    streams = lyrics.streams_of(events, clock, None)
    times = max((np.unique([f.seconds for f in s.fragments if f.text]) for s in streams), key=len)
    pitched = parts.chosen(parts.parts_of(events, clock, {}), None)
    return times, max(parts.matched(times, part) for part in pitched)


def without_words(events: Events) -> Events:
    return replace(events, metas=[e for e in events.metas if e.kind not in (Meta.LYRIC, Meta.TEXT)])


def alignment(files: list[bytes]) -> None:
    loaded = fitting = clean = found = unfit = reported = 0
    syllables = on_event = events_in_all = with_syllable = 0
    for data in files:
        try:
            events = parse(data)
            song, aligned, remarks = interpret(events, ReadOptions())
        except CantilenaError as error:
            print("refused:", error)
            continue
        loaded += 1
        times, best = lyric_times(events)
        if best < 0.7:
            unfit += 1
            reported += bool(remarks)
            continue
        sung = onsets(song)
        fitting += 1
        syllables, on_event = syllables + len(sung), on_event + near(sung, times)
        events_in_all, with_syllable = events_in_all + len(times), with_syllable + near(times, sung)
        if aligned.clean:
            clean += 1
            tune = onsets(interpret(without_words(events), ReadOptions())[0], worded=False)
            found += near(sung, tune) >= 0.9 * len(sung) and len(tune) < 2 * len(sung)
    print(f"loaded: {loaded} of {len(files)} files; {clean} are clean")
    print(f"no channel matches 70% of the lyric times: {unfit} files, {reported} with a warning")
    print(f"in the other {fitting}, as written on the grid:")
    print(f"  syllables within 60 ms of a lyric event: {on_event / syllables:.1%} of {syllables}")
    print(f"  lyric events within 60 ms of a syllable: {with_syllable / events_in_all:.1%}")
    print(f"tune found with the words hidden: {found} of the {clean} clean files")


def ours(files: list[bytes]) -> None:
    for data in files:
        with suppress(CantilenaError):
            read_aligned(data)


def baseline(files: list[bytes]) -> None:
    for data in files:
        with suppress(OSError, ValueError, EOFError):
            pretty_midi.PrettyMIDI(io.BytesIO(data))


def main() -> None:
    paths = [path for folder in sys.argv[1:] for path in sorted(Path(folder).iterdir())]
    songs = [path for path in paths if path.suffix.lower() in (".mid", ".kar")]
    files = list(dict.fromkeys(path.read_bytes() for path in songs))
    alignment(files)
    warnings.simplefilter("ignore")
    sample = files[:: max(len(files) // TIMED_FILES, 1)]
    times = race(partial(ours, sample), partial(baseline, sample), rounds=3)
    report(f"Read and align {len(sample)} files, against pretty_midi", *times)


if __name__ == "__main__":
    main()
