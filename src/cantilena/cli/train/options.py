"""The options that every `train` command shares.

    @app.command()
    @with_training_options
    def composer(corpus: Path, output: Output, training: TrainingOptions) -> None: ...

The command gains --epochs, --seed, --minutes and the rest, and receives them as `training`.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from cantilena.errors import CantilenaError
from cantilena.training.options import TrainingOptions

__all__ = ["Force", "Output", "TrainingOptions", "prepare_folder", "with_training_options"]

Output = Annotated[Path, typer.Option("--output", "-o", help="The folder for the trained model.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the model in that folder.")]


def _option(kind: Any, text: str, *names: str, **limits: Any) -> Any:
    return Annotated[kind, typer.Option(*names, help=text, rich_help_panel="Training", **limits)]


_OPTIONS = {
    "epochs": _option(int | None, "By default, the model's own number.", min=1),
    "seed": _option(int, "For the first weights and the order of the data.", min=0, max=2**32 - 1),
    "minutes": _option(float | None, "Stop after the epoch that passes this time.", min=0),
    "checkpoints": _option(Path | None, "Their folder; by default, the user's cache."),
    "restart": _option(bool, "Start again instead of resuming.", "--restart"),
    "accelerator": _option(Literal["auto", "cpu", "cuda", "mps"], "What to train on."),
    "devices": _option(int, "Processes on each machine; several train with DDP.", min=1),
    "nodes": _option(int, "Machines; set MASTER_ADDR, MASTER_PORT and NODE_RANK on each.", min=1),
    "threads": _option(int | None, "CPU threads for each process.", min=1),
    "bf16": _option(bool, "Multiply in bfloat16: faster on hardware that has it.", "--bf16"),
}


def with_training_options(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's `training: TrainingOptions` parameter into the shared options."""

    @wraps(command)
    def wrapper(**arguments: Any) -> None:
        training = TrainingOptions(**{name: arguments.pop(name) for name in _OPTIONS})
        command(**arguments, training=training)

    keyword, defaults = inspect.Parameter.KEYWORD_ONLY, vars(TrainingOptions())
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "training"]
    shared = [
        inspect.Parameter(name, keyword, default=defaults[name], annotation=annotation)
        for name, annotation in _OPTIONS.items()
    ]
    vars(wrapper)["__signature__"] = inspect.Signature([*own, *shared])
    wrapper.__annotations__ = {p.name: p.annotation for p in [*own, *shared]}
    return wrapper


def prepare_folder(folder: Path, force: bool) -> None:
    """Make the output folder before any training, and refuse one that already holds files."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = any(folder.iterdir())
    except OSError as error:
        raise CantilenaError(f"{folder}: cannot use it as a folder: {error.strerror}") from error
    if taken and not force:
        raise CantilenaError(f"{folder}: the folder is not empty; use --force to replace its model")
