"""Progress as plain lines, which read the same in a terminal and in a log file."""

import logging
from time import monotonic
from typing import Any

import lightning
from lightning.pytorch.callbacks import Checkpoint

_LOG = logging.getLogger(__name__)
_QUIET_SECONDS = 30


class Progress(Checkpoint):
    """A line for each epoch, and one every half minute within a long epoch.

    It is a `Checkpoint` because Lightning calls those after the module has logged its figures.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self._steps = 0

    def on_train_start(self, *_: Any) -> None:
        self._began = self._spoke = monotonic()

    def on_train_batch_end(
        self, trainer: lightning.Trainer, _: Any, outputs: Any, batch: Any, index: int
    ) -> None:
        self._steps += 1
        if monotonic() - self._spoke > _QUIET_SECONDS:
            self._say(trainer, index + 1, f"step {index + 1}/{trainer.num_training_batches}")

    def on_train_epoch_start(self, trainer: lightning.Trainer, _: Any) -> None:
        self._spoke = monotonic()

    def on_train_epoch_end(self, trainer: lightning.Trainer, _: Any) -> None:
        figures = "  ".join(f"{k} {float(v):.4g}" for k, v in trainer.callback_metrics.items())
        self._say(trainer, int(trainer.num_training_batches), figures)

    def _say(self, trainer: lightning.Trainer, step: int, news: str) -> None:
        self._spoke = monotonic()
        epochs = trainer.max_epochs or 0
        left = (epochs - trainer.current_epoch) * trainer.num_training_batches - step
        minutes = (self._spoke - self._began) / 60 / max(self._steps, 1) * left
        if trainer.is_global_zero:
            place = f"{self.name} epoch {trainer.current_epoch + 1}/{epochs}"
            _LOG.info("%s  %s  (%.1f min left)", place, news, minutes)
