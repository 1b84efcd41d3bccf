"""The reader in PyTorch: its scores for each word, and their loss against a marked request."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from agent4poi.models.deberta.base import Vocabulary
from agent4poi.models.reader import labels
from agent4poi.models.reader.labels import Card, Stretch
from training.deberta import Encoder
from training.reader.examples import Example, as_typed

_DROPOUT, _SMOOTHING = 0.1, 0.02
_EMBEDDINGS_DROPOUT = 0.3  # or the head would learn words by heart, and not their context


class Encoded(NamedTuple):
    tokens: list[int]
    places: list[range]
    stretches: list[Stretch]
    misspelt: list[bool]


def encoded(example: Example, vocabulary: Vocabulary) -> Encoded:
    words, stretches, misspelt = as_typed(example)
    tokens, places = labels.encode(words, example.is_follow_up, vocabulary)
    kept = [s._replace(words=s.words[: max(0, len(places) - s.words.start)]) for s in stretches]
    return Encoded(tokens, places, [s for s in kept if s.words], misspelt[: len(places)])


class Network(Encoder):
    def __init__(
        self, source: Path, card: Card, seed: int, precision: torch.dtype = torch.float32
    ) -> None:
        super().__init__(source, precision)
        self.card = card
        self._train(len(self._layers), torch.Generator().manual_seed(seed))
        width = 2 * len(self._base["pooler.dense.bias"])
        self.differences["head.weight"] = nn.Parameter(torch.zeros(card.outputs, width))
        self.differences["head.bias"] = nn.Parameter(torch.zeros(card.outputs))

    def scores(self, batch: Sequence[Encoded], *, training: bool = False) -> Tensor:
        """A row for each word of the batch."""
        embeddings, state = self.encode([item.tokens for item in batch])
        state = functional.dropout(state, _DROPOUT, training)
        both = torch.cat([state, functional.dropout(embeddings, _EMBEDDINGS_DROPOUT, training)], -1)
        length = both.shape[1]
        places = [
            range(row * length + place.start, row * length + place.stop)
            for row, item in enumerate(batch)
            for place in item.places
        ]
        head = self.differences["head.weight"], self.differences["head.bias"]
        return functional.linear(_means(both.flatten(0, 1), places), *head)

    def loss(self, batch: Sequence[Encoded]) -> Tensor:
        scores, columns = self.scores(batch, training=True), self.card.columns
        places: list[int] = []
        marked = []
        for item in batch:
            first = len(places)
            places += [labels.OUTSIDE] * len(item.places)
            for stretch in item.stretches:
                words = range(first + stretch.words.start, first + stretch.words.stop)
                places[words.start : words.stop] = [labels.INSIDE] * len(words)
                places[words.start] = labels.FIRST
                marked.append(stretch._replace(words=words))

        def wrongness(rows: Tensor, name: str, right: list[int]) -> Tensor:
            return functional.cross_entropy(
                rows[:, columns[name]],
                torch.tensor(right, dtype=torch.long),
                label_smoothing=_SMOOTHING,
                reduction="sum",
            )

        loss = wrongness(scores, "place", places)
        loss += (
            wrongness(scores, "misspelt", [flag for item in batch for flag in item.misspelt]) / 2
        )
        if marked:
            means = _means(scores, [stretch.words for stretch in marked])
            loss += wrongness(means, "part", [labels.PARTS.index(s.part) for s in marked])
            loss += wrongness(means, "link", [labels.LINKS.index(s.link) for s in marked])
            meant = [self.card.meanings.index(s.meaning) for s in marked if s.meaning]
            loss += wrongness(means[[bool(s.meaning) for s in marked]], "meaning", meant)
        return loss / len(batch)


def _means(rows: Tensor, groups: Sequence[range]) -> Tensor:
    shares = torch.zeros(len(groups), len(rows))
    for number, group in enumerate(groups):
        shares[number, group.start : group.stop] = 1 / len(group)
    return shares @ rows
