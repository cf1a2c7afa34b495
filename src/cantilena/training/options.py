"""How and where to train. This module needs no torch, so the command line can import it."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class TrainingOptions:
    epochs: int | None = None
    """None for the model's own number."""
    seed: int = 0
    minutes: float | None = None
    """Stop after the epoch that passes this time, counted over every resumption."""
    checkpoints: Path | None = None
    """None for the user's cache folder."""
    restart: bool = False
    """Ignore the checkpoint of an earlier run with the same settings."""
    accelerator: str = "auto"
    devices: int = 1
    """Processes on each machine. More than one in all trains with DDP."""
    nodes: int = 1
    threads: int | None = None
    bf16: bool = False
    """Multiply in bfloat16: two or three times as fast on hardware that has it, slower without."""
