"""The words of a request that reviews may be searched for, whatever needs were read from it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from agent4poi.domain.context import Context
from agent4poi.domain.question import Question
from agent4poi.requests.rules.vocabulary import FUNCTION_WORDS, NEGATORS
from agent4poi.text.words import WORD, fold, words

_CLAUSE_END = re.compile(r"[,;:.!?]|\bbut\b", re.IGNORECASE)


class Wording(NamedTuple):
    wanted: tuple[str, ...]
    unwanted: frozenset[str]
    """They speak against a need, however close to a wanted word they are."""


def wording_of(context: Context, questions: Sequence[Question]) -> Wording:
    """After a follow-up, which may take back what was typed, only the needs' own words count."""
    claims = [c for q in questions if q.stated for c in q.claims if not c.affordance.only_hours]
    opposed = (c.affordance.words if c.negated else c.affordance.against for c in claims)
    unwanted = frozenset(word for some in opposed for word in map(fold, some) if " " not in word)
    avoided = {word for c in claims if c.negated for word in words(c.affordance.label)}
    own = [c.affordance for c in claims if not (c.negated or c.affordance.id)]
    typed = [] if context.follow_ups else _affirmed(context.request)
    added = WORD.findall(" ".join(phrase for a in own for phrase in (*a.words, *a.signs)))
    kept = {fold(word): word.lower() for word in (*typed, *added)}
    left_out = FUNCTION_WORDS | unwanted | avoided
    return Wording(tuple(word for key, word in kept.items() if key not in left_out), unwanted)


def _affirmed(request: str) -> list[str]:
    """Each clause up to its first negator."""
    found = []
    for clause in _CLAUSE_END.split(request):
        for word in WORD.findall(clause):
            if fold(word) in NEGATORS:
                break
            found.append(word)
    return found
