"""The paper's encoder-decoder: one LSTM layer of 100 on each side, and no attention."""

from typing import Any

import lightning
import torch
from torch import Tensor, nn

from cantilena.papers.icomposer.tokens import START

WIDTH = 100


class Translator(nn.Module):
    def __init__(self, source_tokens: int, output_tokens: int) -> None:
        super().__init__()
        self.read = nn.Embedding(source_tokens, WIDTH)
        self.encoder = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.reread = nn.Embedding(output_tokens, WIDTH)
        self.decoder = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.write = nn.Linear(WIDTH, output_tokens)
        for weights in self.parameters():
            nn.init.uniform_(weights, -0.1, 0.1)

    def states(self, source: Tensor, output: Tensor) -> Tensor:
        """The decoder's state after each token of `output`."""
        _, summary = self.encoder(self.read(source))
        return self.decoder(self.reread(output), summary)[0]

    def forward(self, source: Tensor, output: Tensor) -> Tensor:
        """Logits for the token that follows `output`."""
        return self.write(self.states(source, output)[:, -1])


class Lesson(lightning.LightningModule):
    """Teaches one translator, and keeps a copy of its weights after each of `kept_epochs`."""

    def __init__(
        self,
        source_tokens: int,
        output_tokens: int,
        rate: float,
        kept_epochs: tuple[int, ...],
    ) -> None:
        super().__init__()
        self.save_hyperparameters()
        self.network = Translator(source_tokens, output_tokens)
        self.copies: dict[int, dict[str, Tensor]] = {}

    def training_step(self, batch: tuple[Tensor, Tensor], _: int) -> Tensor:
        return self._loss("train_loss", *batch)

    def validation_step(self, batch: tuple[Tensor, Tensor], _: int) -> None:
        self._loss("valid_loss", *batch)

    def on_validation_epoch_end(self) -> None:
        if self.current_epoch + 1 in self.hparams["kept_epochs"]:
            weights = self.network.state_dict()
            self.copies[self.current_epoch + 1] = {k: v.cpu().clone() for k, v in weights.items()}

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoint["copies"] = self.copies

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        self.copies = checkpoint["copies"]

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.parameters(), self.hparams["rate"], fused=True)

    def _loss(self, name: str, source: Tensor, output: Tensor) -> Tensor:
        """`output` opens with the start token, and is padded with it."""
        wanted = output[:, 1:]
        real = wanted != START
        logits = self.network.write(self.network.states(source, output[:, :-1])[real])
        loss = nn.functional.cross_entropy(logits, wanted[real])
        self.log(name, loss, on_step=False, on_epoch=True, batch_size=len(logits))
        return loss
