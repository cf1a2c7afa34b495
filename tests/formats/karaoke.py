"""Small MIDI files as other programs write them, built with mido."""

import io

import mido

from cantilena import formats
from cantilena.formats.options import ReadOptions

LINES = ["Twinkle, twinkle, little star,", "How I wonder what you are!"]
PIECES = "Twin|kle, |twin|kle, |lit|tle |star,\r|How |I |won|der |what |you |are!\r".split("|")
PITCHES = [60, 60, 67, 67, 69, 69, 67, 65, 65, 64, 64, 62, 62, 60]
STARTS = [1920 + 480 * beat for beat in (0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14)]
TUNE = list(zip(STARTS, ([450] * 6 + [900]) * 2, PITCHES, strict=True))
BASS = [(tick, 900, 36 + tick // 1920 % 2 * 7) for tick in range(0, 9600, 960)]
PIANO = [(tick, 200, pitch) for tick in range(0, 9600, 240) for pitch in (55, 60, 64)]
DRUMS = [(tick, 60, 38) for tick in range(0, 9600, 480)]


def notes(played, channel=0):
    for start, length, pitch in played:
        yield start, mido.Message("note_on", channel=channel, note=pitch, velocity=90)
        yield start + length, mido.Message("note_on", channel=channel, note=pitch, velocity=0)


def texts(pieces=PIECES, starts=STARTS, kind="lyrics", encoding="utf-8"):
    for start, piece in zip(starts, pieces, strict=True):
        raw = piece if isinstance(piece, bytes) else piece.encode(encoding)
        yield start, mido.MetaMessage(kind, text=raw.decode("latin-1"))


def meta(kind, tick=0, **values):
    return [(tick, mido.MetaMessage(kind, **values))]


def midi(*tracks, division=480):
    """A file of tracks, each a list of (tick, message). One track makes type 0."""
    file = mido.MidiFile(type=int(len(tracks) > 1), ticks_per_beat=division)
    for events in tracks:
        track, now = file.add_track(), 0
        for tick, message in sorted(events, key=lambda event: event[0]):
            tick = round(tick * division / 480)
            track.append(message.copy(time=tick - now))
            now = tick
    buffer = io.BytesIO()
    file.save(file=buffer)
    return buffer.getvalue()


def band(words, tune=TUNE):
    """The words on track 1, piano on 2, the tune on 3, then bass and drums."""
    return midi(words, notes(PIANO, 0), notes(tune, 1), notes(BASS, 2), notes(DRUMS, 9))


def read(data, name="song.mid", **options):
    return formats.read(data, name, ReadOptions(**options))


def sung(song):
    """Each line's syllables, with their word ends and notes."""
    return [[(s.text, s.ends_word, s.notes) for s in line.syllables] for line in song.lines]
