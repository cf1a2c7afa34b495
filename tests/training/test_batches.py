import numpy as np
import pytest

from cantilena.training.batches import Batches


@pytest.mark.parametrize("seed", range(20))
def test_epochs_and_processes_read_every_row_once_a_pass(seed):
    random = np.random.default_rng(seed)
    count, size, per_epoch, processes = random.integers(1, [200, 20, 30, 4]).tolist()
    lengths = random.integers(9, size=count) if seed % 2 else None
    batches = Batches(np.arange(count), size, lengths=lengths, per_epoch=per_epoch)
    series = []
    for epoch in range(2 * count):
        shares = [batches.shuffled(seed, epoch, rank, processes) for rank in range(processes)]
        series += [row for step in zip(*shares, strict=True) for batch in step for row in batch]
        if len(series) >= 2 * count:
            break
    assert sorted(series[:count]) == sorted(series[count : 2 * count]) == list(range(count))


def test_rows_of_like_length_share_a_batch():
    lengths = np.arange(100) % 10
    batches = Batches(np.arange(100), 10, lengths=lengths).shuffled(0, 0)
    assert all(len(set(lengths[batch])) == 1 for batch in batches)


def test_collate_gets_the_rows_as_a_list():
    assert Batches(["a", "b", "c"], 2, collate="".join).fetch(np.array([2, 0])) == "ca"
