"""What the listeners said: means with confidence intervals, and the raw ratings."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, fields
from math import sqrt
from statistics import fmean, stdev

from scipy.stats import t

from cantilena.studio.listening.presets import Design
from cantilena.studio.listening.store import Rating


@dataclass(frozen=True)
class Mean:
    value: float
    margin: float | None
    """Half the width of the 95% interval. One listener gives none."""
    listeners: int

    def __str__(self) -> str:
        margin = "" if self.margin is None else f" ± {self.margin:.2f}"
        return f"{self.value:.2f}{margin} (n={self.listeners})"


def means(ratings: Iterable[Rating], question: str) -> dict[str, Mean]:
    """Each source's mean for a question, without practice.

    One person's ratings are not independent, so each listener counts once, with their own mean,
    and the interval is Student's t over listeners.
    """
    scores: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for rating in ratings:
        if rating.question == question and not rating.practice:
            scores[rating.source][rating.listener].append(rating.score)
    return {source: _mean([fmean(own) for own in by.values()]) for source, by in scores.items()}


def _mean(values: list[float]) -> Mean:
    count = len(values)
    margin = float(t.ppf(0.975, count - 1)) * stdev(values) / sqrt(count) if count > 1 else None
    return Mean(fmean(values), margin, count)


def table(ratings: Sequence[Rating], design: Design) -> str:
    """A Markdown table of sources by questions."""
    columns = {question.name: means(ratings, question.name) for question in design.questions}
    sources = sorted({source for column in columns.values() for source in column})
    if not sources:
        return "Nobody has given a rating that counts yet."
    rows = [["source", *columns]]
    rows += [[s, *(str(column.get(s, "")) for column in columns.values())] for s in sources]
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
    note = f"Means from 1 to {design.scale}, with 95% intervals over n listeners."
    return "\n".join([*lines, "", note])


def as_csv(ratings: Iterable[Rating]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(field.name for field in fields(Rating))
    writer.writerows(map(astuple, ratings))
    return text.getvalue().encode()
