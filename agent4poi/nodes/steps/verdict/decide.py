"""The order of precedence that turns findings and a probability into a judgment."""

import math
from collections.abc import Sequence
from statistics import fmean

from agent4poi.domain.calibration import Calibration
from agent4poi.domain.findings import Assessment, CaseFindings, Finding
from agent4poi.domain.verdict import STATED, Judgment, Quote, YesNo
from agent4poi.nodes.steps.weighing import QUOTABLE, total_weight, voices

COMMIT = 0.7  # the probability, of yes or of no, from which a verdict commits to it
_GUESSED = 0.8  # the same, where there is only a category to quote
_CORROBORATION = 0.04  # how far visitors' words, or the lack of them, move a stated yes
_PLAIN = 0.7  # beside a stated fact or a plain statement, hints are not worth quoting
_QUOTES = 3


def commit(probability: float, support: list[Finding], opposition: list[Finding]) -> YesNo:
    """Yes and no each need something to quote, however the probability leans."""
    sides: tuple[tuple[YesNo, float, list[Finding]], ...] = (
        ("yes", probability, support),
        ("no", 1 - probability, opposition),
    )
    for answer, chance, findings in sides:
        if findings and chance >= (_GUESSED if all(f.guess for f in findings) else COMMIT):
            return answer
    return "uncertain"


def decide(case: CaseFindings, assessment: Assessment, calibration: Calibration) -> Judgment:
    """A stated fact, unless it is in conflict; then a conflict; then the pooled findings."""
    synthesis, settled = case.synthesis, case.settled_by
    support = _quotable(case.findings("for"), case.newest)
    opposition = _quotable(case.findings("against"), case.newest)
    signals = assessment.signals
    probability = calibration.probability(signals)
    answer: YesNo
    if synthesis.conflict:
        answer = "uncertain"
    elif settled:
        answer = "yes" if settled.stance == "for" else "no"
        probability = _corroborated(case) if answer == "yes" else 1 - STATED
        signals = {}
    else:
        answer = commit(probability, support, opposition)
    if answer == "uncertain":
        quoted = support[:2] + opposition[:2]
        if not case.findings("for"):  # silence must rank below any supported yes
            probability = min(probability, COMMIT - 0.01)
    else:
        side = support if answer == "yes" else opposition
        quoted = ([f for f in side if f.strength >= _PLAIN] or side)[:_QUOTES]
    return Judgment(
        answer=answer,
        probability=probability,
        evidence=tuple(Quote.of(finding.passage) for finding in quoted),
        conflict=synthesis.conflict,
        emergent=synthesis.emergent,
        emergent_evidence=tuple(map(Quote.of, synthesis.basis)),
        signals=signals,
        unread=sum(reading.unread for reading in case.readings.values()),
    )


def averaged(judgments: Sequence[Judgment]) -> Judgment:
    """Late fusion: the mean of judgments that each saw one modality."""
    probability = fmean([item.probability for item in judgments] or [0.5])
    leaning: YesNo = "yes" if probability >= 0.5 else "no"
    agreeing = [item for item in judgments if item.answer == leaning]
    committed = bool(agreeing) and max(probability, 1 - probability) >= COMMIT
    quotes = (item.evidence[:1] for item in (agreeing if committed else judgments))
    return Judgment(
        answer=leaning if committed else "uncertain",
        probability=probability,
        evidence=tuple(quote for some in quotes for quote in some),
        unread=sum(item.unread for item in judgments),
    )


def _corroborated(case: CaseFindings) -> float:
    """Many venues list a full bar; one whose visitors also speak of it is the surer choice."""
    said = [item for item in case.findings("for") if item.passage.modality != "metadata"]
    doubt = math.exp(-total_weight(said, case.newest) / 2)
    return STATED + _CORROBORATION * (1 - 2 * doubt)


def _quotable(findings: list[Finding], newest: str | None) -> list[Finding]:
    """What settles the question first, then people's words, then facts that only hint."""
    strong = voices((item for item in findings if item.strength >= QUOTABLE), newest)
    strong.sort(key=lambda item: (not item.settles, item.passage.modality == "metadata"))
    first = {item.passage.text: item for item in reversed(strong)}
    return [item for item in strong if first[item.passage.text] is item]
