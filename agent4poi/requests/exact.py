"""A user's question about hours or a sum, which code can answer exactly."""

import re
from datetime import datetime

from agent4poi.domain.affordance import Affordance, Spend, costing
from agent4poi.requests.grounding.times import read_when
from agent4poi.text.function_words import FUNCTION_WORDS
from agent4poi.text.hours_clock import TIME
from agent4poi.text.moments import DAY_WORD
from agent4poi.text.numbers import with_digits
from agent4poi.text.prices import FIGURE, basis_of, currency_in
from agent4poi.text.words import NEGATORS, word_set, words

_OF_HOURS = word_set("open stay past till til hour clock night day")
_OF_PRICES = word_set(
    """cost price spend pay eat get dinner lunch meal food head person people adult night room below
    above dollar buck euro pound total couple"""
)
_LIMIT = re.compile(rf"\b(?:(under|below|less than)|over|above|more than) [$€£]? ?({FIGURE})")


def exact_question(text: str, now: datetime) -> Affordance | None:
    """None where it asks anything more."""
    plain = with_digits(text)
    if not NEGATORS.isdisjoint(words(plain)):
        return None
    if limit := _LIMIT.search(plain) if currency_in(plain) else None:
        rest = plain.replace(limit[0], " ")
        return _sum(plain, limit, rest) if _says_only(rest, _OF_PRICES) else None
    rest = re.sub(rf"\b(?:{DAY_WORD})\b|{TIME}", " ", plain)
    return read_when(plain, now).hours if _says_only(rest, _OF_HOURS) else None


def _sum(plain: str, limit: re.Match[str], rest: str) -> Affordance:
    per, party = basis_of(plain), re.search(r"\b[1-9]\d?\b", rest)
    amount = float(limit[2]) / (int(party[0]) if party and per in (None, "total") else 1)
    ends = {"high" if limit[1] else "low": round(amount, 2)}
    spend = Spend.model_validate({**ends, "per": "night" if per == "night" else "person"})
    return costing(spend, currency_in(plain) or "$")


def _says_only(text: str, allowed: frozenset[str]) -> bool:
    return all(word in allowed or word in FUNCTION_WORDS or word.isdigit() for word in words(text))
