"""Timing on a noisy machine: the sides take turns in one run, and medians are compared."""

import time
from collections.abc import Callable
from statistics import median


def race(*sides: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each side's median time in seconds, after one round to warm up."""
    times: list[list[float]] = [[] for _ in sides]
    for _ in range(rounds + 1):
        for side, record in zip(sides, times, strict=True):
            start = time.perf_counter()
            side()
            record.append(time.perf_counter() - start)
    return [median(record[1:]) for record in times]


def report(work: str, ours: float, baseline: float | None = None, note: str = "") -> None:
    """Print one row: our seconds, the baseline's, and how many times faster we are."""
    against = f"  baseline {baseline:8.3f} s  {baseline / ours:5.1f}x" if baseline else ""
    print(f"{work:<52}{ours:8.3f} s{against}  {note}".rstrip(), flush=True)
