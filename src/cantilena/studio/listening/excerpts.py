"""Cutting songs to a clip's length, and taking out whatever would give a clip's source away."""

from dataclasses import replace
from statistics import median

from cantilena.song import QUARTER, Line, Note, Section, Song, TempoChange

_REGISTER = 64
_LONGEST_WAIT_SECONDS = 4.0


def excerpt(song: Song, seconds: float) -> Song | None:
    """The first run of fully worded lines that lasts about so long, if there is one."""
    clock, run = song.clock, list[Line]()

    def length(first: Line, last: Line) -> float:
        return clock.seconds(last.end) - clock.seconds(first.start)

    for line in song.lines:
        worded = all(syllable.letters for syllable in line.syllables)
        wait = clock.seconds(line.start) - clock.seconds(run[-1].end) if run else 0
        if not worded or wait > _LONGEST_WAIT_SECONDS:
            if run and length(run[0], run[-1]) >= seconds / 2:
                break
            run = []
        if worded:
            if run and length(run[0], line) - seconds > seconds - length(run[0], run[-1]):
                break
            run.append(line)
    if not run or length(run[0], run[-1]) > 2 * seconds:
        return None
    tempo = next(c.bpm for c in reversed(song.tempos) if c.start <= run[0].start)
    lines = tuple(replace(line, guide=None) for line in run)
    return Song(
        (Section(lines),),
        language=song.language,
        keys=song.keys,
        meters=song.meters,
        tempos=(TempoChange(0, tempo),),
    )


def disguised(song: Song) -> Song:
    """The bare tune, starting at once and in one register, with no title, chords or harmony."""
    ticks = QUARTER // 2 - song.notes[0].start
    semitones = _REGISTER - round(median(note.pitch for note in song.notes))
    moved = song.with_syllables(
        replace(
            s,
            notes=tuple(Note(n.start + ticks, n.length, n.pitch + semitones) for n in s.notes),
            chord=None,
        )
        for s in song.syllables
    )
    return Song((Section(moved.lines),), language=song.language, tempos=song.tempos[:1])


def plain_words(song: Song) -> str:
    """Without capitals or punctuation, which differ from one source to another."""
    kept = (c for c in song.lyrics.lower() if c.isalnum() or c in " '\n")
    return "\n".join(" ".join(line.split()) for line in "".join(kept).splitlines())
