"""The one trainer that every model uses.

    torch.manual_seed(options.seed)
    module = MyModule(...)  # a LightningModule that calls save_hyperparameters()
    run = fit("composer", module, Batches(train, 64), options, epochs=20,
              valid=Batches(valid, 256), monitor="valid_loss")

Afterwards the module holds the best epoch's weights, on the CPU and in evaluation mode. Running
the same again resumes from the last finished epoch, and ends with the same weights as a run that
was never stopped. Other hyperparameters, data or seed start a run of their own.
"""

import logging
import sys
import warnings
from typing import Any

import lightning
import numpy as np
import torch
from lightning.fabric.utilities.exceptions import MisconfigurationException

from cantilena.errors import CantilenaError
from cantilena.training.batches import Batches, Loader
from cantilena.training.checkpoints import AtomicFiles, Keeper, Run, checkpoint_path
from cantilena.training.options import TrainingOptions
from cantilena.training.progress import Progress

__all__ = ["Batches", "Run", "TrainingOptions", "fit"]

_LOG = logging.getLogger(__name__)


def fit(
    name: str,
    module: lightning.LightningModule,
    train: Batches,
    options: TrainingOptions,
    *,
    epochs: int,
    valid: Batches | None = None,
    monitor: str | None = None,
    clip: float | None = None,
) -> Run:
    """Train for `options.epochs`, or else `epochs`, and keep the epoch with the lowest `monitor`.

    `monitor` is anything that the module logs each epoch; without one, the last epoch is kept.
    `clip` limits the gradient's norm. Under DDP every process validates on all of `valid`, and
    only the first returns from here, so the caller exports once.
    """
    if not len(train.data):
        raise CantilenaError("there is nothing to train on; check the data")
    if options.threads:
        torch.set_num_threads(options.threads)
    for library in ("lightning.pytorch", "lightning.fabric"):
        logging.getLogger(library).setLevel(logging.ERROR)
    lightning.seed_everything(options.seed, verbose=False)
    path = checkpoint_path(name, module, train, options)
    resuming = path.exists() and not options.restart
    _LOG.info("%s %s", "resuming from" if resuming else "saving checkpoints to", path)
    keeper = Keeper(path, monitor, options.minutes)
    callbacks = [_Reseed(options.seed), keeper, Progress(name), *([_Clip(clip)] if clip else [])]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="lightning")
        trainer = _trainer(options, options.epochs or epochs, callbacks)

        def order() -> list[np.ndarray]:
            place = trainer.current_epoch, trainer.global_rank, trainer.world_size
            return train.shuffled(options.seed, *place)

        trainer.fit(
            module,
            Loader(train, order),
            Loader(valid, valid.in_order) if valid else None,
            ckpt_path=path if resuming else None,
        )
    if torch.distributed.is_initialized():
        torch.distributed.destroy_process_group()
    if not trainer.is_global_zero:
        sys.exit(0)
    if keeper.best_weights:
        module.load_state_dict(keeper.best_weights)
    module.cpu().eval()
    return keeper.run


def _trainer(
    options: TrainingOptions, epochs: int, callbacks: list[lightning.Callback]
) -> lightning.Trainer:
    several = options.devices * options.nodes > 1
    try:
        return lightning.Trainer(
            accelerator=options.accelerator,
            devices=options.devices,
            num_nodes=options.nodes,
            strategy="ddp_find_unused_parameters_true" if several else "auto",
            precision="bf16-mixed" if options.bf16 else "32-true",
            max_epochs=epochs,
            callbacks=callbacks,
            plugins=[AtomicFiles()],
            logger=False,
            enable_progress_bar=False,
            enable_model_summary=False,
            num_sanity_val_steps=0,
            use_distributed_sampler=False,
        )
    except (MisconfigurationException, ValueError) as error:
        raise CantilenaError(
            f"cannot train on {options.devices} x {options.accelerator}; try --accelerator cpu"
        ) from error


class _Reseed(lightning.Callback):
    """Each epoch's random draws follow from its number, so no generator's state needs saving."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def on_train_epoch_start(self, trainer: lightning.Trainer, _: Any) -> None:
        entropy = np.random.SeedSequence([self.seed, trainer.current_epoch, trainer.global_rank])
        lightning.seed_everything(int(entropy.generate_state(1)[0]), verbose=False)


class _Clip(lightning.Callback):
    """Lightning's own clipping refuses a fused optimizer under bfloat16."""

    def __init__(self, norm: float) -> None:
        self.norm = norm

    def on_before_optimizer_step(self, _: Any, module: lightning.LightningModule, __: Any) -> None:
        torch.nn.utils.clip_grad_norm_(module.parameters(), self.norm)
