"""Scores from a table of verdicts, and which venues can still reach the top while it has gaps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from agent4poi.domain.question import Question
from agent4poi.domain.verdict import Verdict
from agent4poi.ranking.candidates import REFUSED, Candidate
from agent4poi.ranking.learned.reranking import verdict_features
from agent4poi.ranking.misses import fails
from agent4poi.ranking.scores import (
    KnownFor,
    Scores,
    blend_scores,
    emphasized,
    gravity,
    paper_score,
)

Rows = NDArray[np.intp]


class VerdictTable(TypedDict):
    """A row for each candidate, in retrieval's order, and a column for each question."""

    ids: list[str]
    adjusted: Scores
    refused: NDArray[np.bool_]
    unjudged: NDArray[np.bool_]
    prior: Scores
    known_for: Scores
    logit: Scores
    is_new: NDArray[np.bool_]


def table_of(
    candidates: Sequence[Candidate],
    rows: Sequence[Sequence[Verdict | None]],
    width: int,
    alpha: float,
) -> VerdictTable:
    """A verdict that is missing counts as uncertain, at even odds."""
    cells = [verdict for row in rows for verdict in row]
    refused = [
        fails(verdict, is_out_of_place=place in candidate.out_of_place)
        for candidate, row in zip(candidates, rows, strict=True)
        for place, verdict in enumerate(row)
    ]

    def grid(values: Sequence[Any], kind: type) -> Any:
        return np.array(values, dtype=kind).reshape(len(rows), width)

    return {
        "ids": [candidate.id for candidate in candidates],
        "adjusted": grid([alpha / 2 if v is None else v.adjusted for v in cells], float),
        "refused": grid(refused, bool),
        "unjudged": grid([v is None for v in cells], bool),
        "prior": np.array([candidate.prior for candidate in candidates]),
        "known_for": np.array([candidate.known_for for candidate in candidates]),
        "logit": np.array([candidate.logit for candidate in candidates], dtype=float),
        "is_new": np.array([candidate.is_new for candidate in candidates], dtype=bool),
    }


@dataclass(frozen=True)
class Scorer:
    """No score falls when one of its verdicts improves, or depends on another venue's verdicts."""

    scoring: str
    questions: Sequence[Question]
    weights: Sequence[float]
    verdict_weights: Sequence[float] = ()
    known_for_weight: float = 0.0

    def scores(self, table: VerdictTable) -> Scores:
        adjusted = table["adjusted"]
        if self.scoring == "paper":
            return np.asarray(paper_score(self.weights, adjusted))
        if self.verdict_weights:
            # A softmax whose total takes every verdict to be perfect, judged or not.
            logits, best = (self._logits(table, x) for x in (adjusted, np.ones_like(adjusted)))
            shares: Scores = np.exp(logits - best.max()) / np.exp(best - best.max()).sum()
            return shares
        roles = [question.role for question in self.questions]
        weights = emphasized(self.questions, self.weights)
        known = KnownFor(table.get("known_for", np.zeros(1)), self.known_for_weight)
        return blend_scores(
            roles,
            weights,
            adjusted,
            table["refused"],
            table["prior"],
            known,
            gravity(self.questions),
        )

    def contenders(self, table: VerdictTable, top: int) -> Rows:
        """The rows that might be among the top once all is judged, the most hopeful first."""
        gaps, adjusted = table["unjudged"], table["adjusted"]
        at_best = self.scores(table | {"adjusted": np.where(gaps, 1.0, adjusted)})
        at_worst = self.scores(
            table | {"adjusted": np.where(gaps, 0.0, adjusted), "refused": table["refused"] | gaps}
        )
        last = best_rows(at_worst, top)[-1]
        rows = np.argsort(-at_best, kind="stable")
        bar, hopes = at_worst[last], at_best[rows]
        return np.asarray(rows[(hopes > bar) | ((hopes == bar) & (rows <= last))])

    def stakes(self, table: VerdictTable, guesses: Scores) -> Scores:
        """For each cell: how far its venue's best hope would fall, were the guess its verdict."""
        hopes = np.where(table["unjudged"], 1.0, table["adjusted"])
        at_best, falls = self.scores(table | {"adjusted": hopes}), []
        for column in np.eye(hopes.shape[1], dtype=bool):
            adjusted = np.where(column, guesses, hopes)
            refused = table["refused"] | (column & (guesses <= REFUSED))
            falls.append(at_best - self.scores(table | {"adjusted": adjusted, "refused": refused}))
        return np.array(falls).T

    def _logits(self, table: VerdictTable, adjusted: Scores) -> Scores:
        features = verdict_features(self.weights, adjusted, table["is_new"])
        return np.asarray(table["logit"] + paper_score(self.verdict_weights, features))


def best_rows(scores: Scores, top: int) -> Rows:
    """Best first. Ties keep their order."""
    if len(scores) <= top:
        return np.argsort(-scores, kind="stable")
    rows = np.flatnonzero(scores >= np.partition(scores, -top)[-top])
    return rows[np.argsort(-scores[rows], kind="stable")[:top]]
