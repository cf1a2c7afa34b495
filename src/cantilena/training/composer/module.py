"""The composer's loss and schedule."""

from typing import Any

import lightning
import torch
from torch import Tensor
from torch.nn import functional

from cantilena.training.composer.examples import UNKNOWN
from cantilena.training.composer.network import Network


class ComposerModule(lightning.LightningModule):
    def __init__(self, learning_rate: float, width: int = 192, hidden: int = 384) -> None:
        super().__init__()
        self.save_hyperparameters()
        self.learning_rate = learning_rate
        self.network = Network(width, hidden)

    def losses(self, batch: tuple[Tensor, ...]) -> dict[str, Tensor]:
        """Nats a note for each of the three choices."""
        rows, real, guide_onsets, landing, targets = batch
        gap, pitch, goes_on = targets.unbind(-1)
        seen, _ = self.network.read(rows)
        row = rows[real]
        gaps, for_pitch = self.network.gap_logits(seen[real], row, guide_onsets)
        pitches, melismas = self.network.pitch_logits(for_pitch, row, gap, landing)
        melisma = functional.binary_cross_entropy_with_logits(
            melismas.gather(-1, pitch[:, None])[:, 0].float(),
            goes_on.clamp(min=0).float(),
            (goes_on != UNKNOWN).float(),
        )
        return {
            "gap": functional.cross_entropy(gaps.float(), gap),
            "pitch": functional.cross_entropy(pitches.float(), pitch),
            "melisma": melisma,
        }

    def training_step(self, batch: tuple[Tensor, ...], _: int) -> Tensor:
        loss = torch.stack(list(self.losses(batch).values())).sum()
        self.log("loss", loss, on_step=False, on_epoch=True, batch_size=len(batch[-1]))
        return loss

    def validation_step(self, batch: tuple[Tensor, ...], _: int) -> None:
        losses = self.losses(batch)
        losses["valid_loss"] = torch.stack(list(losses.values())).sum()
        self.log_dict(losses, batch_size=len(batch[-1]))

    def configure_optimizers(self) -> Any:
        optimizer = torch.optim.AdamW(
            self.parameters(), self.learning_rate, (0.9, 0.98), weight_decay=0.05, fused=True
        )
        steps = int(self.trainer.estimated_stepping_batches)
        warm_up = max(min(100, steps // 10), 1)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / warm_up, 1.0, 1.5 * (1 - step / steps) + 0.01)
        )
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]
