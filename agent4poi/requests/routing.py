"""Tells which call a request is for, from what the reader marked in it."""

import re
from collections.abc import Sequence

from agent4poi.bank import Bank
from agent4poi.domain.draft import Draft
from agent4poi.domain.outings import MAX_COMPARED
from agent4poi.domain.reading import RequestReading, Route
from agent4poi.requests.asking import stated_questions
from agent4poi.requests.needs import marked_wants

_INVERTED = re.compile(
    r"\W*(?:is|are|was|were|do|does|did|can|could|will|would|should|has|have|may)(?:n['’]?t)?\b"
    r"(?! you (?:please )?(?:tell|know|give)\b)",
    re.IGNORECASE,
)
_ADVICE = {
    "profile": "asks about one place. Use `profile`",
    "ask": "is a question about one place. Use `ask`",
    "versus": "compares places. Use `versus`",
    "plan": "has several stops, of which this answers the first. Use `plan`",
}


def is_yes_or_no(question: str) -> bool:
    return bool(_INVERTED.match(question))


def asked_in(draft: Draft, about: Sequence[str], bank: Bank) -> Route | None:
    """`about` holds the venues that it names. A fact may be asked of one that it does not name."""
    names = [mention for mention in draft.mentions if mention.part in ("about", "versus")]
    parts = {mention.part for mention in draft.mentions}
    if len(about) > 1 and (len(names) > 1 or "versus" in parts):
        return Route(call="versus", venues=tuple(about[:MAX_COMPARED]), request=draft.text)
    kinds, needs = marked_wants(draft.mentions, bank)
    is_a_search = not about and (kinds or draft.needs.questions)  # "where can I get tacos?"
    if is_a_search or "versus" in parts or not (names or "fact" in parts):
        return None
    text = draft.text
    for name in sorted((m for m in names if m.start < m.end), key=lambda m: -m.start):
        before, is_there = re.subn(r"\b(?:at|in) $", "", text[: name.start])
        text = f"{before}{'there' if is_there else 'it'}{text[name.end :]}"
    stated = [
        *draft.needs.questions,
        *stated_questions(RequestReading(kinds=kinds, needs=needs), bank),
    ]
    has_more = bool(stated or parts & {"when", "money", "allergy", "party"})
    if "fact" in parts or (has_more and is_yes_or_no(text)):
        return Route(call="ask", venues=tuple(about), request=text)
    if stated:  # "how is the Wi-Fi there?"
        return Route(call="ask", venues=tuple(about), request=stated[0].text)
    return Route(call="profile", venues=tuple(about))


def route_of(reading: RequestReading, request: str) -> Route | None:
    if reading.asks and reading.asks.venues:
        return reading.asks
    return Route(call="plan", request=request) if reading.then else None


def advice_on(route: Route | None) -> list[str]:
    return [f"This request {_ADVICE[route.call]} for that."] if route else []
