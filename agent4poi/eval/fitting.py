"""Fits a calibration: logistic regression on step 5's signals."""

from collections.abc import Mapping, Sequence

import numpy as np

from agent4poi.domain.calibration import Calibration

Example = tuple[Mapping[str, float], bool]

MIN_EACH = 10  # examples of yes, and of no
_RIDGE = 1.0
_NEWTON_STEPS = 25


def can_fit(examples: Sequence[Example]) -> bool:
    positives = sum(truth for _, truth in examples)
    return min(positives, len(examples) - positives) >= MIN_EACH


def fit(examples: Sequence[Example]) -> Calibration:
    """Weights are shrunk toward zero, so that no earlier fit leaks into this one."""
    names = sorted({name for signals, _ in examples for name in signals})
    inputs = np.array(
        [[1.0, *(signals.get(name, 0.0) for name in names)] for signals, _ in examples]
    )
    truths = np.array([truth for _, truth in examples], dtype=float)
    penalty = np.diag([1e-6] + [_RIDGE] * len(names))
    weights = np.zeros(len(names) + 1)
    for _ in range(_NEWTON_STEPS):
        predicted = 0.5 * (1 + np.tanh(inputs @ weights / 2))
        gradient = inputs.T @ (predicted - truths) + penalty @ weights
        curvature = (inputs.T * (predicted * (1 - predicted))) @ inputs + penalty
        weights = weights - np.linalg.solve(curvature, gradient)
    bias, *rest = weights.round(3).tolist()
    return Calibration(bias=bias, weights=dict(zip(names, rest, strict=True)))


def brier(calibration: Calibration, examples: Sequence[Example]) -> float:
    return sum(
        (calibration.probability(signals) - truth) ** 2 for signals, truth in examples
    ) / len(examples)
