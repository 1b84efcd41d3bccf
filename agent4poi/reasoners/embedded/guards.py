"""Wordings that mislead the judge, caught in code."""

import re

from agent4poi.domain.words import word_set, words

# "If only they had a patio!" says nothing for a patio.
_WISH = re.compile(
    r"\b(?:if only|wish(?:ed)? (?:it|they|there|the|this|that)|would (?:be|have been) (?:nice|great|better|perfect)"
    r"|could (?:really )?use|should (?:add|get|have|offer)|need to (?:add|get)|hop(?:e|ing) they|please add"
    r"|if they (?:had|added|offered|allowed)|(?:was|were) hoping|coming soon)\b",
    re.IGNORECASE,
)
# Nor does next door's Wi-Fi. Next door's noise is another matter, so this guards support only.
_ELSEWHERE = re.compile(
    r"\b(?:next[ -]door|across the (?:street|road)|down the (?:street|road|block)|elsewhere|somewhere else"
    r"|other (?:location|branch)|neighbou?ring|nearby (?:cafe|café|bar|shop|place))",
    re.IGNORECASE,
)
_CHANGE = re.compile(
    r"\b(?:no longer|any ?more|got rid|get rid|removed|stopped|discontinued|used to|banned|ripped out"
    r"|taken (?:out|away|down)|took (?:out|away|down)|(?:is|are) (?:now|gone)|now|since the|started|these days"
    r"|new (?:owners?|management|policy|rules?)|switched|closed (?:down|for good|off)|shut (?:down|off))\b",
    re.IGNORECASE,
)
NEGATORS = word_set(
    """no not never without none nothing nowhere neither nor non cannot cant dont doesnt didnt
    isnt arent wasnt werent wont wouldnt couldnt shouldnt hasnt havent aint lacks lacking zero"""
)
_REACH = 3  # words between a negator and what it denies


def is_about_this_venue_as_it_is(text: str) -> bool:
    return not (_WISH.search(text) or _ELSEWHERE.search(text) or text.rstrip().endswith("?"))


def is_a_wish(text: str) -> bool:
    return bool(_WISH.search(text))


def reports_change(text: str) -> bool:
    return bool(_CHANGE.search(text))


def has_negator(text: str) -> bool:
    return not NEGATORS.isdisjoint(words(text))


def denies(text: str, mention: range) -> bool:
    """Whether a negator stands just before the mention, in the same clause."""
    seen = 0
    for clause in re.split(r"[,;:.!()]|\s[-–—]\s", text):
        folded = words(clause)
        if seen + len(folded) > mention.start:
            before = folded[max(0, mention.start - seen - _REACH) : mention.start - seen]
            return not NEGATORS.isdisjoint(before) and not {"but", "and", "beat"} & set(before)
        seen += len(folded)
    return False
