"""Reading ABC: agreement with abc2midi, if it is installed, and speed against music21.

python benchmarks/abc_tunes.py

The tunes are a seeded sample of the books that music21 installs.
"""

import logging
import random
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import music21
from timing import race, report

from cantilena import formats
from cantilena.formats.midi.events import parse

BOOKS = ("airdsAirs", "essenFolksong", "miscFolk", "oneills1850", "ryansMammoth")
TUNES_A_BOOK = 40
# abc2midi plays ornaments, and swings a tune whose R: field says hornpipe.
PLAYED_EXTRAS = re.compile(
    r'^R:.*\n|^%%MIDI.*\n|(^[A-Za-z]:.*)|\{[^}]*\}|"[^"]*"|![^! ]*!|[~TMPH.]', re.M
)


def sample() -> list[str]:
    tunes = []
    for book in BOOKS:
        paths = sorted(Path(music21.__file__).parent.joinpath("corpus", book).glob("*.abc"))
        found = [t for p in paths for t in re.split("(?m)^(?=X:)", p.read_text("latin-1"))[1:]]
        tunes += random.Random(2).sample(found, TUNES_A_BOOK)
    return [PLAYED_EXTRAS.sub(r"\1", tune) for tune in tunes]


def played(tune: str, folder: Path) -> list[tuple[int, int]]:
    """The start and pitch of each note of abc2midi's top line. It spreads chords a little."""
    (folder / "a.abc").write_text(tune, "utf-8")
    subprocess.run(
        ["abc2midi", "a.abc", "-o", "a.mid"], cwd=folder, capture_output=True, check=True
    )
    notes: list[tuple[int, int]] = []
    for channel in parse((folder / "a.mid").read_bytes()).channels[:1]:
        for start, pitch in zip(channel.starts, channel.pitches, strict=True):
            together = notes and start - notes[-1][0] <= 30
            notes.append((notes[-1][0], max(notes.pop()[1], pitch)) if together else (start, pitch))
    return notes


def agrees(tune: str, folder: Path) -> bool:
    ours, theirs = formats.read(tune.encode(), "a.abc").notes, played(tune, folder)
    return len(ours) == len(theirs) and all(
        note.pitch == pitch and abs(note.start - ours[0].start - start + theirs[0][0]) < 12
        for note, (start, pitch) in zip(ours, theirs, strict=True)
    )


def main() -> None:
    logging.disable()
    tunes = sample()
    if shutil.which("abc2midi"):
        with tempfile.TemporaryDirectory() as folder:
            same = sum(agrees(tune, Path(folder)) for tune in tunes)
        print(f"every pitch and onset as abc2midi plays it: {same} of {len(tunes)} tunes")
    few = tunes[::10]
    times = race(
        lambda: [formats.read(tune.encode(), "a.abc") for tune in few],
        lambda: [music21.converter.parseData(tune, format="abc") for tune in few],
        rounds=3,
    )
    report(f"Read {len(few)} ABC tunes, against music21", *times)


if __name__ == "__main__":
    main()
