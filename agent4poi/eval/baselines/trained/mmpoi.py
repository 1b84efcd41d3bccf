"""MMPOI (WWW 2024): GETNext's design over a graph that also joins venues with like content."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding, one_hot

from agent4poi.eval.baselines.trained import layers
from agent4poi.eval.baselines.trained.loop import Network, Sequential
from agent4poi.eval.baselines.trained.sequences import Batch
from agent4poi.eval.visits.contract import Training
from agent4poi.ranking.learned.log import Floats

_WIDTH, _NEIGHBOURS, _FLOW_SHARE = 896, 5, 0.4
_CELL = (180 / 2**15, 360 / 2**15)  # degrees: a geohash of six characters


class MMPOI(Sequential):
    search = ({"rate": 0.0001, "decay": 0.1}, {"rate": 0.0005, "decay": 0.1})
    length, by_trajectory, batch = 20, True, 512

    def prepare(self, training: Training) -> Callable[..., Network]:
        visits, vectors = training.visits, layers.content(training)
        places = np.array([venue.position or (-90, 0) for venue in training.atlas.venues])
        cells = np.unique(places // _CELL, axis=0, return_inverse=True)[1].ravel()
        flows = layers.flow_graph(visits, visits.venues, len(places))
        buffers = {
            "graph": layers.as_tensor(_FLOW_SHARE * flows + (1 - _FLOW_SHARE) * _alike(vectors)),
            "cell_graph": layers.as_tensor(
                layers.flow_graph(visits, cells[visits.venues], cells.max() + 1)
            ),
            "cells": torch.from_numpy(cells),
            "cell_features": layers.as_tensor(sparse.eye_array(cells.max() + 1)),
            "categories": one_hot(layers.main_categories(training)).float(),
            "content": torch.from_numpy(vectors),
            "positions": layers.sinusoids(self.length, _WIDTH),
        }
        return partial(_Network, training, buffers)


def _alike(vectors: Floats) -> Any:
    """For each modality, every venue's five nearest by cosine; summed and normalised."""
    size = vectors.shape[1]
    graph = sparse.csr_array((size, size))
    for table in torch.from_numpy(vectors):
        nearest = [(rows @ table.T).topk(min(_NEIGHBOURS, size)) for rows in table.split(1000)]
        weights, columns = (torch.cat(parts).numpy() for parts in zip(*nearest, strict=True))
        rows = np.repeat(np.arange(size), columns.shape[1])
        graph += sparse.coo_array((weights.clip(0).ravel(), (rows, columns.ravel())), (size, size))
    scale = sparse.diags_array(graph.sum(axis=1).clip(1e-9) ** -0.5)
    return scale @ graph @ scale


class _Network(Network):
    scores_unseen = True
    graph: Tensor
    cell_graph: Tensor
    cells: Tensor
    cell_features: Tensor
    categories: Tensor
    content: Tensor
    positions: Tensor

    def __init__(self, training: Training, buffers: dict[str, Tensor]) -> None:
        super().__init__()
        for name, buffer in buffers.items():
            self.register_buffer(name, buffer, persistent=False)
        inputs, cells = (self.categories, *self.content), len(self.cell_features)
        self.convolutions = nn.ModuleList(layers.GraphConvolution(x.shape[1]) for x in inputs)
        self.cell_convolution = layers.GraphConvolution(cells)
        self.users, self.time = layers.user_embedding(training, 128), layers.Time2Vec(128)
        self.fusions = nn.ModuleList(map(layers.fusing, (256, 256, 384)))
        self.encoder = layers.Causal(_WIDTH, 1024, 0.1)
        self.by_id, self.to_cell = nn.Linear(_WIDTH, len(self.cells)), nn.Linear(_WIDTH, cells)
        self.by_content = nn.Linear(_WIDTH, 128, bias=False)
        self.from_content = nn.Linear(sum(x.shape[1] for x in inputs), 128, bias=False)
        self.doubt = nn.Parameter(torch.full((2,), 0.5))

    def tables(self) -> tuple[Tensor, Tensor]:
        """Each venue as an input (category, photos, reviews, listing, cell) and as an output."""
        inputs = self.categories, *self.content
        convolved = (
            convolve(self.graph, x) for convolve, x in zip(self.convolutions, inputs, strict=True)
        )
        x = torch.cat(
            [*convolved, self.cell_convolution(self.cell_graph, self.cell_features)[self.cells]],
            dim=1,
        )
        # Three rounds of averaging leave venues too alike to be heard beside a user's vector.
        standardized = (x - x.mean(dim=0)) / (x.var(dim=0, correction=0) + 1e-8).sqrt()
        return standardized, self.from_content(torch.cat(inputs, dim=1))

    def predict(self, batch: Batch, tables: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor | float]:
        venue, contents, cell = torch.split(embedding(batch.venues, tables[0]), [128, 384, 128], -1)
        parts = ([self.users(batch.users), venue], [self.time(batch.times), cell], [contents])
        fused = (fuse(torch.cat(x, dim=-1)) for fuse, x in zip(self.fusions, parts, strict=True))
        tokens = torch.cat(list(fused), dim=-1) * _WIDTH**0.5 + self.positions[: venue.shape[1]]
        hidden = self.encoder(tokens)[batch.scored]
        # The second term is ours: by id alone, a venue without visits could not be scored.
        logits = self.by_id(hidden) * self.seen + self.by_content(hidden) @ tables[1].T
        if not self.training:
            return logits, 0.0
        targets = batch.next_venues[batch.scored]
        own = cross_entropy(logits[:, self.seen], self.seen.cumsum(0)[targets] - 1)
        losses = torch.stack([own, cross_entropy(self.to_cell(hidden), self.cells[targets])])
        return logits, (
            (-self.doubt).exp() * losses + self.doubt
        ).sum() - own  # the loop adds `own`
