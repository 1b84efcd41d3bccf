"""AgentCF (WWW 2024): users and venues keep memories, which are rewritten after each choice."""

import numpy as np

from agent4poi.domain.base import digest
from agent4poi.eval.baselines.language.asking import ask
from agent4poi.eval.baselines.language.base import Choice, Prompted, numbered
from agent4poi.eval.visits.contract import Case
from agent4poi.models.chat.layout import quoted
from agent4poi.prompts.evaluation_replies import Memories, Pick

_HISTORY, _ROUNDS = 20, 2


class AgentCF(Prompted):
    """Memories are learned when their user's first case comes, and are the same for the next."""

    def choose(self, case: Case, rows: list[int]) -> Choice:
        user, venues = self._memories(case)
        candidates = numbered([venues.get(row) or self.name(row) for row in rows])
        return self.ranked("agentcf_rank", rows, user=user, candidates=candidates)

    def _memories(self, case: Case) -> tuple[str, dict[int, str]]:
        visits = self.training.visits
        trained_on = len(visits.by(visits.user_rows.get(case.user, -1))) or _HISTORY
        visited = case.history.venues[:trained_on]
        others = visits.venues[~np.isin(visits.venues, visited)]  # drawn by popularity
        random = np.random.default_rng(int(digest(self.training.seed, case.user), 16))
        user = quoted("I like going out.")
        venues: dict[int, str] = {}
        for row in visited[-_HISTORY:].tolist() if len(others) else ():
            pair = random.permutation([row, random.choice(others)]).tolist()
            for _ in range(_ROUNDS):
                shown = {
                    "user": user,
                    "candidates": numbered([venues.get(r) or self.name(r) for r in pair]),
                }
                pick = ask(self.run, "agentcf_choose", Pick, 2, **shown)
                outcome = {"choice": str(pick.choice), "visited": str(pair.index(row) + 1)}
                learned = ask(
                    self.run,
                    "agentcf_reflect",
                    Memories,
                    1,
                    reason=quoted(pick.reason),
                    **shown,
                    **outcome,
                )
                user, venues[row] = (
                    quoted(learned.user),
                    f"{self.name(row)}: {quoted(learned.venue)}",
                )
                if pair[pick.choice - 1] == row:
                    break
        return user, venues
