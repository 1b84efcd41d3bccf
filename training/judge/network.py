"""The judge in PyTorch."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.deberta import Encoder

TRAINED_LAYERS = 8


class Network(Encoder):
    """The classes are for, against and neither."""

    def __init__(self, source: Path, seed: int) -> None:
        super().__init__(source)
        self._train(TRAINED_LAYERS, torch.Generator().manual_seed(seed), "pooler.dense")
        for name in ("classifier.weight", "classifier.bias"):
            # Entailed is for. Not entailed is against or neither.
            self.differences[name] = nn.Parameter(self._base[name][[0, 1, 1]])

    def logits(self, pairs: list[list[int]]) -> Tensor:
        _, state = self.encode(pairs, first_only=True)
        pooled = functional.gelu(self._dense("pooler.dense", state[:, 0]))
        head = self.differences
        return functional.linear(pooled, head["classifier.weight"], head["classifier.bias"])
