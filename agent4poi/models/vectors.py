"""Compares unit vectors on the calling thread."""

import numpy as np

from agent4poi.models.encoder import Vectors


def cosines(rows: Vectors, others: Vectors) -> Vectors:
    """Each row with one other vector, or with each of several.

    A matrix product would wake BLAS's threads, which then spin on the cores that the judge needs.
    """
    return np.asarray(np.vecdot(rows if others.ndim == 1 else rows[:, None], others))
