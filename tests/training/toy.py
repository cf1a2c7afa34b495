"""A tiny model for the trainer's tests. As a script, it trains as `cantilena train` would."""

import os
from pathlib import Path

import lightning
import torch
import typer

from cantilena.cli.train.options import TrainingOptions, with_training_options
from cantilena.training.trainer import Batches, fit


class Toy(lightning.LightningModule):
    def __init__(self, rate=0.05, scores=()):
        super().__init__()
        self.save_hyperparameters()
        torch.manual_seed(0)
        self.network = torch.nn.Sequential(
            torch.nn.Linear(4, 8), torch.nn.Dropout(0.2), torch.nn.Linear(8, 1)
        )
        self.rows_seen = []
        self.stop_in_epoch = None

    def training_step(self, batch, index):
        if self.current_epoch == self.stop_in_epoch and index == 2:
            raise RuntimeError("the power went")
        rows, inputs, targets = batch
        self.rows_seen += rows.tolist()
        return (self.network(inputs)[:, 0] - targets).square().mean()

    def validation_step(self, batch):
        self.log("valid_loss", (self.network(batch[1])[:, 0] - batch[2]).square().mean())

    def on_train_epoch_end(self):
        if self.hparams.scores:
            self.log("score", self.hparams.scores[self.current_epoch])

    def configure_optimizers(self):
        optimizer = torch.optim.Adam(self.parameters(), self.hparams.rate, fused=True)
        schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.99)
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]

    def on_train_end(self):
        if folder := os.environ.get("TOY_RESULTS"):
            result = {"rows": self.rows_seen, "weights": self.state_dict()}
            torch.save(result, Path(folder, f"rank{self.global_rank}.pt"))


def rows(seed=0):
    inputs = torch.randn(64, 4, generator=torch.Generator().manual_seed(seed))
    return Batches(torch.utils.data.TensorDataset(torch.arange(64), inputs, inputs.sum(1)), 8)


@with_training_options
def main(training: TrainingOptions):
    run = fit("toy", Toy(), rows(), training, epochs=1, valid=rows(1), monitor="valid_loss")
    print("finished on", run.hardware)


if __name__ == "__main__":
    typer.run(main)
