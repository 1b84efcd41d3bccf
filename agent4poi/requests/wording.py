"""The words of a request that reviews may be searched for, whatever needs were read from it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from agent4poi.bank import Bank
from agent4poi.domain.draft import Draft
from agent4poi.domain.question import Question
from agent4poi.domain.reading import MAX_SEARCHED, RequestReading
from agent4poi.requests.needs import BOTH, entry_named, name_of, text_of
from agent4poi.text.function_words import FUNCTION_WORDS
from agent4poi.text.words import NEGATORS, WORD, fold, words

_CLAUSE = re.compile(r"(?:(?!\bbut\b)[^,;:.!?])+", re.IGNORECASE)


class Wording(NamedTuple):
    wanted: tuple[str, ...]
    unwanted: frozenset[str]
    """They speak against a need, however close to a wanted word they are."""


def searched_in(draft: Draft, bank: Bank) -> dict[str, str]:
    """Its words up to each clause's first negator, each with the need that it belongs to."""
    found: dict[str, str] = {}
    for clause in _CLAUSE.finditer(draft.text):
        for span in WORD.finditer(draft.text, *clause.span()):
            word = span[0].lower()
            around = next((m for m in draft.mentions if m.start <= span.start() < m.end), None)
            if fold(word) in NEGATORS:
                break
            if fold(word) in FUNCTION_WORDS or len(found) == MAX_SEARCHED:
                continue
            if around is None:
                found.setdefault(word, name_of(e) if (e := entry_named(word, bank)) else "")
            elif around.part in ("kind", "want", "wish"):
                found[word] = text_of(around, bank)
            elif around.part in ("near", "party"):
                found.setdefault(word, "")
    return found


def wording_of(reading: RequestReading | None, questions: Sequence[Question]) -> Wording:
    """A word of a need that was only mentioned, or has been withdrawn, is not searched for."""
    claims = [c for q in questions if q.stated for c in q.claims if not c.affordance.only_hours]
    opposed = (c.affordance.words if c.negated else c.affordance.against for c in claims)
    unwanted = frozenset(word for some in opposed for word in map(fold, some) if " " not in word)
    avoided = {word for c in claims if c.negated for word in words(c.affordance.label)}
    own = [
        c.affordance for c in claims if not (c.negated or c.affordance.id or c.affordance.safety)
    ]
    typed = []
    if reading:
        options = (text for n in reading.needs if n.wanted for text in n.any_of or [n.text])
        held = {"", *reading.kinds, *(part for text in options for part in text.split(BOTH))}
        typed = [word for word, need in reading.searched.items() if need in held]
    added = WORD.findall(" ".join(phrase for a in own for phrase in (*a.words, *a.signs)))
    kept = {fold(word): word.lower() for word in (*typed, *added)}
    left_out = FUNCTION_WORDS | unwanted | avoided
    return Wording(tuple(word for key, word in kept.items() if key not in left_out), unwanted)
