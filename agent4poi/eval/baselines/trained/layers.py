"""The parts that several of the networks are made of."""

import math
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn

from agent4poi.eval.visits.contract import Training
from agent4poi.ranking.learned.log import DAY, Floats, Ints, Visits

SLOPE = 0.2  # of every LeakyReLU
_TEXTS = 20  # of each modality, for one venue


class Causal(nn.Module):
    """A transformer encoder in which a position sees only the earlier ones of its own run."""

    def __init__(self, width: int, inner: int, dropout: float, activation: str = "relu") -> None:
        super().__init__()
        self.blocks = nn.ModuleList(
            nn.TransformerEncoderLayer(
                width, 2, inner, dropout, activation, batch_first=True, norm_first=True
            )
            for _ in range(2)
        )
        self.norm = nn.LayerNorm(width)

    def forward(self, tokens: Tensor) -> Tensor:
        mask = nn.Transformer.generate_square_subsequent_mask(tokens.shape[1], tokens.device)
        for block in self.blocks:
            tokens = block(tokens, mask, is_causal=True)
        return torch.as_tensor(self.norm(tokens))


class GraphConvolution(nn.Module):
    """Three layers of `graph @ x @ W + b`, 32, 64 and 128 wide."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        sizes = ((inputs, 32), (32, 64), (64, 128))
        self.layers = nn.ModuleList(nn.Linear(*size) for size in sizes)
        self.dropout = nn.Dropout(0.3)

    def forward(self, graph: Tensor, features: Tensor) -> Tensor:
        first, second, third = self.layers
        x = nn.functional.leaky_relu(graph @ first(features), SLOPE)
        x = nn.functional.leaky_relu(second(graph @ x), SLOPE)
        return torch.as_tensor(third(graph @ self.dropout(x)))


class Time2Vec(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.linear = nn.Linear(1, width)
        nn.init.normal_(self.linear.weight, std=2 * math.pi)  # a day is 1, so this is once a day

    def forward(self, times: Tensor) -> Tensor:
        x = self.linear(times[..., None])
        return torch.cat([x[..., :1] / (2 * math.pi), x[..., 1:].sin()], dim=-1)


def fusing(width: int) -> nn.Module:
    return nn.Sequential(nn.Linear(width, width), nn.LeakyReLU(SLOPE))


def sinusoids(length: int, width: int) -> Tensor:
    angles = torch.arange(length)[:, None] * 10_000 ** -(torch.arange(0, width, 2) / width)
    return torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(1)


def user_embedding(training: Training, width: int) -> nn.Embedding:
    """Its last row, for a user who was not in training, stays zero."""
    count = len(training.visits.names)
    return nn.Embedding(count + 1, width, padding_idx=count)


def flow_graph(visits: Visits, nodes: Ints, size: int) -> Any:
    """(D + I)⁻¹ (A + I), where A counts the moves within a day. `nodes` has one for each visit."""
    moves = np.flatnonzero((np.diff(visits.users) == 0) & (np.diff(visits.seconds) <= DAY))
    counts = sparse.coo_array((np.ones(len(moves)), (nodes[moves], nodes[moves + 1])), (size, size))
    counts = counts.tocsr() + sparse.eye_array(size)
    return sparse.diags_array(1 / counts.sum(axis=1)) @ counts


def as_tensor(matrix: Any) -> Tensor:
    cells = matrix.tocoo()
    places = torch.from_numpy(np.array(cells.coords, dtype=np.int64))
    values = torch.from_numpy(cells.data).float()
    return torch.sparse_coo_tensor(places, values, cells.shape, check_invariants=True).coalesce()


def main_categories(training: Training) -> Tensor:
    """Each venue's most telling one, numbered from zero."""
    return torch.from_numpy(np.unique(training.atlas.kinds[:, 0], return_inverse=True)[1])


def content(training: Training) -> Floats:
    """By modality (photos, reviews, listing) and venue: the mean embedding, or zeros."""
    texts: list[list[list[str]]] = [[], [], []]
    for row, venue in enumerate(training.atlas.venues):
        found = training.evidence(row)
        stated = (f"{name}: {value}" for name, value in venue.facts().attributes.items())
        texts[0].append([e.text for e in found if e.modality == "photo"][:_TEXTS])
        texts[1].append([e.text for e in found if e.modality != "photo"][:_TEXTS])
        texts[2].append([", ".join([venue.name, *venue.categories, *stated])])
    rows = {text: n for n, text in enumerate(dict.fromkeys(t for m in texts for v in m for t in v))}
    vectors = training.embed(list(rows))
    sums = np.array([[vectors[[rows[t] for t in some]].sum(axis=0) for some in m] for m in texts])
    return np.asarray(sums / np.linalg.norm(sums, axis=-1, keepdims=True).clip(1e-9), np.float32)
