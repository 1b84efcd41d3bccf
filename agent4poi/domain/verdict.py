"""A verdict, and the order of precedence that decides it."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from pydantic import Field

from agent4poi.domain.base import Value
from agent4poi.domain.calibration import Calibration
from agent4poi.domain.evidence import Modality, Passage
from agent4poi.domain.findings import Assessment, CaseFindings, Finding
from agent4poi.nodes.steps.weighing import total_weight, voices

YesNo = Literal["yes", "no", "uncertain"]

COMMIT = 0.7  # the probability, of yes or of no, from which a verdict commits to it
_GUESSED = 0.8  # the same, where there is only a category to quote
STATED = 0.95  # listings are sometimes out of date
_CORROBORATION = 0.04  # how far visitors' words, or the lack of them, move a stated yes
QUOTABLE = 0.5  # weaker findings move the probability but are not shown as evidence
_PLAIN = 0.7  # beside a stated fact or a plain statement, hints are not worth quoting
_QUOTES = 3


class Quote(Value):
    modality: Modality
    text: str
    date: str | None = None
    source: str | None = None
    step: str | None = Field(default=None, exclude_if=lambda name: name is None)
    """Where a step that a configuration added found it, that step's name."""

    @classmethod
    def of(cls, passage: Passage) -> "Quote":
        return cls(**passage.model_dump(exclude={"document"}))


class Judgment(Value):
    """Step 5's result: whether a venue has one affordance."""

    answer: YesNo
    probability: float = Field(ge=0, le=1)
    """Of yes, whatever the answer."""
    evidence: tuple[Quote, ...] = ()
    conflict: str | None = None
    emergent: str | None = None
    emergent_evidence: tuple[Quote, ...] = ()
    signals: dict[str, float] = {}
    """What the probability was calibrated from. Empty where a stated fact settled it."""
    unread: int = 0


class Verdict(Value):
    """Phase 3's representation of one venue for one question."""

    question: str
    answer: YesNo
    confidence: float = Field(ge=0, le=1)
    """For `no`, the probability that the venue does not afford it; otherwise that it does."""
    probability: float = Field(ge=0, le=1)
    """Of yes, whatever the answer."""
    adjusted: float = Field(ge=0, le=1)
    evidence: tuple[Quote, ...] = ()
    emergent: str | None = None
    conflict: str | None = None
    emergent_evidence: tuple[Quote, ...] = ()
    """The passages that the emergent conclusion rests on."""
    judged: bool = True
    """False in a partial answer, where this only holds the place of a verdict."""

    @classmethod
    def placeholder(cls, question: str, alpha: float) -> "Verdict":
        return cls(
            question=question,
            answer="uncertain",
            confidence=0.5,
            probability=0.5,
            adjusted=alpha / 2,
            judged=False,
        )


def adjusted_confidence(answer: YesNo, confidence: float, alpha: float) -> float:
    return {"yes": confidence, "uncertain": alpha * confidence, "no": 0.0}[answer]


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


def decide(dossier: CaseFindings, assessment: Assessment, calibration: Calibration) -> Judgment:
    """A stated fact, unless it is in conflict; then a conflict; then the pooled findings."""
    synthesis, settled = dossier.synthesis, dossier.settled_by
    support = _quotable(dossier.findings("for"), dossier.newest)
    opposition = _quotable(dossier.findings("against"), dossier.newest)
    signals = assessment.signals
    probability = calibration.probability(signals)
    answer: YesNo
    if synthesis.conflict:
        answer = "uncertain"
    elif settled:
        answer = "yes" if settled.stance == "for" else "no"
        probability = _corroborated(dossier) if answer == "yes" else 1 - STATED
        signals = {}
    else:
        answer = commit(probability, support, opposition)
    if answer == "uncertain":
        quoted = support[:2] + opposition[:2]
        if not dossier.findings("for"):  # silence must rank below any supported yes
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
        unread=sum(reading.unread for reading in dossier.readings.values()),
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


def _corroborated(dossier: CaseFindings) -> float:
    """Many venues list a full bar; one whose visitors also speak of it is the surer choice."""
    said = [item for item in dossier.findings("for") if item.passage.modality != "metadata"]
    doubt = math.exp(-total_weight(said, dossier.newest) / 2)
    return STATED + _CORROBORATION * (1 - 2 * doubt)


def _quotable(findings: list[Finding], newest: str | None) -> list[Finding]:
    """What settles the question first, then people's words, then facts that only hint."""
    strong = voices((item for item in findings if item.strength >= QUOTABLE), newest)
    strong.sort(key=lambda item: (not item.settles, item.passage.modality == "metadata"))
    first = {item.passage.text: item for item in reversed(strong)}
    return [item for item in strong if first[item.passage.text] is item]
