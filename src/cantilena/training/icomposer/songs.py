"""iComposer's songs in a corpus. This needs no torch, so that evaluation can share it."""

from pathlib import Path

from cantilena.corpus import store
from cantilena.errors import CantilenaError
from cantilena.papers.icomposer.tokens import TASKS, Task
from cantilena.song import Song


def songs_in(corpus: Path, split: store.Split) -> dict[Task, list[Song]]:
    """The songs that each task can use: some have pitches but no durations."""
    entries = list(store.read(corpus, split=split, sources=["icomposer"]))
    songs: dict[Task, list[Song]] = {
        task: [entry.song for entry in entries if entry.timed or task != "duration"]
        for task in TASKS
    }
    if not all(songs.values()):
        raise CantilenaError(
            f"{corpus}: its {split} split has no timed icomposer songs; build it with that source"
        )
    return songs
