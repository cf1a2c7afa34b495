"""Counts of a corpus's songs, and a picture of its pitches, durations and rests."""

import io
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa

from cantilena import files
from cantilena.corpus import store
from cantilena.errors import CantilenaError
from cantilena.song import QUARTER, SIXTEENTH

_HEADINGS = "source songs distinct train valid test barred aligned en zh notes".split()
_PICTURES = (".png", ".svg", ".pdf")
_LONGEST_STEPS = 32
_COLUMNS = ["note_start", "note_length", "note_pitch"]


def counts(folder: Path) -> dict[str, Counter[str]]:
    """For each source and for `all`: songs, notes, and the distinct songs of every other kind."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    seen = set()
    columns = ["source", "cluster", "split", "barred", "aligned", "language", "notes"]
    for batch in store.read_index(folder).select(columns).to_batches(1024):
        for row in batch.to_pylist():
            flags = [flag for flag in ("barred", "aligned") if row[flag]]
            for source in (row["source"], ""):
                totals[source].update(songs=1, notes=row["notes"])
                for kind in filter(None, ("distinct", row["split"], row["language"], *flags)):
                    totals[source][kind] += (source, kind, row["cluster"]) not in seen
                    seen.add((source, kind, row["cluster"]))
    return {name or "all": totals[name] for name in sorted(totals, key=lambda n: (not n, n))}


def table(folder: Path) -> str:
    rows = [_HEADINGS]
    rows += [[s, *(f"{c[kind]:,}" for kind in _HEADINGS[1:])] for s, c in counts(folder).items()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )


def histograms(folder: Path) -> dict[str, np.ndarray]:
    """For each source, its canonical songs' notes counted by pitch, duration and rest before.

    The last two are in sixteenths, up to two bars, and count only barred songs.
    """
    index = store.read_index(folder)
    totals: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((3, 128), int))
    for listings, part in store.read_parts(folder, index.filter(index["canonical"]), _COLUMNS):
        for number, listing in enumerate(listings):
            starts, lengths, pitches = (_array(part[name][number]) for name in _COLUMNS)
            total = totals[listing["source"]]
            total[0] += np.bincount(pitches, minlength=128)
            if listing["barred"]:
                rests = starts[1:] - (starts + lengths)[:-1]
                for row, ticks in ((1, lengths), (2, rests)):
                    steps = np.minimum(np.round(ticks / SIXTEENTH), _LONGEST_STEPS).astype(int)
                    total[row] += np.bincount(steps, minlength=128)
    return dict(sorted(totals.items()))


def draw(folder: Path, path: Path, force: bool = False) -> None:
    """A row of three histograms for each source."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    if path.suffix.lower() not in _PICTURES:
        raise CantilenaError(f"{path}: cannot draw that kind; use {', '.join(_PICTURES)}")
    files.check_writable(path, force)
    totals = histograms(folder)
    figure = Figure(figsize=(11, 0.6 + 1.5 * len(totals)), layout="constrained")
    grid = figure.subplots(len(totals), 3, sharex="col", squeeze=False)
    beats = np.arange(_LONGEST_STEPS + 1) * SIXTEENTH / QUARTER
    for row, (source, total) in zip(grid, totals.items(), strict=True):
        row[0].set_ylabel(source, parse_math=False)
        for axes, found, places in zip(row, total, (np.arange(128), beats, beats), strict=True):
            shares, shown = found / max(found.sum(), 1), np.flatnonzero(found)
            axes.bar(
                places[shown], shares[shown], 0.8 * places[1], log=axes is row[2] and found.any()
            )
            axes.yaxis.set_major_formatter(PercentFormatter(1, 2 if axes is row[2] else None))
            axes.spines[["top", "right"]].set_visible(False)
            if not found.any():
                axes.set_yticks([])
                axes.text(0.5, 0.5, "no barred songs", ha="center", transform=axes.transAxes)
    labels = "MIDI pitch", "Duration, in quarter notes", "Rest before a note, in quarter notes"
    for axes, label in zip(grid[-1], labels, strict=True):
        axes.set_xlabel(label)
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=110)
    files.write_bytes(path, picture.getvalue())


def _array(values: pa.ListScalar) -> np.ndarray:
    return np.asarray(values.values)
