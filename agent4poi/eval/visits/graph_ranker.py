"""Agent4POI under the ranker contract: every case is a request to the real graph."""

from typing import Any

import numpy as np

from agent4poi.eval.visits.contract import Case, Ranker, Training
from agent4poi.eval.visits.protocol import Protocol
from agent4poi.features.training import train_network, train_ranker
from agent4poi.graph.replay import Replay
from agent4poi.nodes.phases.explanation import explanation
from agent4poi.nodes.run import Run
from agent4poi.ranking.learned import AMONG, described
from agent4poi.ranking.learned import ranker as learned
from agent4poi.ranking.learned.crowd import Crowd
from agent4poi.ranking.learned.features import Choice
from agent4poi.ranking.learned.log import Floats


class GraphRanker(Ranker):
    sees_time = True

    def __init__(self, run: Run, protocol: Protocol, judged: int) -> None:
        self.notes: list[str] = []
        self._run, self._protocol, self._judged = run, protocol, judged

    def fit(self, training: Training) -> None:
        settings, seed = self._run.settings, training.seed
        self._crowd = Crowd(training.atlas, training.visits)
        frozen, network = self._protocol.evidence, None
        if settings.preferences == "network":
            network = train_network(self._run, self._crowd, frozen, seed, self._judged)
        self._replay = Replay(self._run, self._crowd, frozen, network)
        choices: list[Choice] = ["any", "new"]
        if self._protocol.split == "cold-start":
            choices = ["unseen"]
        judged = self._judged if settings.scoring == "blend" else 0
        fitted = train_ranker(self._replay, choices, seed, judged)
        self._ranker = learned.TreeRanker(fitted, self._crowd)
        if not fitted.heads:
            self.notes.append(
                "had too few visits to train on, and used the fixed blend's retrieval"
            )
        for choice, head in fitted.heads.items():
            if head.judged_cases:
                weights = described(head.verdict_weights)
                self.notes.append(f"gives verdicts {weights} among {AMONG[choice]}")

    def score(self, case: Case) -> Floats:
        state = self._replay(
            case.user,
            case.history,
            case.time,
            self._ranker,
            company=case.company,
            **self._limit(case),
        )
        self.failures += len(state["failures"])
        rows = self._crowd.atlas.rows
        scores = np.full(len(rows), np.nan)
        scores[[rows[name] for name in state["scores"]]] = list(state["scores"].values())
        if self._run.settings.scoring == "blend":
            rest = [rows[name] for name in state["runners_up"]]
            scores[rest] = -1.0 - np.arange(len(rest))
        return scores

    def run_at(self, case: Case) -> Run:
        return self._replay.run_at(case.user, case.history, case.time, self._ranker)

    def explained(self, case: Case) -> tuple[str, str] | None:
        """The first venue's id, and its explanation with a quote for each verdict that has one."""
        state = self._replay(
            case.user, case.history, case.time, self._ranker, 1, **self._limit(case)
        )
        for venue_id in state["scores"]:
            verdicts = state["verdicts"][venue_id]
            quotes = (quote for verdict in verdicts for quote in verdict.evidence[:1])
            said = (f"{q.text}." if q.modality == "metadata" else f"“{q.text}”" for q in quotes)
            summary = explanation(state["questions"], verdicts, "English")
            return venue_id, " ".join([summary, *dict.fromkeys(said)])
        return None

    def _limit(self, case: Case) -> dict[str, Any]:
        """The case's candidates, as arguments of `recommend`."""
        if case.candidates.all():
            return {}
        if np.array_equal(np.flatnonzero(~case.candidates), np.unique(case.history.venues)):
            return {"new": True}
        venues = self._crowd.atlas.venues
        return {"candidates": [venues[row].id for row in np.flatnonzero(case.candidates)]}


class TreesAlone(GraphRanker):
    """The same trees with no question asked: what the verdicts have to improve on."""

    def __init__(self, run: Run, protocol: Protocol) -> None:
        super().__init__(run, protocol, judged=0)

    def score(self, case: Case) -> Floats:
        found = self._ranker.predict(case.user, case.history, case.time, case.candidates)
        if found is None:
            own = np.bincount(case.history.venues, minlength=len(case.candidates))
            return np.asarray(own + self._crowd.counts / (self._crowd.counts.max() + 1))
        scores = np.full(len(case.candidates), np.nan)
        scores[found.rows] = found.logits
        return scores
