"""Turns step 5's signals into a probability, with weights that do not depend on the question."""

import math
from collections.abc import Mapping

from agent4poi.domain.base import Value


def sigmoid(x: float) -> float:
    return 0.5 * (1 + math.tanh(x / 2))


def logit(probability: float) -> float:
    clipped = min(max(probability, 0.01), 0.99)
    return math.log(clipped / (1 - clipped))


class Calibration(Value):
    """A logistic model: P(yes) = sigmoid(bias + Σ weight × signal)."""

    bias: float = 0.0
    weights: dict[str, float]

    def probability(self, signals: Mapping[str, float]) -> float:
        return sigmoid(self.bias + sum(self.weights.get(n, 0.0) * x for n, x in signals.items()))
