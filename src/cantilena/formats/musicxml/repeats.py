"""The order in which a score's measures are played."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cantilena.errors import CantilenaError
from cantilena.formats.musicxml.signs import Signs
from cantilena.song.check import MAX_BARS


@dataclass(slots=True)
class Repeat:
    body: range
    endings: list[range] = field(default_factory=list)
    passes: list[range] = field(default_factory=list)
    """For each pass through the body, the ending that follows it, which may be empty."""

    @property
    def stop(self) -> int:
        return (self.endings[-1] if self.endings else self.body).stop

    def add_pass(self) -> None:
        self.passes.insert(-1, self.passes[max(len(self.passes) - 2, 0)])


class Form:
    """The repeats and jumps of a score."""

    def __init__(self, signs: Sequence[Signs]) -> None:
        self.signs = signs
        self.repeats = _find_repeats(signs)
        self.jump = next(iter(self._marked("da_capo", "dal_segno")), None)
        before = range(0 if self.jump is None else self.jump + 1)
        segnos = [i for i in self._marked("segno") if i in before]
        from_sign = self.jump is not None and "dal_segno" in signs[self.jump].jumps
        self.target = segnos[0] if segnos and from_sign else 0
        self.coda = next((i for i in self._marked("coda") if i not in before), len(before))
        # The sign for "to coda" is often a bare coda sign.
        exits = self._marked("to_coda") + self._marked("coda")[:-1] + self._marked("fine")
        self.exit = next((i for i in exits if self.target <= i < self.coda), None)

    def _marked(self, *names: str) -> list[int]:
        return [i for i, signs in enumerate(self.signs) if not signs.jumps.isdisjoint(names)]

    @property
    def seams(self) -> set[int]:
        """The measures that can be reached from, or follow a way out to, somewhere else."""
        spans = [span for repeat in self.repeats for span in (repeat.body, *repeat.endings)]
        seams = {edge for span in spans for edge in (span.start, span.stop)}
        if self.jump is not None:
            seams |= {self.target, self.coda, self.jump + 1, (self.exit or self.jump) + 1}
        return seams

    def order(self) -> list[int]:
        """Measure indices as played. After a D.C. or D.S., repeats go straight to the last pass."""
        order = self._played(0, repeating=True)
        if self.jump is None or self.jump not in order:
            return order
        order = order[: len(order) - order[::-1].index(self.jump)]
        again = self._played(self.target, repeating=False)
        if self.exit is None:
            return order + again
        again = again[: again.index(self.exit) + 1] if self.exit in again else again
        if self.signs[self.exit].jumps.isdisjoint(("coda", "to_coda")) or again[-1] != self.exit:
            return order + again
        return order + again + self._played(self.coda, repeating=True)

    def _played(self, start: int, repeating: bool) -> list[int]:
        order: list[int] = []
        for repeat in self.repeats:
            if start >= repeat.body.stop:
                continue
            order += range(start, repeat.body.start)
            passes = repeat.passes
            if not repeating:
                passes = [e for e in passes if self.exit in e][:1] or passes[-1:]
            for ending in passes:
                order += [*range(max(start, repeat.body.start), repeat.body.stop), *ending]
                start = repeat.body.start
            check_length(order)
            start = repeat.stop
        return [*order, *range(start, len(self.signs))]


def check_length(order: Sequence[int]) -> None:
    if len(order) > MAX_BARS:
        raise CantilenaError(f"with its repeats the song has over {MAX_BARS:,} bars; split it")


def _find_repeats(signs: Sequence[Signs]) -> list[Repeat]:
    repeats = []
    start = index = 0
    while index < len(signs):
        if signs[index].opens_repeat:
            start = index
        if signs[index].ending and index > start:
            repeat = _with_endings(signs, range(start, index))
        elif signs[index].times:
            repeat = Repeat(range(start, index + 1), [], [range(0)] * signs[index].times)
        else:
            index += 1
            continue
        repeats.append(repeat)
        start = index = repeat.stop
    return repeats


def _with_endings(signs: Sequence[Signs], body: range) -> Repeat:
    endings = [_ending(signs, body.stop)]
    while (
        (index := endings[-1].stop) < len(signs)
        and signs[index].ending
        and not signs[index].opens_repeat
    ):
        endings.append(_ending(signs, index))
    numbered = {number: span for span in endings for number in signs[span.start].ending}
    if 0 in numbered or not all(span in numbered.values() for span in endings):
        passes = list(endings)
    else:
        passes = [numbered[number] for number in sorted(numbered)]
    if signs[passes[-1][-1]].times and len(endings) == 1:
        passes.append(range(0))
    return Repeat(body, endings, passes)


def _ending(signs: Sequence[Signs], start: int) -> range:
    """An ending runs to its repeat sign or the next ending, wherever its bracket stops."""
    closed = None
    for index in range(start, min(start + 32, len(signs))):
        if index > start and (signs[index].opens_repeat or 1 in signs[index].ending):
            break
        if index > start and signs[index].ending:
            return range(start, index)
        if signs[index].times:
            return range(start, index + 1)
        if closed is None and signs[index].closes_ending:
            closed = index
            if 1 not in signs[start].ending:
                break
    return range(start, (closed or start) + 1)
