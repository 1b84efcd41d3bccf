"""The paper's preference weights, φ."""

import math
from collections.abc import Sequence

MIN_VISITS = 5  # the paper's: with fewer, the weights are uniform


def uniform(questions: int) -> list[float]:
    return [1 / questions] * questions


def preference_weights(visited: Sequence[Sequence[float]], temperature: float) -> list[float]:
    """Softmax over questions of the mean adjusted confidence. `visited` has a row a visit."""
    means = [math.fsum(column) / len(visited) for column in zip(*visited, strict=True)]
    powers = [math.exp((mean - max(means)) / temperature) for mean in means]
    return [power / math.fsum(powers) for power in powers]
