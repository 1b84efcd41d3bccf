"""Fits a calibration: logistic regression on step 5's signals."""

from collections.abc import Mapping, Sequence

import numpy as np

from agent4poi.domain.calibration import Calibration
from agent4poi.eval.metrics import Array

Example = tuple[Mapping[str, float], bool]

MIN_EACH = 10  # examples of yes, and of no
_RIDGE = 1.0


def can_fit(examples: Sequence[Example]) -> bool:
    positives = sum(truth for _, truth in examples)
    return min(positives, len(examples) - positives) >= MIN_EACH


def fit(examples: Sequence[Example]) -> Calibration:
    """Weights are shrunk toward zero, so that no earlier fit leaks into this one."""
    from scipy.optimize import minimize
    from scipy.special import expit

    names = sorted({name for signals, _ in examples for name in signals})
    inputs = np.array(
        [[1.0, *(signals.get(name, 0.0) for name in names)] for signals, _ in examples]
    )
    truths = np.array([truth for _, truth in examples], dtype=float)
    ridge = np.array([1e-6] + [_RIDGE] * len(names))

    def loss(weights: Array) -> tuple[float, Array]:
        logits = inputs @ weights
        total = np.logaddexp(0, logits).sum() - truths @ logits + ridge @ weights**2 / 2
        return total, inputs.T @ (expit(logits) - truths) + ridge * weights

    bias, *rest = minimize(loss, np.zeros(len(ridge)), jac=True).x.round(3).tolist()
    return Calibration(bias=bias, weights=dict(zip(names, rest, strict=True)))


def brier(calibration: Calibration, examples: Sequence[Example]) -> float:
    return sum(
        (calibration.probability(signals) - truth) ** 2 for signals, truth in examples
    ) / len(examples)
