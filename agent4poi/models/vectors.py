"""Compares unit vectors on the calling thread."""

import numpy as np
from numpy.typing import NDArray


def cosines(rows: NDArray[np.float32], others: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each row with one other vector, or with each of several.

    A matrix product would wake BLAS's threads, which then spin on the cores that the judge needs.
    """
    return np.asarray(np.vecdot(rows if others.ndim == 1 else rows[:, None], others))
