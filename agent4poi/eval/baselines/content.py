"""Content similarity, which can score a venue that nobody has visited."""

import numpy as np

from agent4poi.eval.visits.contract import Case, Ranker, Training
from agent4poi.ranking.learned.log import Floats


class Content(Ranker):
    """The cosine between a venue's name and categories, and their mean over the user's visits."""

    def fit(self, training: Training) -> None:
        texts = [", ".join(dict.fromkeys([v.name, *v.categories])) for v in training.atlas.venues]
        distinct, self._text_of = np.unique(texts, return_inverse=True)
        self._vectors = training.embed(distinct.tolist())

    def score(self, case: Case) -> Floats:
        taste = self._vectors[self._text_of[case.history.venues]].sum(axis=0)
        scores: Floats = (self._vectors @ taste)[self._text_of]
        return scores
