"""Batches whose order depends only on the seed and the epoch, so that a resumed run repeats it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

_POOL_BATCHES = 50


@dataclass
class Batches:
    """A data set cut into batches of `size` rows for each process.

    Without `collate`, a batch is `data[indices]`, which suits a `TensorDataset`. With it, a batch
    is `collate([data[i] for i in indices])`. Given `lengths`, a training batch holds rows of like
    length, which saves padding. `per_epoch` ends an epoch after that many batches: a checkpoint
    is written each epoch, so use it to keep epochs to a minute or two.

    Random draws made with torch's, NumPy's or Python's global generator, in `data`, `collate` or
    the network, repeat exactly on resuming. A generator of your own does not.
    """

    data: Any
    size: int
    collate: Callable[[list[Any]], Any] | None = None
    lengths: Sequence[int] | np.ndarray | None = None
    per_epoch: int | None = None

    def fetch(self, indices: np.ndarray) -> Any:
        if self.collate:
            return self.collate([self.data[index] for index in indices.tolist()])
        return self.data[indices]

    def in_order(self) -> list[np.ndarray]:
        """The indices of each batch, with every row once."""
        return self._cut(np.arange(len(self.data)))

    def steps(self, processes: int = 1) -> int:
        """The batches that each process takes in an epoch."""
        return -(-(self.per_epoch or self._per_pass) // processes)

    def shuffled(
        self, seed: int, epoch: int, rank: int = 0, processes: int = 1
    ) -> list[np.ndarray]:
        """One process's batches for an epoch, read from an endless series of shuffled passes."""
        count = self.steps(processes) * processes
        first, skipped = divmod(epoch * count, self._per_pass)
        passes = range(first, first - (skipped + count) // -self._per_pass)
        series = [batch for number in passes for batch in self._pass(seed, number)]
        return series[skipped + rank : skipped + count : processes]

    @property
    def _per_pass(self) -> int:
        return -(-len(self.data) // self.size)

    def _pass(self, seed: int, number: int) -> list[np.ndarray]:
        random = np.random.default_rng([seed, number])
        order = random.permutation(len(self.data))
        if self.lengths is None:
            return self._cut(order)
        pool = np.arange(len(order)) // (self.size * _POOL_BATCHES)
        batches = self._cut(order[np.lexsort((np.asarray(self.lengths)[order], pool))])
        return [batches[index] for index in random.permutation(len(batches))]

    def _cut(self, order: np.ndarray) -> list[np.ndarray]:
        return [order[start : start + self.size] for start in range(0, len(order), self.size)]


@dataclass
class Loader:
    """What Lightning iterates. It asks `order` at an epoch's first batch and no sooner."""

    batches: Batches
    order: Callable[[], list[np.ndarray]]

    def __len__(self) -> int:
        return len(self.order())

    def __iter__(self) -> Iterator[Any]:
        for indices in self.order():
            yield self.batches.fetch(indices)
