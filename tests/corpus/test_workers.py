from itertools import count, islice

import pytest
from corpus.sources import folder_of, halved

from cantilena.corpus import build as building
from cantilena.corpus import store
from cantilena.corpus.workers import spread
from cantilena.errors import CantilenaError


@pytest.fixture
def alone(tmp_path, monkeypatch):
    """The songs of `mine`, as one process reads them."""
    monkeypatch.setattr(building, "_BATCH_FILES", 2)
    building.build([folder_of(tmp_path / "mine", range(7))], tmp_path / "alone", workers=1)
    return list(store.read(tmp_path / "alone"))


def test_two_processes_build_the_same_corpus_as_one(tmp_path, alone):
    building.build([tmp_path / "mine"], tmp_path / "two", workers=2)
    assert list(store.read(tmp_path / "two")) == alone


def test_a_dask_cluster_builds_the_same_corpus_until_it_is_gone(tmp_path, alone, monkeypatch):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=tmp_path / "dask",
    ) as cluster:
        address = cluster.scheduler_address
        building.build([tmp_path / "mine"], tmp_path / "dask-corpus", scheduler=address)
        assert cluster.scheduler.n_tasks == 4
    assert list(store.read(tmp_path / "dask-corpus")) == alone
    with pytest.raises(CantilenaError, match="no Dask scheduler answers"):
        building.build([tmp_path / "mine"], tmp_path / "none", scheduler="nonsense://")


def test_only_the_job_that_kills_its_worker_is_lost():
    assert list(spread(halved, [2, 3, 4], 2)) == [(2, 1), (3, None), (4, 2)]


def test_jobs_are_drawn_only_as_they_are_needed():
    jobs = count()
    assert [result for _, result in islice(spread(abs, jobs, 2), 10)] == list(range(10))
    assert next(jobs) <= 14
