"""Wordings that mislead the judge, caught in code."""

import re

from agent4poi.text.words import NEGATORS, words

# "If only they had a patio!" says nothing for a patio.
_WISH = re.compile(
    r"\b(?:if only|wish(?:ed)? (?:it|they|there|the|this|that)|could (?:really )?use|coming soon"
    r"|would (?:be|have been) (?:nice|great|better|perfect)|should (?:add|get|have|offer)"
    r"|need to (?:add|get)|hop(?:e|ing) they|please add|if they (?:had|added|offered|allowed)"
    r"|(?:was|were) hoping)\b",
    re.IGNORECASE,
)
# Nor does next door's Wi-Fi. Next door's noise is another matter, so this guards support only.
_ELSEWHERE = re.compile(
    r"\b(?:next[ -]door|across the (?:street|road)|down the (?:street|road|block)|elsewhere"
    r"|somewhere else|other (?:location|branch)|neighbou?ring|nearby (?:cafe|café|bar|shop|place))",
    re.IGNORECASE,
)
# To the judge, "the pool was drained" entails a pool.
_LOSS = re.compile(
    r"\b(?:no longer|no more|(?:got|get) rid|removed|discontinued|banned|prohibited|drained"
    r"|(?:ripped|torn|tore|tear) (?:out|down)|(?:taken|took) (?:away|down)|out of (?:order|service)"
    r"|(?:is|are|was|were|been) (?:now |still |always |currently )?"
    r"(?:closed|shut|broken|down|unavailable)"
    r"|(?:has|have) gone|used to (?:be|have|serve|do|allow|offer)|stopped \w+ing"
    r"|(?:n['’]t|not|never) work(?:s|ed|ing)?)\b",
    re.IGNORECASE,
)
_CHANGE = re.compile(
    r"\b(?:any ?more|stopped|used to|now|since the|started|these days|lately|switched"
    r"|new (?:owners?|landlord|management|policy|rules?))\b",
    re.IGNORECASE,
)
_REACH = 3  # words between a negator and what it denies


def is_about_this_venue_as_it_is(text: str) -> bool:
    return not (_WISH.search(text) or _ELSEWHERE.search(text) or text.rstrip().endswith("?"))


def is_a_wish(text: str) -> bool:
    return bool(_WISH.search(text))


def reports_change(text: str) -> bool:
    return bool(_CHANGE.search(text) or _LOSS.search(text))


def is_lost(text: str, mention: range) -> bool:
    """Whether the mention's own clause says that it is gone, closed or broken."""
    return bool(_LOSS.search(_clause_of(text, mention)[0]))


def has_negator(text: str) -> bool:
    return not NEGATORS.isdisjoint(words(text))


def denies(text: str, mention: range) -> bool:
    """Whether a negator stands just before the mention, in the same clause."""
    clause, start = _clause_of(text, mention)
    before = words(clause)[max(0, start - _REACH) : start]
    return not NEGATORS.isdisjoint(before) and not {"but", "and", "beat"} & set(before)


def _clause_of(text: str, mention: range) -> tuple[str, int]:
    """The clause that holds the mention, and how many of its words come before it."""
    start = mention.start
    for clause in re.split(r"[,;:.!()]|\s[-–—]\s|\s(?=but\b)", text):
        if start < len(words(clause)):
            return clause, start
        start -= len(words(clause))
    return "", 0
