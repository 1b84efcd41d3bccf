"""Conflicts among the voices: with the listing, over time, or between people who came alike."""

import re
from collections import Counter

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import CaseFindings, Finding
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.nodes.steps.weighing import QUOTABLE, is_lopsided, of_people, sides, years_between
from agent4poi.text.words import join

RECENT_YEARS = 2.0  # before the venue's newest evidence
DIVIDED = 0.3  # the share of the voices from which the smaller side is no mere grumble
# Objections are searched for, so among many voices those read hold more than their share.
_MANY, _DIVIDED_AMONG_MANY = 8, 0.4
APART_YEARS = 0.5  # between two sides, for one to have come after the other
_A_RUN = 3  # later voices that show a change, however many came before
_PLAIN = 0.8  # how plainly someone must contradict a listing
_SHOWING = 0.6  # how plainly a photo must object, where no person does
_TELLERS = 2  # the voices that are asked whether they tell of a change
_CHANGE = Affordance(
    question="Has something changed?", statement="something has changed", label="a change"
)
_TIMES = {
    "weekdays": r"weekday|weeknight|midweek|monday|tuesday|wednesday|thursday",
    "weekends": r"weekend|friday|saturday|sunday",
    "by day": r"dawn|morning|noon|midday|afternoon|daytime|lunchtime",
    "by night": r"evening|night|midnight",
}
_OPPOSITE_TIMES = (("weekdays", "weekends"), ("by day", "by night"))

Side = list[Finding]


def conflict_in(judge: PassageJudge, affordance: Affordance, case: CaseFindings) -> str | None:
    yes, no = map(of_people, sides(case))
    if listed := case.settled_by:
        agreeing, objecting = (yes, no) if listed.stance == "for" else (no, yes)
        # To find a place dear is not to contradict its price band, unless prices have changed.
        objecting = _turned(judge, agreeing, objecting) if affordance.graded else objecting
        return _with_listing(judge, listed, agreeing, _recent(objecting, case))
    if not (yes and no) or _has_been_met(judge, no, yes, case):
        return None
    if since := _turned(judge, yes, no):
        then, now = _say(yes, "yes", past=True), _say(since, "no")
        return f"It has changed: {then}, and since then {now}."
    return _disagreement(yes, no, case)


def _with_listing(
    judge: PassageJudge, listed: Finding, agreeing: Side, objecting: Side
) -> str | None:
    """A stated fact stands unless recent voices outnumber or follow those that bear it out."""
    plain = [finding for finding in objecting if finding.strength >= _PLAIN]
    is_outnumbered = len(objecting) >= max(2, len(agreeing)) and bool(plain)
    is_outvoted = is_lopsided(len(agreeing), len(objecting)) and len(agreeing) > len(objecting)
    if not (is_outnumbered or (not is_outvoted and _turned(judge, agreeing, plain))):
        return None
    said, opposite = ("yes", "no") if listed.stance == "for" else ("no", "yes")
    return f"The listing says {said} ({listed.passage.text}), but {_say(objecting, opposite)}."


def _has_been_met(judge: PassageJudge, complaints: Side, praise: Side, case: CaseFindings) -> bool:
    """Whether the complaints are over: long past, or followed by word that things are better."""
    since = _after(praise, complaints)
    if not since or not all(finding.passage.date for finding in complaints):
        return False
    is_long_past = not _recent(complaints, case)
    return is_long_past or bool(_turned(judge, complaints, praise))


def _turned(judge: PassageJudge, before: Side, other: Side) -> Side:
    """The voices that show a change since `before`, if any do.

    One that tells of a change is enough. Otherwise it takes several, all well after the others.
    """
    since = _after(other, before)
    if before and len(since) == len(other) > 1 and all(f.passage.date for f in before):
        is_well_after = years_between(_dates(before)[-1], _dates(since)[0]) >= APART_YEARS
        is_enough = len(since) >= _A_RUN or not is_lopsided(len(before), len(since))
        if is_well_after and is_enough:
            return since
    tellers = (finding.passage.text for finding in since[:_TELLERS])
    is_told = any(judge.weigh([(_CHANGE, text)])[0][0] >= QUOTABLE for text in tellers)
    return since if is_told else []


def _disagreement(yes: Side, no: Side, case: CaseFindings) -> str | None:
    if is_lopsided(len(yes), len(no)) or _speak_of_different_times(yes, no):
        return None
    if min(len(_recent(yes, case)), len(_recent(no, case))) > 1:  # enough to speak for today
        yes, no = _recent(yes, case), _recent(no, case)
    if all(f.passage.modality == "photo" and f.strength < _SHOWING for f in no):
        return None
    if _modalities(yes).isdisjoint(_modalities(no)):
        return f"The sources disagree: {_say(yes, 'yes')}, but {_say(no, 'no')}."
    total = len(yes) + len(no)
    if min(len(yes), len(no)) >= (DIVIDED if total < _MANY else _DIVIDED_AMONG_MANY) * total:
        return f"Opinion is divided: {_say(yes, 'yes')}, and {_say(no, 'no')}."
    return None


def _speak_of_different_times(yes: Side, no: Side) -> bool:
    """Calm on weekdays and loud at weekends is one account of a place, not two."""

    def all_name(side: Side, time: str) -> bool:
        pattern = re.compile(rf"\b(?:{_TIMES[time]})s?\b", re.IGNORECASE)
        return all(pattern.search(finding.passage.text) for finding in side)

    return any(
        all_name(one, time) and all_name(other, opposite)
        for time, opposite in _OPPOSITE_TIMES
        for one, other in ((yes, no), (no, yes))
    )


def _recent(side: Side, case: CaseFindings) -> Side:
    def is_recent(date: str | None) -> bool:
        return not (date and case.newest) or years_between(date, case.newest) <= RECENT_YEARS

    return [finding for finding in side if is_recent(finding.passage.date)]


def _after(side: Side, other: Side) -> Side:
    last = max(_dates(other), default="")
    return [finding for finding in side if (finding.passage.date or "") > last]


def _dates(side: Side) -> list[str]:
    return sorted(finding.passage.date for finding in side if finding.passage.date)


def _modalities(side: Side) -> set[str]:
    return {finding.passage.modality for finding in side}


def _say(side: Side, what: str, *, past: bool = False) -> str:
    """`3 reviews and 1 photo (2024-03 to 2025-01) say yes`."""
    kinds = Counter(finding.passage.modality for finding in side).most_common()
    who = join([f"{count} {kind}{'s' * (count > 1)}" for kind, count in kinds])
    months = [date[:7] for date in _dates(side)]
    when = " to ".join(dict.fromkeys([*months[:1], *months[-1:]])) or "undated"
    return f"{who} ({when}) {'said' if past else 'say' if len(side) > 1 else 'says'} {what}"
