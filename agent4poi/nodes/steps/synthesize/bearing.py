"""Which conclusions bear on a question, whether or not it is in the bank."""

import numpy as np

from agent4poi.bank import Bank
from agent4poi.domain.affordance import Affordance, Conclusion, distinct
from agent4poi.models.vectors import cosines
from agent4poi.search.embeddings import EmbeddingIndex

_NEAREST = 4  # known questions whose conclusions another question shares
_NEAR = 0.45  # the cosine from which it does
_ON_TOPIC = 0.3  # the cosine between a question and advice that speaks to it


def bearing_on(item: Affordance, bank: Bank, index: EmbeddingIndex) -> tuple[Conclusion, ...]:
    """Its own. Outside the bank, also those of the nearest questions, and advice on its topic."""
    if item.id is not None or not bank.conclusions:
        return item.conclusions
    [asked] = index.texts([item.question])
    known = {e.affordance.question: e.affordance.conclusions for e in bank.values()} | bank.typed
    questions = list(known)
    closeness = cosines(index.encoder.embed_fixed(questions), asked)
    nearest = (
        questions[row] for row in np.argsort(-closeness)[:_NEAREST] if closeness[row] >= _NEAR
    )
    advice = sorted({rule.advice for rule in bank.conclusions})
    on_topic = {
        advice[row]
        for row in np.flatnonzero(cosines(index.encoder.embed_fixed(advice), asked) >= _ON_TOPIC)
    }
    return distinct(
        [
            *item.conclusions,
            *(rule for question in nearest for rule in known[question]),
            *(rule for rule in bank.conclusions if rule.advice in on_topic),
        ]
    )
