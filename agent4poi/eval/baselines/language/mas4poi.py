"""MAS4POI (Wu et al.): an analyst ranks, a reflector objects, and the analyst ranks again."""

import numpy as np

from agent4poi.eval.baselines.language.asking import ask
from agent4poi.eval.baselines.language.base import Choice, Prompted, numbered
from agent4poi.eval.visits.contract import Case
from agent4poi.models.chat.layout import quoted
from agent4poi.prompts.evaluation_replies import Advice

_HISTORY, _RECENT = 40, 5


class MAS4POI(Prompted):
    candidates = 20

    def choose(self, case: Case, rows: list[int]) -> Choice:
        atlas, visited = self.training.atlas, case.history.venues.tolist()
        km = dict.fromkeys(rows, np.inf)
        if visited:
            distances = atlas.km(np.array(rows), atlas.points[visited[-1:]])[:, 0]
            km = dict(zip(rows, np.nan_to_num(distances, nan=np.inf).tolist(), strict=True))
        rows = sorted(rows, key=km.__getitem__)
        away = [f", {km[row]:.1f} km" if km[row] < np.inf else "" for row in rows]
        shown = {
            "history": self._lines(visited[-_HISTORY - _RECENT : -_RECENT]),
            "recent": self._lines(visited[-_RECENT:]),
            "candidates": numbered([self._lines([r]) + x for r, x in zip(rows, away, strict=True)]),
        }
        first = self.ranked("mas4poi_analyst", rows, advice="", **shown)
        listed = f"{[rows.index(row) + 1 for row in first.rows]}, because {quoted(first.reason)}"
        # Always once. To reflect only on a miss, as the released code does, leaks the target.
        advice = ask(self.run, "mas4poi_reflector", Advice, 1, ranking=listed, **shown)
        said = quoted(f"{advice.problems} {advice.fixes}")
        told = f"Your earlier list: {listed}\nThe reviewer: {said}"
        return self.ranked("mas4poi_analyst", rows, advice=told, **shown)

    def _lines(self, rows: list[int]) -> str:
        kinds = (", ".join(self.training.atlas.venues[row].categories[:1]) for row in rows)
        return (
            "\n".join(f"id {r}, {quoted(k)}" for r, k in zip(rows, kinds, strict=True)) or "None."
        )
