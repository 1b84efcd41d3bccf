"""The paper's trained preference weights: a small network, fitted with the BPR loss."""

from collections.abc import Sequence

import numpy as np

from agent4poi.domain.base import Value
from agent4poi.domain.context import ContextType
from agent4poi.domain.moment import PARTS_OF_DAY
from agent4poi.ranking.learned.log import Floats
from agent4poi.ranking.scores import softmax

NEGATIVE_WITHIN_KM = 2.0  # the paper's
_TAGS = (*PARTS_OF_DAY, "weekend")
_HIDDEN, _EPOCHS, _RATE, _DECAY = 16, 20, 0.05, 1e-3
_SHARPNESS = 4.0  # scores lie in [0, 1], which alone would leave the loss almost flat

Example = tuple[Floats, Floats]
"""The inputs for each question, and the visited venue's verdicts less each negative's."""


class Network(Value):
    embedder: str
    hidden: list[list[float]]
    output: list[float]

    def weights(self, inputs: Floats) -> list[float]:
        return list(map(float, _forward(np.array(self.hidden), np.array(self.output), inputs)[1]))


def network_inputs(embeddings: Floats, weights: Sequence[float], situation: ContextType) -> Floats:
    """A row for each question: its embedding, the situation, and the weight from the user's visits.

    A question's place in the list means nothing from one situation to the next, so it is no input.
    """
    tags = [1.0, *(tag in situation.tags for tag in _TAGS)]
    liking = np.log(np.array(weights) * len(weights) + 1e-9)
    return np.column_stack([embeddings, np.tile(tags, (len(weights), 1)), liking])


def fit_network(examples: Sequence[Example], embedder: str, seed: int) -> Network:
    """Minimises -log σ(score of the visited venue - score of a negative), one visit at a time."""
    random = np.random.default_rng(seed)
    hidden = random.normal(0, 0.3, (examples[0][0].shape[1], _HIDDEN))
    output = np.zeros(_HIDDEN)
    for epoch in range(_EPOCHS):
        rate = _RATE * (1 - epoch / _EPOCHS)
        for place in random.permutation(len(examples)):
            inputs, leads = examples[place]
            units, weights = _forward(hidden, output, inputs)
            doubt = 1 / (1 + np.exp(_SHARPNESS * leads @ weights))
            by_weight = -_SHARPNESS * doubt @ leads / len(leads)
            by_logit = weights * (by_weight - by_weight @ weights)
            by_unit = np.outer(by_logit, output) * (1 - units**2)
            output -= rate * (by_logit @ units + _DECAY * output)
            hidden -= rate * (inputs.T @ by_unit + _DECAY * hidden)
    return Network(embedder=embedder, hidden=hidden.round(5).tolist(), output=output.tolist())


def _forward(hidden: Floats, output: Floats, inputs: Floats) -> tuple[Floats, Floats]:
    units = np.tanh(inputs @ hidden)
    return units, softmax(units @ output + inputs[:, -1])
