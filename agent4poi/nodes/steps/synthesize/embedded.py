"""Step 4: conflicts by rule over the dated findings, and the bank's conclusions over cues."""

from collections.abc import Sequence
from itertools import product

from agent4poi.domain.affordance import Conclusion, Cue
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Case, CaseFindings, Finding, Synthesis
from agent4poi.domain.verdict import QUOTABLE
from agent4poi.models.judge.flan import Judge
from agent4poi.nodes.steps.weighing import voices, years_between
from agent4poi.text import guards

_CUE_BELIEVED = 0.55  # the judge's belief, times the passage's tie to the cue
_RECENT_YEARS = 1.5
_SOURCES = {
    "photo": "a photo",
    "review": "a review",
    "description": "the description",
    "metadata": "the listing",
}


def synthesize(judge: Judge, cases: Sequence[Case]) -> list[Synthesis]:
    results = []
    for affordance, dossier in cases:
        drawn = ((rule, _basis(judge, rule, dossier)) for rule in affordance.conclusions)
        advice, basis = next(((rule.advice, basis) for rule, basis in drawn if basis), (None, ()))
        results.append(Synthesis(conflict=_conflict(dossier), emergent=advice, basis=basis))
    return results


def _conflict(dossier: CaseFindings) -> str | None:
    support, opposition = (
        voices([f for f in found if f.strength >= QUOTABLE and _is_a_claim(f)], dossier.newest)
        for found in (dossier.findings("for"), dossier.findings("against"))
    )
    if not support or not opposition:
        return None
    settled = dossier.settled_by
    if settled and settled.stance == "against":
        doubt = _overturning(support, opposition, dossier.newest)
        if doubt is None:
            return None
        return f"The listing says no, but {_cite(doubt.passage)} says otherwise."
    if settled:
        doubt = _overturning(opposition, support, dossier.newest)
    else:
        doubt = _unanswered(opposition, support, dossier.newest)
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


def _basis(judge: Judge, rule: Conclusion, dossier: CaseFindings) -> tuple[Passage, ...]:
    """A passage for each of the rule's cues, not all of one modality; or nothing."""
    leads = [[f for f in dossier.findings("context") if f.cue == cue.id] for cue in rule.cues]
    for findings in product(*leads):
        passages = tuple(finding.passage for finding in findings)
        if len({passage.modality for passage in passages}) > 1 and all(
            _shows(judge, finding, cue) for finding, cue in zip(findings, rule.cues, strict=True)
        ):
            return passages
    return ()


def _shows(judge: Judge, finding: Finding, cue: Cue) -> bool:
    beliefs = judge.entails([(finding.passage.text, statement) for statement in cue.statements])
    return max(beliefs) * finding.strength >= _CUE_BELIEVED
