"""Grouping the versions of one song, by shared words, shared tune, or a title and a little of each."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from cantilena.corpus.fingerprints import SKETCH_SIZE

# The least that two versions have in common: hashes, and a share of the smaller sketch.
_EVIDENCE = {"words": (6, 0.25), "tune": (6, 0.14)}
_BLOCK_SONGS = 2000


def cluster(songs: pa.Table) -> np.ndarray:
    """A cluster's number for each row of a table with `words`, `tune` and `title` columns."""
    names = [_plain(title or "") for title in songs["title"].to_pylist()]
    titles = np.unique(names, return_inverse=True)[1]
    titled = np.array([bool(name) for name in names], bool)
    links = [np.zeros((2, 0), int)]
    for kind, (least, least_share) in _EVIDENCE.items():
        for a, b, shared, share in overlaps(songs[kind].combine_chunks()):
            namesakes = titled[a] & (titles[a] == titles[b])
            links.append(
                np.stack([a, b])[:, namesakes | (shared >= least) & (share >= least_share)]
            )
    a, b = np.concatenate(links, axis=1)
    graph = sparse.coo_array((np.ones(len(a), bool), (a, b)), shape=(len(songs), len(songs)))
    return np.asarray(connected_components(graph, directed=False)[1])


def overlaps(sketches: pa.ListArray) -> Iterator[tuple[np.ndarray, ...]]:
    """Pairs of rows with hashes in common, how many, and their share of the smaller song.

    A full sketch has no hash above its last, so a pair is compared below the lower such ceiling.
    """
    hashes = sketches.flatten().to_numpy().astype(np.int64)
    if not len(hashes):
        return
    sizes = sketches.value_lengths().to_numpy()
    ends = np.cumsum(sizes)
    ceilings = np.where(sizes == SKETCH_SIZE, hashes[ends - 1], 2**32 - 1)
    rows = np.repeat(np.arange(len(sizes)), sizes)
    in_order = rows << 32 | hashes
    columns = np.unique(hashes, return_inverse=True)[1]
    holds = sparse.csr_array(
        (np.ones(len(rows), np.int8), (rows, columns)), shape=(len(sizes), columns.max() + 1)
    )
    held_by = holds.T.tocsr()
    for first in range(0, len(sizes), _BLOCK_SONGS):
        pairs = (holds[first : first + _BLOCK_SONGS] @ held_by).tocoo()
        a, b = pairs.row.astype(np.int64) + first, pairs.col.astype(np.int64)
        once = (a < b) & (pairs.data > 1)
        a, b, shared = a[once], b[once], pairs.data[once]
        ceiling = np.minimum(ceilings[a], ceilings[b])
        below = [
            np.searchsorted(in_order, side << 32 | ceiling, "right") - (ends - sizes)[side]
            for side in (a, b)
        ]
        yield a, b, shared, shared / np.minimum(*below)


def _plain(title: str) -> str:
    return re.sub(r"\(.*?\)|[\W_]", "", title.casefold())
