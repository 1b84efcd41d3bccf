"""How much findings count: many outweigh one, and recent ones outweigh old ones."""

from collections.abc import Iterable
from datetime import date

from agent4poi.domain.findings import Finding

QUOTABLE = 0.5  # weaker findings move the probability but are not shown as evidence
HALF_LIFE_YEARS = 3.0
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
    """The weightiest finding of each review, photo or fact, weightiest first."""
    best: dict[tuple[str, int | str], Finding] = {}
    for finding in sorted(findings, key=lambda item: -weight(item, newest)):
        passage = finding.passage
        which = passage.text if passage.modality == "metadata" else passage.document
        best.setdefault((passage.modality, which), finding)
    return list(best.values())


def total_weight(findings: Iterable[Finding], newest: str | None) -> float:
    return sum(weight(finding, newest) for finding in voices(findings, newest))
