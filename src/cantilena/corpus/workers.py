"""Spreading jobs over local processes or a Dask cluster, a few at a time."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from cantilena.errors import CantilenaError
from cantilena.extras import needs

Job = TypeVar("Job")
Result = TypeVar("Result")
_CONNECT_SECONDS = 10


def spread(
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int, scheduler: str | None = None
) -> Iterator[tuple[Job, Result | None]]:
    """Each job with its result, in order; the result is None if the job kills its worker.

    Jobs are drawn only as workers come free, so memory does not grow with their number.
    One worker is this process itself.
    """
    if scheduler:
        with _cluster(scheduler) as (executor, threads, killed):
            for job, future in _ahead(executor, work, iter(jobs), 2 * threads, deque()):
                yield job, None if isinstance(future.exception(), killed) else future.result()
    elif workers == 1:
        yield from ((job, work(job)) for job in jobs)
    else:
        yield from _in_processes(work, iter(jobs), workers)


def _in_processes(
    work: Callable[[Job], Result], jobs: Iterator[Job], workers: int
) -> Iterator[tuple[Job, Result | None]]:
    pending: deque[tuple[Job, Future[Result]]] = deque()
    while True:
        with _processes(workers) as executor, suppress(BrokenExecutor):
            for job, future in _ahead(executor, work, jobs, 2 * workers, pending):
                yield job, future.result()
            return
        # A dying process takes every pending job with it, so each is tried again on its own.
        while pending:
            job = pending.popleft()[0]
            with _processes(1) as executor:
                future = executor.submit(work, job)
                died = isinstance(future.exception(), BrokenExecutor)
            yield job, None if died else future.result()


def _ahead(
    executor: Executor,
    work: Callable[[Job], Result],
    jobs: Iterator[Job],
    window: int,
    pending: deque[tuple[Job, Future[Result]]],
) -> Iterator[tuple[Job, Future[Result]]]:
    """Jobs with their futures. A job stays in `pending` until its caller has come back for more."""
    for job in jobs:
        pending.append((job, Future()))
        pending[-1] = job, executor.submit(work, job)
        if len(pending) >= window:
            yield pending[0]
            pending.popleft()
    while pending:
        yield pending[0]
        pending.popleft()


@contextmanager
def _processes(workers: int) -> Iterator[Executor]:
    # Forking would copy the locks of Arrow's threads, held or not.
    executor = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int, type[Exception]]]:
    """The cluster's executor, its number of threads, and how it reports a killed worker."""
    with needs("cluster"):
        from distributed import Client, KilledWorker
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CantilenaError(f"no Dask scheduler answers at {address}; check it") from error
    with client:
        threads = sum(client.nthreads().values())
        yield client.get_executor(pure=False), max(threads, 1), KilledWorker
