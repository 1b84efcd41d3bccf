"""How much findings count: many outweigh one, and recent ones outweigh old ones."""

from collections.abc import Iterable
from datetime import date

from agent4poi.domain.findings import CaseFindings, Finding

QUOTABLE = 0.5  # weaker findings move the probability but are not shown as evidence
HALF_LIFE_YEARS = 3.0
_LOPSIDED = 4  # voices to one, or three to none
_OLDEST = 0.35  # a patio that was seen ten years ago is probably still there
_UNDATED = 0.8
_DESCRIPTION = 2.5  # a guide sums a place up, where a review tells of one visit


def years_between(earlier: str, later: str) -> float:
    return (date.fromisoformat(later) - date.fromisoformat(earlier)).days / 365.25


def weight(finding: Finding, newest: str | None) -> float:
    if finding.passage.modality == "metadata":
        return finding.strength
    if finding.passage.modality == "description":
        return finding.strength * _DESCRIPTION
    if finding.passage.date is None or newest is None:
        return finding.strength * _UNDATED
    age = max(0.0, years_between(finding.passage.date, newest))
    return finding.strength * (_OLDEST + (1 - _OLDEST) * float(0.5 ** (age / HALF_LIFE_YEARS)))


def voices(findings: Iterable[Finding], newest: str | None) -> list[Finding]:
    """The weightiest finding of each author, photo or fact, weightiest first."""
    best: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda item: -weight(item, newest)):
        best.setdefault(finding.passage.speaker, finding)
    return list(best.values())


def sides(case: CaseFindings, least: float = QUOTABLE) -> tuple[list[Finding], list[Finding]]:
    """The voices for and against. One that has taken both sides counts by its last plain word."""

    def finality(finding: Finding) -> tuple[bool, str, float]:
        return finding.strength >= QUOTABLE, finding.passage.date or "", finding.strength

    found = [finding for finding in case.findings("for", "against") if finding.strength >= least]
    last = {finding.passage.speaker: finding.stance for finding in sorted(found, key=finality)}
    standing = voices((f for f in found if f.stance == last[f.passage.speaker]), case.newest)
    return [f for f in standing if f.stance == "for"], [f for f in standing if f.stance != "for"]


def of_people(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.passage.modality != "metadata"]


def is_lopsided(one: int, other: int) -> bool:
    """Whether so many voices against so few leave no doubt."""
    return max(one, other) >= _LOPSIDED * max(min(one, other), 0.75)


def total_weight(findings: Iterable[Finding], newest: str | None) -> float:
    return sum(weight(finding, newest) for finding in voices(findings, newest))
