"""Our own stand-in for a contrastive multimodal recommender. It is not IM-POI."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from agent4poi.eval.baselines.trained.layers import content
from agent4poi.eval.baselines.trained.loop import Network, Sequential
from agent4poi.eval.baselines.trained.sasrec import WIDTH, SASRec, SelfAttentive
from agent4poi.eval.baselines.trained.sequences import Batch
from agent4poi.eval.visits.contract import Training

_ALIGNMENT, _TEMPERATURE = 0.1, 0.2
_FORGOTTEN = 0.2  # of the ids in each step, so that content alone learns to stand for a venue


class ContrastiveMultimodal(Sequential):
    search = SASRec.search

    def prepare(self, training: Training) -> Callable[..., Network]:
        return partial(_Aligned, torch.from_numpy(content(training)))


class _Aligned(SelfAttentive):
    scores_unseen = True
    content: Tensor

    def __init__(self, vectors: Tensor, dropout: float) -> None:
        modalities, venues, width = vectors.shape
        super().__init__(venues, dropout)
        self.register_buffer("content", vectors, persistent=False)
        self.projections = nn.Parameter(0.02 * torch.randn(modalities, width, WIDTH))
        self.gate = nn.Linear(WIDTH, WIDTH)

    def tables(self) -> Tensor:
        projected = self.content @ self.projections
        known = self.seen[:, None]
        if self.training:
            known = known & (torch.rand_like(self.venues[:, :1]) > _FORGOTTEN)
        return torch.as_tensor(
            self.venues * known + (self.gate(projected).sigmoid() * projected).sum(dim=0)
        )

    def predict(self, batch: Batch, tables: Tensor) -> tuple[Tensor, Tensor | float]:
        logits, loss = super().predict(batch, tables)
        venues = torch.unique(batch.venues[batch.scored])
        for vectors, projection in zip(self.content, self.projections, strict=True):
            if self.training and len(rows := venues[vectors[venues].any(dim=1)]):
                cosines = normalize(self.venues[rows]) @ normalize(vectors[rows] @ projection).T
                own = torch.arange(len(rows), device=rows.device)
                loss = loss + _ALIGNMENT * cross_entropy(cosines / _TEMPERATURE, own)
        return logits, loss
