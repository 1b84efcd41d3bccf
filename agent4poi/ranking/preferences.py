"""The paper's preference weights, φ."""

from collections.abc import Sequence

import numpy as np

from agent4poi.ranking.scores import softmax

MIN_VISITS = 5  # the paper's: with fewer, the weights are uniform


def uniform(questions: int) -> list[float]:
    return [1 / questions] * questions


def preference_weights(visited: Sequence[Sequence[float]], temperature: float) -> list[float]:
    """Softmax over questions of the mean adjusted confidence. `visited` has a row a visit."""
    weights: list[float] = softmax(np.mean(visited, axis=0) / temperature).tolist()
    return weights
