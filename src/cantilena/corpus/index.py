"""The last step of a build: filter, cluster and split the songs in the parts, and list the rest."""

import csv
import io
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from cantilena.corpus import splits, store
from cantilena.corpus.parts import FACT_COLUMNS, SCHEMA
from cantilena.errors import CantilenaError
from cantilena.files import write_bytes
from cantilena.song import Language

SKIPPED = "skipped.tsv"


@dataclass(frozen=True, slots=True)
class Summary:
    songs: int
    clusters: int
    skipped: int


def part_paths(folder: Path) -> list[Path]:
    return sorted(p for p in (folder / store.PARTS).glob("*.parquet") if p.stem.isdecimal())


def newest(folder: Path, columns: list[str]) -> pa.Table:
    """The last reading of each file, with its id, its part and its row there."""
    columns = list(dict.fromkeys(["id", *columns]))

    def placed(table: pa.Table, part: str) -> pa.Table:
        table = table.append_column("part", pa.array([part] * len(table), pa.string()))
        return table.append_column("row", pa.array(range(len(table)), pa.int32()))

    tables = [placed(store.read_table(path, columns), path.name) for path in part_paths(folder)]
    table = pa.concat_tables(
        [placed(SCHEMA.empty_table().select(columns), ""), *tables], promote_options="default"
    )
    last = {name: number for number, name in enumerate(table["id"].to_pylist())}
    if len(last) == len(table):
        return table
    return table.take(pa.array(sorted(last.values()), pa.int64()))


def write(
    folder: Path, language: Language | None, min_alignment: float, hold_out: Collection[str]
) -> Summary:
    files = newest(folder, [*FACT_COLUMNS, "title", "language", "style"])
    failed = files.filter(pc.field("skipped").is_valid())
    skipped = dict(zip(failed["id"].to_pylist(), failed["skipped"].to_pylist(), strict=True))
    songs = files.filter(pc.field("skipped").is_null()).drop_columns(
        ["skipped", "digest", "origin"]
    )
    sources, in_use = (set(files[name].unique().to_pylist()) for name in ("source", "part"))
    del files, failed
    if unknown := set(hold_out) - sources:
        raise CantilenaError(f"no source is called {min(unknown)}; name its folder or archive")
    # Songs that a filter leaves out still join the versions on either side of them.
    clusters, sides, ledger = splits.assign(songs, splits.read_ledger(folder), hold_out)
    songs = songs.drop_columns(["words", "tune"])
    songs = songs.append_column("cluster", pa.array(clusters, pa.string()))
    songs = songs.append_column("split", pa.array(sides, pa.string()))
    kept, best = [], dict[tuple[str, str], tuple[Any, ...]]()
    rows = (row for batch in songs.to_batches(1024) for row in batch.to_pylist())
    for number, row in enumerate(rows):
        if reason := _left_out(row, language, min_alignment):
            skipped[row["id"]] = reason
        else:
            kept.append(number)
            group, merit = (row["source"], row["cluster"]), (*_merit(row), number)
            best[group] = max(merit, best.get(group, merit))
    _report(folder / SKIPPED, skipped)
    if not kept:
        raise CantilenaError(f"no songs were found or kept; {folder / SKIPPED} says why")
    winners = {merit[-1] for merit in best.values()}
    listing = songs.take(kept).append_column("canonical", pa.array(n in winners for n in kept))
    splits.write_ledger(folder, ledger)
    store.write_table(folder / store.INDEX, listing)
    for path in part_paths(folder):
        if path.name not in in_use:
            path.unlink()
    return Summary(len(kept), len({cluster for _, cluster in best}), len(skipped))


def _left_out(row: dict[str, Any], language: Language | None, min_alignment: float) -> str | None:
    if row["split"] is None:
        return "it is too like a held-out song to train on, and too like a training song to test on"
    if language and row["sung_in"] != language:
        return f"it is not sung in the language asked for, {language}"
    alignment = float(row["aligned"]) if row["alignment"] is None else row["alignment"]
    if row["syllables"] and alignment < min_alignment:
        return f"its words cannot be shown to fall on their notes {min_alignment:.0%} of the time"
    return None


def _merit(row: dict[str, Any]) -> tuple[Any, ...]:
    flags = row["barred"], row["aligned"], row["timed"], row["language"] is not None
    whole = "medley" not in f"{row['id']} {row['title']}".lower()
    return whole, *flags, row["chords"] > 0, round(row["quality"], 2), row["notes"], row["id"]


def _report(path: Path, skipped: dict[str, str]) -> None:
    text = io.StringIO()
    rows = [("file", "reason"), *sorted(skipped.items())]
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(rows)
    write_bytes(path, text.getvalue().encode())
