"""One stage of training: a pass over some examples, in batches of like length."""

import random
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch.nn import functional

from training.batches import batches_of
from training.judge.network import Network

_BATCH = 16
_BUCKET = 32 * _BATCH
_WARM_UP = 30
_SMOOTHING = 0.03  # some labels are arguable, and the scores should not be sure of them


class Pair(NamedTuple):
    tokens: list[int]
    side: int


def fit(
    network: Network,
    pairs: Sequence[Pair],
    rates: tuple[float, float],
    seed: int,
    say: Callable[[str], None],
) -> None:
    """The learning rate goes in a line from the first of `rates` to the second."""
    batches = batches_of(pairs, _BATCH, _BUCKET, random.Random(seed))
    trained = list(network.differences.values())
    optimiser = torch.optim.AdamW(trained, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    warm_up = min(_WARM_UP, len(batches) // 10 + 1)
    started, losses = time.monotonic(), []
    for step, batch in enumerate(batches, 1):
        rate = rates[0] + (rates[1] - rates[0]) * (step - 1) / len(batches)
        optimiser.param_groups[0]["lr"] = rate * min(1.0, step / warm_up)
        logits = network.logits([pair.tokens for pair in batch])
        sides = torch.tensor([pair.side for pair in batch])
        loss = functional.cross_entropy(logits, sides, label_smoothing=_SMOOTHING)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        losses.append(loss.item())
        if step % 50 == 0 or step == len(batches):
            mean, minutes = sum(losses) / len(losses), (time.monotonic() - started) / 60
            say(f"  batch {step} of {len(batches)}: loss {mean:.3f}, {minutes:.1f} min")
            losses.clear()
