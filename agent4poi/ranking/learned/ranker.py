"""The trained ranker: as it is stored, and at work."""

from dataclasses import dataclass
from functools import lru_cache
from types import ModuleType
from typing import Any

import numpy as np

from agent4poi.domain.base import Value
from agent4poi.errors import ModelError
from agent4poi.ranking.learned.crowd import Crowd
from agent4poi.ranking.learned.features import Choice, Outing, as_table
from agent4poi.ranking.learned.habits import Columns
from agent4poi.ranking.learned.log import Flags, Floats, Ints, Time, Visits
from agent4poi.ranking.learned.reranking import FEATURES

# Scoring is most of a warm request's time, so later trees see only what the first ones favour.
_FIRST_TREES, _FINALISTS = 80, 36


class Head(Value):
    """What was learned for one kind of choice. It holds nothing about any user."""

    trees: str
    """LightGBM's own text format, which names the features that it needs."""
    cases: int
    verdict_weights: dict[str, float] = {}
    judged_cases: int = 0


class Learned(Value):
    heads: dict[Choice, Head] = {}


@dataclass(frozen=True)
class Prediction:
    """Best first."""

    rows: Ints
    logits: Floats
    is_new: Flags
    verdict_weights: list[float]


@dataclass(frozen=True)
class TreeRanker:
    learned: Learned
    crowd: Crowd

    def predict(self, user: str, history: Visits, time: Time, allowed: Flags) -> Prediction | None:
        """None where it has nothing to go on."""
        if not (len(history) and allowed.any()):
            return None
        outing = Outing(self.crowd.without(user), history, time, allowed)
        choice = outing.choice if outing.choice in self.learned.heads else "any"
        head = self.learned.heads.get(choice)
        return predict(head, outing, choice) if head else None


def predict(head: Head, outing: Outing, choice: Choice) -> Prediction:
    rows = outing.pool()
    logits = _logits(head.trees, outing.features(rows, choice), len(rows))
    order = np.argsort(-logits, kind="stable")
    weights = [head.verdict_weights.get(name, 0.0) for name in FEATURES]
    return Prediction(rows[order], logits[order], ~outing.been[rows[order]], weights)


def lightgbm() -> ModuleType:
    """Imported late: on macOS it needs a system library that nothing else here does."""
    try:
        import lightgbm
    except OSError as error:
        raise ModelError(
            f"Cannot load LightGBM. It needs OpenMP (`brew install libomp`, or libgomp1): {error}"
        ) from None
    return lightgbm


def _logits(trees: str, columns: Columns, rows: int) -> Floats:
    booster, names = _parsed(trees)
    table = as_table({name: columns[name] for name in names}, rows)
    logits: Floats = booster.predict(table, num_iteration=_FIRST_TREES, num_threads=1)
    if booster.num_trees() > _FIRST_TREES:
        best, rest = np.split(np.argsort(-logits, kind="stable"), [_FINALISTS])
        logits[best] += booster.predict(table[best], start_iteration=_FIRST_TREES, num_threads=1)
        if len(rest):
            logits[rest] += min(0, logits[best].min() - logits[rest[0]] - 1e-6)
    return logits


@lru_cache(maxsize=6)
def _parsed(trees: str) -> tuple[Any, list[str]]:
    booster = lightgbm().Booster(model_str=trees)
    return booster, booster.feature_name()
