"""SASRec (Kang and McAuley, 2018), with RecBole's sizes and its softmax over all venues."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn

from agent4poi.eval.baselines.trained.layers import Causal
from agent4poi.eval.baselines.trained.loop import Network, Sequential
from agent4poi.eval.baselines.trained.sequences import Batch
from agent4poi.eval.visits.contract import Training

WIDTH = 64


class SASRec(Sequential):
    search = ({"rate": 0.003, "dropout": 0.2}, {"rate": 0.003, "dropout": 0.5})

    def prepare(self, training: Training) -> Callable[..., Network]:
        return partial(SelfAttentive, len(training.atlas))


class SelfAttentive(Network):
    def __init__(self, venues: int, dropout: float) -> None:
        super().__init__()
        self.venues = nn.Parameter(0.02 * torch.randn(venues, WIDTH))
        self.positions = nn.Parameter(0.02 * torch.randn(Sequential.length, WIDTH))
        self.entry = nn.Sequential(nn.LayerNorm(WIDTH), nn.Dropout(dropout))
        self.encoder = Causal(WIDTH, 4 * WIDTH, dropout, "gelu")

    def tables(self) -> Tensor:
        return self.venues

    def predict(self, batch: Batch, tables: Tensor) -> tuple[Tensor, Tensor | float]:
        tokens = (
            nn.functional.embedding(batch.venues, tables) + self.positions[: batch.venues.shape[1]]
        )
        return self.encoder(self.entry(tokens))[batch.scored] @ tables.T, 0.0
