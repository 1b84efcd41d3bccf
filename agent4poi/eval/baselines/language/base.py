"""What the four share: the retriever, the wording of venues, and what becomes of a failure."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from agent4poi.domain.base import digest
from agent4poi.errors import ModelError, ReplyError
from agent4poi.eval.baselines.language.asking import ask
from agent4poi.eval.visits.contract import Case, Ranker, Training
from agent4poi.eval.visits.graph_ranker import TreesAlone
from agent4poi.eval.visits.protocol import Protocol
from agent4poi.models.chat.layout import quoted
from agent4poi.nodes.run import Run
from agent4poi.prompts.evaluation_replies import Ranking
from agent4poi.ranking.learned.log import Floats

_HOPELESS = 4  # cases that fail, with none answered, before the run gives up


@dataclass(frozen=True)
class Tuning:
    model: str
    """A Hugging Face repository or folder with a causal language model."""
    cases: int = 1000


@dataclass(frozen=True)
class Choice:
    rows: list[int]
    """Best first. A candidate that the model did not list stays unranked."""
    reason: str
    """For the first."""


class Prompted(Ranker):
    sees_time = True  # the retriever does
    candidates = 10
    can_be_tuned = False

    def __init__(self, run: Run, protocol: Protocol, tuning: Tuning | None = None) -> None:
        self.run, self.tuning = run, tuning
        self._retriever = TreesAlone(run, protocol)
        self._answered = self._unanswered = 0

    @abstractmethod
    def choose(self, case: Case, rows: list[int]) -> Choice: ...

    def fit(self, training: Training) -> None:
        self.training = training
        self._retriever.fit(training)
        self.notes = [f"reranks the {self.candidates} best of agent4poi-no-verdicts"]

    def score(self, case: Case) -> Floats:
        scores = np.full(len(case.candidates), np.nan)
        if choice := self.answer(case):
            scores[choice.rows] = -np.arange(len(choice.rows))
        return scores

    def answer(self, case: Case) -> Choice | None:
        if not (rows := self.retrieve(case)):
            return None
        try:
            choice = self.choose(case, rows)
        except ReplyError as error:
            self.failures += len(rows)
            self._unanswered += 1
            if self._unanswered >= _HOPELESS and not self._answered:
                raise ModelError(f"Every case fails. {error}") from None
            return None
        self._answered += 1
        return choice

    def retrieve(self, case: Case) -> list[int]:
        """Shuffled, so that the retriever's order is not taken for the model's skill."""
        scores = self._retriever.score(case)
        rows = np.flatnonzero(case.candidates & ~np.isnan(scores))
        best = rows[np.argsort(-scores[rows], kind="stable")[: self.candidates]].tolist()
        return sorted(
            best, key=lambda row: digest(self.training.seed, case.user, case.time.iso, row)
        )

    def ranked(self, prompt: str, rows: list[int], **values: str) -> Choice:
        reply = ask(self.run, prompt, Ranking, len(rows), **values)
        return Choice([rows[number - 1] for number in dict.fromkeys(reply.ranking)], reply.reason)

    def lessons(self) -> Iterator[tuple[Case, int]]:
        """Training visits in a seeded order, each as a case with its answer."""
        visits = self.training.visits
        everything = np.ones(len(self.training.atlas), dtype=bool)
        for place in np.random.default_rng(self.training.seed).permutation(len(visits)).tolist():
            user, time = visits.users[place], visits.time(place)
            if len(history := visits.by(user).before(time)):
                yield Case(visits.names[user], history, everything, time), int(visits.venues[place])

    def name(self, row: int) -> str:
        venue = self.training.atlas.venues[row]
        return quoted(", ".join(dict.fromkeys([venue.name, *venue.categories[:3]]))[:120])


def numbered(lines: Sequence[str]) -> str:
    return "\n".join(f"[{number}] {line}" for number, line in enumerate(lines, start=1))
