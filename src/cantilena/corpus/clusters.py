"""Grouping the versions of one song: by its words, by its tune, or by its title and a little."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from cantilena.corpus.fingerprints import SKETCH_SIZE

# The least that two versions have in common: hashes, and a share of the smaller sketch.
_EVIDENCE = {"words": (6, 0.25), "tune": (6, 0.14)}
_FAINT_WORDS = 4, 0.13
"""Too little to call two songs one, yet all that a copy with half its words missing may share."""
_BLOCK_SONGS = 1000
_NO_HASH = 2**32 - 1


def cluster(songs: pa.Table) -> np.ndarray:
    """A cluster's number for each row of a table with `words`, `tune` and `title` columns."""
    names = [_plain(title or "") for title in songs["title"].to_pylist()]
    titles = pa.array(names, pa.string()).dictionary_encode().indices.to_numpy()
    titled = np.array([bool(name) for name in names], bool)
    links = [np.zeros((2, 0), int)]
    for kind, (least, least_share) in _EVIDENCE.items():
        for a, b, shared, share in overlaps(songs[kind]):
            namesakes = titled[a] & (titles[a] == titles[b])
            links.append(
                np.stack([a, b])[:, namesakes | (shared >= least) & (share >= least_share)]
            )
    a, b = np.concatenate(links, axis=1)
    graph = sparse.coo_array((np.ones(len(a), bool), (a, b)), shape=(len(songs), len(songs)))
    return np.asarray(connected_components(graph, directed=False)[1])


def resemblances(songs: pa.Table) -> Iterator[tuple[int, int]]:
    """Pairs of rows, each both ways round, whose words are at least faintly alike."""
    least, least_share = _FAINT_WORDS
    for a, b, shared, share in overlaps(songs["words"]):
        alike = (shared >= least) & (share >= least_share)
        for first, second in zip(a[alike].tolist(), b[alike].tolist(), strict=True):
            yield from ((first, second), (second, first))


def overlaps(sketches: pa.ChunkedArray) -> Iterator[tuple[np.ndarray, ...]]:
    """Pairs of rows with hashes in common, how many, and their share of the smaller song.

    A full sketch has no hash above its last, so a pair is compared below the lower such ceiling.
    """
    sizes = pc.list_value_length(sketches).to_numpy()
    if not sizes.any():
        return
    used = np.arange(SKETCH_SIZE) < sizes[:, None]
    hashes = np.full(used.shape, _NO_HASH, np.uint32)
    hashes[used] = pc.list_flatten(sketches).to_numpy()
    holds = _incidence(hashes, used)
    held_by = holds.T.tocsr()
    for first in range(0, len(sizes), _BLOCK_SONGS):
        pairs = (holds[first : first + _BLOCK_SONGS] @ held_by).tocoo()
        a, b = pairs.row + first, pairs.col
        once = (a < b) & (pairs.data > 1)
        a, b, shared = a[once], b[once], pairs.data[once]
        ceiling = np.minimum(np.minimum(hashes[a, -1], hashes[b, -1]), _NO_HASH - 1)[:, None]
        below = [np.count_nonzero(hashes[side] <= ceiling, axis=1) for side in (a, b)]
        yield a, b, shared, shared / np.minimum(*below)


def _incidence(hashes: np.ndarray, used: np.ndarray) -> sparse.csr_array:
    """A row for each song, and a column for each hash that more than one song has."""
    ordered = hashes[used]
    ordered.sort()
    repeats = ordered[1:][ordered[1:] == ordered[:-1]]
    common = np.append(np.unique(repeats), np.uint32(_NO_HASH))
    blocks = []
    for first in range(0, len(hashes), _BLOCK_SONGS):
        block = slice(first, first + _BLOCK_SONGS)
        columns = np.searchsorted(common, hashes[block]).astype(np.int32)
        held = used[block] & (common[columns] == hashes[block])
        starts = np.append(0, np.cumsum(held.sum(axis=1))).astype(np.int32)
        entries = np.ones(starts[-1], np.int8), columns[held], starts
        blocks.append(sparse.csr_array(entries, shape=(len(held), len(common))))
    return sparse.vstack(blocks, "csr")


def _plain(title: str) -> str:
    return re.sub(r"\(.*?\)|[\W_]", "", title.casefold())
