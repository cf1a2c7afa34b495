"""Grouping rows into sections, and writing out the sections that a heading recalls."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

from cantilena.errors import CantilenaError
from cantilena.text.headings import Heading
from cantilena.text.rows import Row

_PARAGRAPH_CHARACTERS = 120


@dataclass(slots=True)
class Block:
    """A section as it was typed."""

    number: int
    heading: Heading | None = None
    rows: list[Row] = field(default_factory=list)
    times: int = 1


def blocks_of(rows: list[Row]) -> list[Block]:
    """The sections in the order they are sung. Every one has words."""
    spacing = _line_spacing(rows)
    # People who leave a blank line under one heading leave it under all.
    under_heading = min(
        (b.gap for a, b in pairwise(rows) if a.heading and a.heading.role and b.text), default=0
    )
    blocks: list[Block] = []
    filled: set[str] = set()
    for row in rows:
        last = blocks[-1] if blocks else None
        if row.heading:
            blocks.append(Block(row.number, row.heading, times=row.times))
        elif not row.text:
            if last:
                last.times *= row.times
        elif last and last.rows and row.gap <= spacing and last.times == 1:
            last.rows.append(row)
        elif last and last.heading and _heads(last, row, spacing, under_heading, filled):
            last.rows.append(row)
            filled.add(last.heading.key)
        else:
            blocks.append(Block(row.number, rows=[row]))
    return _recalled(blocks)


def _line_spacing(rows: list[Row]) -> int:
    """How many blank lines stand between the lines of one section: 1 if double-spaced."""
    gaps = [b.gap for a, b in pairwise(rows) if a.text and b.text]
    if len(set(gaps)) == 1 and median(len(row.text) for row in rows) > _PARAGRAPH_CHARACTERS:
        return 0
    return min(gaps, default=0)


def _heads(block: Block, row: Row, spacing: int, under_heading: int, filled: set[str]) -> bool:
    """Whether a row belongs under a block's heading."""
    if block.rows:
        return row.gap <= spacing
    if not block.heading or block.heading.recalls or not block.heading.label:
        return False
    if block.heading.wordless or block.heading.role in (None, "intro"):
        return row.gap <= max(spacing, under_heading * (block.heading.role is None))
    return row.gap <= max(spacing, under_heading) or block.heading.key not in filled


def _recalled(blocks: list[Block]) -> list[Block]:
    """Give each bare heading the words of the latest section of its name, or else its role."""
    known: dict[str, Block] = {}

    def remember(block: Block) -> None:
        if block.heading and block.rows:
            known[block.heading.key] = block
            if block.heading.role in ("chorus", "pre-chorus"):
                known[f"a {block.heading.role}"] = block

    for block in reversed(blocks):
        remember(block)
    result = []
    for block in blocks:
        remember(block)
        if block.rows:
            result.append(block)
        elif heading := block.heading:
            source = known.get(heading.key) or known.get(f"a {heading.role}")
            if source:
                result.append(replace(source, times=block.times))
            elif heading.recalls or heading.role == "chorus":
                raise CantilenaError(
                    f"line {block.number}: there is no {heading.label} to repeat;"
                    f" put [{heading.label}] above its words"
                )
    return result
