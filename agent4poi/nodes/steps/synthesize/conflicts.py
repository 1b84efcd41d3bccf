"""Conflicts among the voices: with the listing, over time, or between people who came alike."""

from collections import Counter

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import CaseFindings, Finding
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.nodes.steps.weighing import of_people, sides, years_between
from agent4poi.text.words import join

RECENT_YEARS = 2.0  # before the venue's newest evidence
DIVIDED = 0.3  # the share of recent voices from which the smaller side is no mere grumble
_APART_YEARS = 0.5  # between two sides, for one to have come after the other
_CHANGE = Affordance(
    question="Has something changed?",
    statement="something has changed",
    label="a change",
    words=("now", "used to", "no longer", "anymore", "since"),
)

Side = list[Finding]


def conflict_in(judge: PassageJudge, case: CaseFindings) -> str | None:
    yes, no = map(of_people, sides(case))
    recent_yes, recent_no = ([f for f in side if _is_recent(f, case.newest)] for side in (yes, no))
    if listed := case.settled_by:
        own, other = (recent_yes, recent_no) if listed.stance == "for" else (recent_no, recent_yes)
        is_overturned = len(other) >= max(2, len(own)) or _has_turned(judge, own, other)
        said = "yes" if listed.stance == "for" else "no"
        return (
            f"The listing says {said}, but {_say(other, 'otherwise')}." if is_overturned else None
        )
    if not (yes and recent_no) or _has_turned(judge, no, yes):  # an old complaint has been met
        return None
    if _has_turned(judge, yes, recent_no):
        then, now = _say(yes, "yes", past=True), _say(recent_no, "no")
        return f"It has changed: {then}, and since then {now}."
    # A photo shows what lasts, so it counts however old it is.
    standing = [f for f in yes if f in recent_yes or f.passage.modality != "review"]
    fewer, total = min(len(standing), len(recent_no)), len(standing) + len(recent_no)
    if fewer >= DIVIDED * total or not standing:
        return f"Opinion is divided: {_say(standing or yes, 'yes')}, and {_say(recent_no, 'no')}."
    return None


def _has_turned(judge: PassageJudge, before: Side, since: Side) -> bool:
    """Whether the later side has the last word: by coming well after, or by telling of a change."""
    dates = [f.passage.date for f in before if f.passage.date]
    later = [f for f in since if f.passage.date and f.passage.date > max(dates, default="")]
    if not later:
        return False
    first = min(f.passage.date or "" for f in later)
    is_clean = len(later) == len(since) and bool(dates)
    if (
        is_clean
        and years_between(max(dates), first) >= _APART_YEARS
        and 2 * len(later) >= len(before)
    ):
        return True
    return any(yes >= 0.5 for yes, _ in judge.weigh([(_CHANGE, f.passage.text) for f in later]))


def _is_recent(finding: Finding, newest: str | None) -> bool:
    date = finding.passage.date
    return date is None or newest is None or years_between(date, newest) <= RECENT_YEARS


def _say(side: Side, what: str, *, past: bool = False) -> str:
    """`3 reviews and 1 photo (2024-03 to 2025-01) say yes`."""
    kinds = Counter(finding.passage.modality for finding in side).most_common()
    who = join([f"{count} {kind}{'s' * (count > 1)}" for kind, count in kinds])
    months = sorted({finding.passage.date[:7] for finding in side if finding.passage.date})
    when = f" ({' to '.join(dict.fromkeys([months[0], months[-1]]))})" if months else ""
    return f"{who}{when} {'said' if past else 'say' if len(side) > 1 else 'says'} {what}"
