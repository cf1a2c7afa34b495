"""Both players' gradients from one pass through the discriminator.

Each player's loss on a generated melody depends only on the discriminator's one probability for
it. So the generator's gradient is the discriminator's, times a number for each melody, and the
usual second pass, a third of the work, is not needed. Both players then step together.
"""

from collections.abc import Callable

import torch
from torch import Tensor

_SUREST = 1e-6


def adversarial_loss(
    discriminator: Callable[[Tensor, Tensor], Tensor],
    lyrics: Tensor,
    human: Tensor,
    generated: Tensor,
    *,
    saturating: bool,
) -> Tensor:
    """The discriminator's loss. Its gradient at `generated` is that of the generator's loss.

    That loss is log(1 - p) if `saturating`, and otherwise -log p.
    """
    shown = generated.view_as(generated)
    belief = discriminator(lyrics.repeat(2, 1, 1), torch.cat([human, shown]))
    in_human, in_generated = (_SUREST + belief * (1 - 2 * _SUREST)).chunk(2)
    ratio = -1.0 if saturating else (1 - 1 / in_generated.detach())[:, None, None]
    shown.register_hook(lambda gradient: gradient * ratio)
    return -(in_human.log() + (1 - in_generated).log()).mean()
