"""LLM4POI (SIGIR 2024): the next check-in as a question about trajectories."""

from itertools import islice

import numpy as np
from scipy import sparse

from agent4poi.eval.baselines.language.base import Choice, Prompted, numbered
from agent4poi.eval.visits.contract import Case, Training
from agent4poi.prompts import Prompts
from agent4poi.ranking.learned.log import DAY, Visits

_CURRENT, _HISTORY = 10, 20  # check-ins


class LLM4POI(Prompted):
    candidates = 20
    can_be_tuned = True

    def fit(self, training: Training) -> None:
        super().fit(training)
        visits, self._prompts = training.visits, Prompts(self.run.settings.prompts)
        breaks = np.append(True, (np.diff(visits.users) != 0) | (np.diff(visits.seconds) > DAY))
        self._bounds = np.append(np.flatnonzero(breaks), len(visits))
        shape = len(self._bounds) - 1, len(training.atlas)
        bags = sparse.coo_array(
            (np.ones(len(visits)), (breaks.cumsum() - 1, visits.venues)), shape
        ).tocsr()
        self._bags = sparse.diags_array((bags**2).sum(axis=1) ** -0.5) @ bags
        if self.tuning:
            from agent4poi.eval.baselines.language.tuning import Tuned

            lessons = islice(self.lessons(), self.tuning.cases)
            examples = [(self._prefilled(case), f" {target}.") for case, target in lessons]
            self._tuned = Tuned(self.tuning.model, examples, training, self.run)
            self.notes = [*self.notes, self._tuned.note]

    def choose(self, case: Case, rows: list[int]) -> Choice:
        if self.tuning:
            order = self._tuned.order(self._prefilled(case), [f" {row}." for row in rows])
            return Choice([rows[place] for place in order], "")
        candidates = numbered([f"venue id {row}, {self.name(row)}" for row in rows])
        return self.ranked("llm4poi", rows, question=self._question(case), candidates=candidates)

    def _prefilled(self, case: Case) -> str:
        return f"{self._question(case)}\nAnswer: at {case.time.iso[:16]} they will visit venue id"

    def _question(self, case: Case) -> str:
        gaps = np.flatnonzero(np.diff(case.history.seconds) > DAY) + 1
        current = case.history[max([0, len(case.history) - _CURRENT, *gaps[-1:]]) :]
        user = self.training.visits.user_rows.get(case.user, -1)
        return self._prompts.render(
            "llm4poi_question",
            history="\n".join(self._similar(current, user)) or "None.",
            trajectory="\n".join(self._sentences(current, user)) or "None.",
            time=case.time.iso[:16],
            highest=len(case.candidates) - 1,
            user=user,
        )

    def _similar(self, current: Visits, user: int) -> list[str]:
        """Anyone's trajectories that ended before this one began. The user's own count for more."""
        if not len(current):
            return []
        visits, last = self.training.visits, self._bounds[1:] - 1
        cosines = self._bags @ np.bincount(current.venues, minlength=self._bags.shape[1])
        likeness = cosines / len(current) ** 0.5 + 0.5 * (visits.users[last] == user)
        earlier = np.flatnonzero((visits.seconds[last] < current.seconds[0]) & (likeness > 0))
        lines: list[str] = []
        for number in earlier[np.lexsort((-earlier, -likeness[earlier]))[:_HISTORY]]:
            trajectory = visits[self._bounds[number] : self._bounds[number + 1]]
            lines += self._sentences(trajectory[-_CURRENT:], trajectory.users[0])
        return lines[:_HISTORY]

    def _sentences(self, visits: Visits, user: int) -> list[str]:
        return [
            f"At {visits.time(n).iso[:16]}, user {user} visited venue id {row}, {self.name(row)}."
            for n, row in enumerate(visits.venues.tolist())
        ]
