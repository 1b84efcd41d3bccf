"""GETNext (Yang, Liu and Zhao, 2022): a trajectory flow graph under a transformer."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding, leaky_relu, mse_loss, one_hot

from agent4poi.eval.baselines.trained import layers
from agent4poi.eval.baselines.trained.loop import Network, Sequential
from agent4poi.eval.baselines.trained.sequences import Batch
from agent4poi.eval.visits.contract import Training

_WIDTH, _TIME_WEIGHT = 320, 10


class GETNext(Sequential):
    search = (
        {"rate": 0.001, "decay": 0.1, "dropout": 0.3},
        {"rate": 0.002, "decay": 0.1, "dropout": 0.3},
    )
    length, by_trajectory, batch = 20, True, 512

    def prepare(self, training: Training) -> Callable[..., Network]:
        return partial(_Network, training)


class _Network(Network):
    graph: Tensor
    features: Tensor
    categories: Tensor
    positions: Tensor

    def __init__(self, training: Training, dropout: float) -> None:
        super().__init__()
        visits, size = training.visits, len(training.atlas)
        categories = layers.main_categories(training)
        kinds = int(categories.max()) + 1
        places = np.array([v.position or (np.nan, np.nan) for v in training.atlas.venues])
        counts = np.log1p(np.bincount(visits.venues, minlength=size))
        figures = torch.from_numpy(np.column_stack([counts, places])).float()
        figures = (figures - figures.nanmean(dim=0)).nan_to_num()
        buffers = {
            "graph": layers.as_tensor(layers.flow_graph(visits, visits.venues, size)),
            "features": torch.cat([figures / (figures.std(dim=0) + 1e-6), one_hot(categories)], 1),
            "categories": categories,
            "positions": layers.sinusoids(GETNext.length, _WIDTH),
        }
        for name, buffer in buffers.items():
            self.register_buffer(name, buffer, persistent=False)
        self.convolution = layers.GraphConvolution(3 + kinds)
        self.attention = nn.Sequential(nn.Linear(3 + kinds, 128, bias=False), nn.Linear(128, 2))
        self.users, self.kinds = layers.user_embedding(training, 128), nn.Embedding(kinds, 32)
        self.time = layers.Time2Vec(32)
        self.who_where, self.when_what = layers.fusing(256), layers.fusing(64)
        self.dropout = nn.Dropout(dropout)
        self.encoder = layers.Causal(_WIDTH, 1024, dropout)
        self.heads = nn.ModuleList(nn.Linear(_WIDTH, count) for count in (size, 1, kinds))

    def tables(self) -> tuple[Tensor, Tensor]:
        return self.convolution(self.graph, self.features), self.attention(self.features)

    def predict(self, batch: Batch, tables: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor | float]:
        venues, attention = tables
        who_where = torch.cat([self.users(batch.users), embedding(batch.venues, venues)], dim=-1)
        when_what = torch.cat(
            [self.time(batch.times), self.kinds(self.categories[batch.venues])], -1
        )
        tokens = torch.cat([self.who_where(who_where), self.when_what(when_what)], dim=-1)
        tokens = tokens * _WIDTH**0.5 + self.positions[: tokens.shape[1]]
        hidden = self.encoder(self.dropout(tokens))[batch.scored]
        logits, time, kind = (head(hidden) for head in self.heads)
        # Only these rows of the transition map are needed.
        here = batch.venues[batch.scored]
        flows = self.graph.index_select(0, here).to_dense()
        transitions = leaky_relu(attention[here, :1] + attention[:, 1], layers.SLOPE) * (flows + 1)
        others = _TIME_WEIGHT * mse_loss(time[:, 0], batch.next_times[batch.scored])
        others = others + cross_entropy(kind, self.categories[batch.next_venues[batch.scored]])
        return logits + transitions, others
