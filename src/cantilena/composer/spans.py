"""Sharing out a section's bars: how many each line gets, so that they fill whole groups of four."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

GROUP = 4
_ODDNESS = {1: 0.2, 2: 0.0, 3: 2.0, 4: 0.0, 6: 2.0, 8: 0.5}
_REST_COSTS = (0.0, 1.2, 1.4, 3.5)
_SPREAD = 0.3


@dataclass(frozen=True, slots=True)
class Need:
    """What a line asks for."""

    log_bars: float
    """The length that suits its syllables."""
    least: int
    model: int | None = None
    """The bars of the line whose tune it takes."""
    insists: bool = False
    """It takes that tune note for note."""


def share_bars(needs: Sequence[Need]) -> tuple[list[int], int]:
    """Each line's bars, and the bars of rest that complete the last group."""
    # The cheapest way to each (bar within the group, last span).
    best: dict[tuple[int, int], tuple[float, tuple[int, ...]]] = {(0, 0): (0.0, ())}
    for need in needs:
        reached: dict[tuple[int, int], tuple[float, tuple[int, ...]]] = {}
        for bars in sorted({*_ODDNESS, need.least, need.model or need.least}):
            if bars < need.least:
                continue
            own = _cost(need, bars)
            for (place, before), (cost, spans) in best.items():
                # Phrases of two and four bars start on the strong bars.
                astray = bars % 2 == 0 and place % min(bars, GROUP) > 0
                total = cost + own + astray * (1.5 if place % 2 else 0.5)
                total += 0.5 * (before not in (0, bars))
                state = ((place + bars) % GROUP, bars)
                if state not in reached or total < reached[state][0]:
                    reached[state] = (total, (*spans, bars))
        best = reached
    _, spans = min(
        (cost + _REST_COSTS[-at % GROUP], spans) for (at, _), (cost, spans) in best.items()
    )
    return list(spans), -sum(spans) % GROUP


def _cost(need: Need, bars: int) -> float:
    if need.model == bars:
        return 0.0 if need.insists else min((log(bars) - need.log_bars) ** 2 / _SPREAD**2 / 4, 8)
    cost = ((log(bars) - need.log_bars) / _SPREAD) ** 2 / 2 + _ODDNESS.get(bars, 2.0)
    return cost + (0 if need.model is None else 50 if need.insists else 2.5)
