"""Splitting by cluster, for good: a ledger keeps every song on the side where it first fell.

A ledger holds a hash of each song's id with its split, and the sketches of held-out songs, by
which their versions are known in any later source. The package carries the ledger of the songs
behind its weights, and every corpus keeps its own.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from hashlib import blake2b
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cantilena.corpus import store
from cantilena.corpus.clusters import cluster, resemblances

LEDGER = "splits.parquet"
SHIPPED_LEDGER = Path(__file__).with_name(LEDGER)
SKETCH = pa.list_(pa.uint32())
_SCHEMA = pa.schema({"key": pa.int64(), "split": pa.string(), "words": SKETCH, "tune": SKETCH})
# A source holds out the first share of its clusters; a small one holds out this number instead,
# so that its figures mean something, up to the last share.
_QUOTAS = {"test": (0.05, 110, 0.12), "valid": (0.05, 80, 0.08)}
_FEWEST_TO_SPLIT = 25
"""A source with fewer distinct songs has none to spare."""


def read_ledger(folder: Path) -> pa.Table:
    """The corpus's own ledger, with whatever the shipped one adds to it."""
    ledger = _SCHEMA.empty_table()
    for path in filter(Path.exists, (folder / LEDGER, SHIPPED_LEDGER)):
        table = store.read_table(path).replace_schema_metadata().cast(_SCHEMA)
        known = pc.is_in(table["key"], ledger["key"].combine_chunks())
        ledger = pa.concat_tables([ledger, table.filter(pc.invert(known))])
    return ledger


def write_ledger(folder: Path, ledger: pa.Table) -> None:
    # Sorted hashes differ little from their neighbours, which halves the file.
    hashes = ["key", "words.list.element", "tune.list.element"]
    store.write_table(
        folder / LEDGER,
        ledger.sort_by("key"),
        use_dictionary=["split"],
        column_encoding=dict.fromkeys(hashes, "DELTA_BINARY_PACKED"),
    )


def assign(
    songs: pa.Table, ledger: pa.Table, hold_out: Collection[str] = ()
) -> tuple[list[str], list[str | None], pa.Table]:
    """Each song's cluster and split, and the ledger with these songs added.

    `songs` has the columns id, source, title, words and tune. Every cluster with a song of a
    source in `hold_out` is a test cluster. A cluster that joins a song once trained on to a
    held-out one is fit for neither use, and its split is None; so is that of a training cluster
    whose words resemble a held-out song's.
    """
    sources = songs["source"].to_pylist()
    keys = [_key(name) for name in songs["id"].to_pylist()]
    known = dict(zip(ledger["key"].to_pylist(), ledger["split"].to_pylist(), strict=True))
    held = ledger.filter(pc.field("split") != "train")
    tables = [songs.select(["title", "words", "tune"]), held.select(["words", "tune"])]
    both = pa.concat_tables(tables, promote_options="default")
    every = cluster(both).tolist()
    claims: dict[int, set[str]] = defaultdict(set)
    for label, split in zip(every[len(keys) :], held["split"].to_pylist(), strict=True):
        claims[label].add(split)
    labels, names = every[: len(keys)], dict[int, int]()
    for label, key, source in zip(labels, keys, sources, strict=True):
        names[label] = min(key, names.get(label, key))
        claims[label].update([known[key]] if key in known else [])
        claims[label].update(["test"] if source in hold_out else [])
    settled = {label: _settle(claim) for label, claim in claims.items() if claim}
    _draw(settled, sorted(zip(labels, sources, strict=True), key=lambda pair: names[pair[0]]))
    for a, b in resemblances(both):
        if settled[every[a]] == "train" and settled[every[b]] in ("test", "valid"):
            settled[every[a]] = None
    splits = [settled[label] for label in labels]
    return (
        [f"{names[label]:010x}" for label in labels],
        splits,
        _extended(ledger, songs, keys, labels, splits),
    )


def _key(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=5).digest())


def _settle(claims: set[str]) -> str | None:
    if "train" in claims:
        return "train" if len(claims) == 1 else None
    return "test" if "test" in claims else "valid"


def _draw(settled: dict[int, str | None], members: Sequence[tuple[int, str]]) -> None:
    """Fill each source's quotas from its unsettled clusters, smallest source first."""
    by_source: dict[str, list[int]] = defaultdict(list)
    for label, source in dict.fromkeys(members):
        by_source[source].append(label)
    for _, labels in sorted(by_source.items(), key=lambda item: (len(item[1]), item[0])):
        for split, (share, number, most) in _QUOTAS.items():
            quota = int(max(share * len(labels), min(number, most * len(labels))))
            quota *= len(labels) >= _FEWEST_TO_SPLIT
            lacking = max(quota - sum(settled.get(label) == split for label in labels), 0)
            free = [label for label in labels if label not in settled]
            settled.update(dict.fromkeys(free[:lacking], split))
        # A larger source must not draw from what this one has left for training.
        settled.update({label: "train" for label in labels if label not in settled})


def _extended(
    ledger: pa.Table,
    songs: pa.Table,
    keys: Sequence[int],
    labels: Sequence[int],
    splits: Sequence[str | None],
) -> pa.Table:
    """The ledger with each song once. One sketch stands for a source's versions of a song."""
    known, sketched, new, stands = set(ledger["key"].to_pylist()), set(), [], []
    sources = songs["source"].to_pylist()
    sizes = sum(pc.list_value_length(songs[kind]).to_numpy() for kind in ("words", "tune"))
    for row in np.lexsort((np.asarray(keys), -np.asarray(sizes))).tolist():
        group = labels[row], sources[row]
        if splits[row] and keys[row] not in known:
            new.append(row)
            stands.append(splits[row] != "train" and group not in sketched)
        if splits[row] != "train":
            sketched.add(group)
    rows, shown = pa.array(new, pa.int64()), pa.array(stands, pa.bool_())
    columns = [
        [keys[row] for row in new],
        [splits[row] for row in new],
        *(
            pc.if_else(shown, songs[kind].take(rows), pa.scalar([], SKETCH))
            for kind in ("words", "tune")
        ),
    ]
    return pa.concat_tables([ledger, pa.table(columns, schema=_SCHEMA)])
