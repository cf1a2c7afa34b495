"""Damaged, huge and absurd files are refused clearly, and never crash a reader."""

import random
import struct
import subprocess
import sys
from contextlib import suppress

import pytest
from formats.karaoke import band, meta, midi, notes, read, texts
from formats.test_abc import SONG
from formats.test_ultrastar import game_file
from songs import random_song

from cantilena import CantilenaError, export

ABC_SIGNS = [
    *"|:[]()<>-&^_=,'/\\\"!{}%*~zZ0123456789\n ", "\nw:", "\nV:", "\nK:", "\nP:a\n", "[M:", "[L:",
    "[Q:", ":|", "|1", "(3", "!D.S.!", "!coda!", "[V:2]",
]  # fmt: skip
GAME_SIGNS = [*":*F-~#P E0123456789\n,", "\n- 5\n", "\nP2\n", "99999", "\n#RELATIVE:YES\n"]
SAMPLES = {
    "karaoke.mid": (lambda: band(texts()), None),
    "own.mid": (lambda: export.to_bytes(random_song(1, lines=2), ".mid"), None),
    "typed.abc": (SONG.encode, ABC_SIGNS),
    "own.abc": (lambda: export.to_bytes(random_song(1, lines=2), ".abc"), ABC_SIGNS),
    "game.txt": (lambda: game_file().encode(), GAME_SIGNS),
}


def damaged(data, signs, rng):
    """A few bytes overwritten, or a few of the format's signs put in, cut out or repeated."""
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(data))
        if not signs:
            data[at] = rng.choice([rng.randrange(256), rng.randrange(128), 0, 0x7F, 0xFF])
        else:
            cut = data[at : at + rng.choice([0, 0, 1, 8])]
            data[at : at + len(cut)] = rng.choice([rng.choice(signs).encode(), b"", cut * 3])
    return bytes(data)


@pytest.mark.parametrize("name", SAMPLES)
def test_fuzz(name):
    make, signs = SAMPLES[name]
    data, rng, loaded = make(), random.Random(name), 0
    for _ in range(150):
        with suppress(CantilenaError):
            song = read(damaged(data, signs, rng), name, encoding="latin-1")
            loaded += bool(export.to_bytes(song, ".abc"))
    assert 0 < loaded < 150


def test_a_midi_file_cut_short_anywhere_is_refused():
    data = band(texts())
    for size in range(0, len(data) - 1, 7):
        with pytest.raises(CantilenaError, match=r"cut short|not a MIDI file"):
            read(data[:size])


def track(body):
    return b"MThd" + struct.pack(">IHHH", 6, 0, 1, 480) + b"MTrk" + len(body).to_bytes(4) + body


ABSURD = {
    "huge.mid": (lambda: track(bytes(5 * 2**20)), "limit of 4 MB"),
    "notes.mid": (lambda: track(b"\0\x90" + b"<@\x7f<\0\0" * 30_000 + b"<\0"), "over 20,000"),
    "texts.mid": (lambda: track(b"\0\xff\x05\x01a" * 100_001), "over 100,000"),
    "tracks.mid": (lambda: b"MThd" + struct.pack(">IHHH", 6, 1, 65535, 480), "512 tracks"),
    "division.mid": (lambda: b"MThd" + struct.pack(">IHHH", 6, 1, 1, 0), "header is corrupt"),
    "years.mid": (lambda: midi(notes((n * 2**27, 480, 60) for n in range(30))), "split it"),
    "bars.mid": (
        lambda: midi(
            meta("time_signature", numerator=2, denominator=64), notes([(0, 9, 60), (10**7, 9, 62)])
        ),
        "40,000 bars",
    ),
    "huge.abc": (lambda: b"K:C\n" + b"C" * 9 * 2**20, "limit of 8 MB"),
    "long.abc": (lambda: b"K:C\n" + b"CDEF|" * 200_000, "characters"),
    "rests.abc": (lambda: b"K:C\nC" + b"Z99999|" * 1000, "40,000 bars"),
    "held.abc": (lambda: b"L:999\nK:C\nC999999", "split it"),
    "voices.abc": (lambda: b"K:C\n" + b"".join(b"[V:%d]C" % n for n in range(999)), "64 voices"),
    "repeats.abc": (lambda: b"K:C\n" + (b"|:" + b"C|" * 99 + b"C::::::::|") * 99, "repeats"),
    "verses.abc": (lambda: b"K:C\nC\n" + b"w:la\n" * 999, "rows of lyrics"),
    "huge.txt": (lambda: b"#BPM:200\n" + b": 0 1 0 a\n" * 300_000, "limit of 2 MB"),
    "notes.txt": (lambda: b"#BPM:200\n" + b": 0 1 0 a\n" * 30_000, "over 20,000"),
}
CAPPED = """
import resource, sys, pathlib, cantilena
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    try:
        print(path.name, len(cantilena.load(path).notes))
    except cantilena.CantilenaError as error:
        print(path.name, error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_absurd_files_are_refused_under_a_memory_cap(tmp_path):
    for name, (make, _) in ABSURD.items():
        (tmp_path / name).write_bytes(make())
    result = subprocess.run(
        [sys.executable, "-c", CAPPED, tmp_path],
        capture_output=True,
        text=True,
        check=True,
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    said = dict(line.split(" ", 1) for line in result.stdout.splitlines())
    assert {name: said[name] for name, (_, why) in ABSURD.items() if why not in said[name]} == {}
