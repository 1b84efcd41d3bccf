"""Step 4: conflicts by rule over the dated findings, and the bank's conclusions over cues."""

from collections.abc import Sequence

from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Case, CaseFindings, Finding, Synthesis
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.nodes.steps.synthesize.advice import advise
from agent4poi.nodes.steps.weighing import QUOTABLE, voices, years_between
from agent4poi.text import guards

_RECENT_YEARS = 1.5
_SOURCES = {
    "photo": "a photo",
    "review": "a review",
    "description": "the description",
    "metadata": "the listing",
}


def synthesize(judge: PassageJudge, cases: Sequence[Case]) -> list[Synthesis]:
    results = []
    for affordance, case in cases:
        advice, basis = advise(judge, affordance, case)
        results.append(Synthesis(conflict=_conflict(case), emergent=advice, basis=basis))
    return results


def _conflict(case: CaseFindings) -> str | None:
    support, opposition = (
        voices([f for f in found if f.strength >= QUOTABLE and _is_a_claim(f)], case.newest)
        for found in (case.findings("for"), case.findings("against"))
    )
    if not support or not opposition:
        return None
    settled = case.settled_by
    if settled and settled.stance == "against":
        doubt = _overturning(support, opposition, case.newest)
        if doubt is None:
            return None
        return f"The listing says no, but {_cite(doubt.passage)} says otherwise."
    if settled:
        doubt = _overturning(opposition, support, case.newest)
    else:
        doubt = _unanswered(opposition, support, case.newest)
    if doubt is None:
        return None
    claim = (settled or support[0]).passage
    return f"{_cite(claim).capitalize()} says yes, but {_cite(doubt.passage)} says otherwise."


def _is_a_claim(finding: Finding) -> bool:
    """A category or a name that merely makes something likely contradicts nothing."""
    return finding.settles or finding.passage.modality != "metadata"


def _overturning(
    challenge: list[Finding], defence: list[Finding], newest: str | None
) -> Finding | None:
    """A listing yields to two recent voices, or to one that reports a change."""
    recent = [f for f in challenge if f.passage.date and _is_recent(f, newest)]
    unanswered = [f for f in recent if not any(_is_later(other, f) for other in defence)]
    changes = [f for f in unanswered if guards.reports_change(f.passage.text)]
    if changes:
        return changes[0]
    return unanswered[0] if unanswered and len(recent) >= 2 else None


def _unanswered(
    opposition: list[Finding], support: list[Finding], newest: str | None
) -> Finding | None:
    """A complaint counts unless it is old, superseded, or one grumble among many voices."""
    current = [f for f in opposition if _is_recent(f, newest)]
    if not current:
        return None
    latest = max(current, key=lambda finding: finding.passage.date or "")
    later = [finding for finding in support if _is_later(finding, latest)]
    if any(guards.reports_change(finding.passage.text) for finding in later):
        return None
    if not later and guards.reports_change(latest.passage.text):
        return latest
    standing = [f for f in support if f.passage.modality == "review" and _is_recent(f, newest)]
    if len(current) == 1:
        return latest if not later and len(standing) <= 1 and len(support) <= 3 else None
    return latest if len(later) <= 1 else None


def _is_recent(finding: Finding, newest: str | None) -> bool:
    date = finding.passage.date
    return date is None or newest is None or years_between(date, newest) <= _RECENT_YEARS


def _is_later(finding: Finding, than: Finding) -> bool:
    return bool(
        finding.passage.date and than.passage.date and finding.passage.date > than.passage.date
    )


def _cite(passage: Passage) -> str:
    return _SOURCES[passage.modality] + (f" from {passage.date[:7]}" if passage.date else "")
