"""The model card, `card.md`, that lies beside every trained network."""

import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from cantilena.files import write_bytes
from cantilena.training.checkpoints import Run


def write_card(
    folder: Path,
    name: str,
    *,
    summary: str,
    data: str,
    figures: Mapping[str, float | str],
    run: Run | None = None,
    limits: str = "",
) -> None:
    """Write `folder/card.md`.

    `summary` says what the model is, `data` names its sources and their licences, and `figures`
    are measured on held-out songs. The command is this process's own, with paths cut to a name.
    """
    parts = [f"# {name}", summary, "## Data", data, "## Training", f"    {command(sys.argv[1:])}"]
    if run:
        parts.append(
            f"{run.epochs} epochs on {run.hardware}: {run.seconds / 60:.1f} minutes, with "
            f"{run.cpu_seconds / 60:.1f} of processor time. Epoch {run.best_epoch} was kept."
        )
    rows = [f"| {k} | {v if isinstance(v, str) else f'{v:.4g}'} |" for k, v in figures.items()]
    parts += ["## Held-out figures", "\n".join(["| Figure | Value |", "|---|---|", *rows])]
    if limits:
        parts += ["## Limits", limits]
    write_bytes(folder / "card.md", ("\n\n".join(parts) + "\n").encode())


def command(arguments: Sequence[str]) -> str:
    """A command line that says nothing of the machine's folders."""

    def shortened(argument: str) -> str:
        option, equals, value = argument.rpartition("=")
        outside = Path(value).is_absolute() or value.startswith(("..", "~"))
        return option + equals + (Path(value).name if outside else value)

    return shlex.join(["cantilena", *map(shortened, arguments)])
