"""A run's one checkpoint file: where it is, what it remembers, and how it is replaced."""

import hashlib
import math
import os
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import Any

import lightning
import torch
from lightning.pytorch.callbacks import Checkpoint
from lightning.pytorch.plugins.io import TorchCheckpointIO
from lightning_utilities import apply_to_collection
from platformdirs import user_cache_path

from cantilena.errors import CantilenaError
from cantilena.files import replacing
from cantilena.training.batches import Batches
from cantilena.training.options import TrainingOptions


@dataclass
class Run:
    """What a training run did, over all its resumptions."""

    history: list[dict[str, float]] = field(default_factory=list)
    """Everything that the module logged, for each epoch."""
    best_epoch: int = 0
    """The epoch, from 1, whose weights the module now holds."""
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    hardware: str = ""

    @property
    def epochs(self) -> int:
        return len(self.history)

    @property
    def best(self) -> dict[str, float]:
        return self.history[self.best_epoch - 1]


def checkpoint_path(
    name: str, module: lightning.LightningModule, train: Batches, options: TrainingOptions
) -> Path:
    """A file named for the settings and data, so that a run resumes only from its own past."""
    shapes = [(key, value.shape) for key, value in module.state_dict().items()]
    recipe = (sorted(module.hparams.items()), shapes, len(train.data), train.size, train.per_epoch)
    digest = hashlib.sha256(repr((recipe, options.seed, options.devices * options.nodes)).encode())
    apply_to_collection(
        train.fetch(train.shuffled(options.seed, 0)[0]),
        torch.Tensor,
        lambda tensor: digest.update(tensor.numpy().tobytes()),
        allow_frozen=True,
    )
    folder = options.checkpoints or user_cache_path("cantilena") / "checkpoints"
    return folder / f"{name}-{digest.hexdigest()[:12]}.ckpt"


class AtomicFiles(TorchCheckpointIO):
    """A checkpoint takes the last one's place only once all of it is on the disk."""

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, *_: Any, **__: Any) -> None:
        with replacing(Path(path)) as scratch:
            scratch.parent.mkdir(parents=True, exist_ok=True)
            with scratch.open("wb") as file:
                torch.save(checkpoint, file)
                file.flush()
                os.fsync(file.fileno())

    def load_checkpoint(self, path: Any, *_: Any, **__: Any) -> dict[str, Any]:
        try:
            return torch.load(path, map_location="cpu", weights_only=True)
        except Exception as error:  # torch's errors share no narrower base
            raise CantilenaError(f"{path}: not a checkpoint; train with --restart") from error


class Keeper(Checkpoint):
    """After each epoch: note the figures, keep the best weights, save, and watch the time."""

    def __init__(self, path: Path, monitor: str | None, minutes: float | None) -> None:
        self.path, self.monitor = path, monitor
        self.limit_seconds = float("inf") if minutes is None else 60 * minutes
        self.run = Run()
        self.best_weights: dict[str, torch.Tensor] = {}

    def state_dict(self) -> dict[str, Any]:
        return {"run": vars(self.run), "best_weights": self.best_weights}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.run, self.best_weights = Run(**state_dict["run"]), state_dict["best_weights"]

    def on_fit_start(self, trainer: lightning.Trainer, _: lightning.LightningModule) -> None:
        self._watch_time(trainer)

    def on_train_epoch_start(self, *_: Any) -> None:
        self._began = monotonic(), sum(os.times()[:2])

    def on_train_epoch_end(
        self, trainer: lightning.Trainer, module: lightning.LightningModule
    ) -> None:
        run, figures = self.run, {k: float(v) for k, v in trainer.callback_metrics.items()}
        run.history.append(figures)
        run.seconds += monotonic() - self._began[0]
        run.cpu_seconds += sum(os.times()[:2]) - self._began[1]
        run.hardware = _hardware(trainer)
        if not self.monitor:
            run.best_epoch = run.epochs
        elif not run.best_epoch or _is_better(figures[self.monitor], run.best[self.monitor]):
            run.best_epoch = run.epochs
            self.best_weights = {k: v.cpu().clone() for k, v in module.state_dict().items()}
        trainer.save_checkpoint(self.path, weights_only=False)
        self._watch_time(trainer)

    def _watch_time(self, trainer: lightning.Trainer) -> None:
        if self.run.epochs and trainer.strategy.broadcast(self.run.seconds >= self.limit_seconds):
            trainer.should_stop = True


def _is_better(figure: float, best: float) -> bool:
    return figure < best or math.isnan(best)


def _hardware(trainer: lightning.Trainer) -> str:
    device, threads = trainer.strategy.root_device, torch.get_num_threads()
    unit = f"{threads} CPU thread{'s' * (threads > 1)}" if device.type == "cpu" else device.type
    if device.type == "cuda":
        unit = torch.cuda.get_device_name(device)
    processes = f"{trainer.world_size} x " if trainer.world_size > 1 else ""
    return f"{processes}{unit}, {'bfloat16' if 'bf16' in trainer.precision else 'float32'}"
