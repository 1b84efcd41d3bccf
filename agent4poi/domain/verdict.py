"""A verdict, and the quotes that it rests on."""

from typing import Literal

from pydantic import Field

from agent4poi.domain.base import Value
from agent4poi.domain.evidence import Modality, Passage

YesNo = Literal["yes", "no", "uncertain"]
Side = Literal["for", "against"]
Answer = YesNo  # its released name

STATED = 0.95  # listings are sometimes out of date


class Quote(Value):
    modality: Modality
    text: str
    date: str | None = None
    source: str | None = None
    side: Side = "for"
    """Of the question that it is quoted under."""
    step: str | None = Field(default=None, exclude_if=lambda name: name is None)
    """Where a step that a configuration added found it, that step's name."""

    @classmethod
    def of(cls, passage: Passage, side: Side = "for") -> "Quote":
        return cls(**passage.model_dump(exclude={"document", "voice"}), side=side)


class Voices(Value):
    """Of the authors whom the judge read, how many say each. The listing is not among them."""

    support: int = 0
    opposition: int = 0


class Judgment(Value):
    """Step 5's result: whether a venue has one affordance."""

    answer: YesNo
    probability: float = Field(ge=0, le=1)
    """Of yes, whatever the answer."""
    evidence: tuple[Quote, ...] = ()
    conflict: str | None = None
    emergent: str | None = None
    emergent_evidence: tuple[Quote, ...] = ()
    voices: Voices = Voices()
    voices_in: tuple[Modality, ...] = ()
    """The kinds of evidence that they were found in."""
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
    voices: Voices = Voices()
    tally: str | None = None
    """The voices in words: `7 of the 8 reviews read`."""
    fact: str | None = Field(default=None, exclude_if=lambda text: text is None)
    """The reply, where hours, an address or a price were asked for. Yes then means it is known."""
    caution: str | None = None
    """From `ask`, on a question about an allergy: to check with the venue."""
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
