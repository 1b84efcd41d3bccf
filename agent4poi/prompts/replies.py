"""The reply to each chat prompt. The prompts explain the fields: local models see no schema.

Limits on length go to the server, to stop a model that rambles, but a longer reply is accepted.
"""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationInfo, create_model


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _cited(number: int, info: ValidationInfo) -> int:
    if not 1 <= number <= (info.context or {})["passages"]:
        raise ValueError(f"there is no passage {number}")
    return number


def _without_percent(value: object) -> object:
    return value.strip().removesuffix("%") if isinstance(value, str) else value


def _sentence_or_none(text: str | None) -> str | None:
    text = " ".join((text or "").split())
    return None if text.lower().rstrip(".") in ("", "none", "null", "no", "n/a") else text


def _up_to(items: int) -> Any:
    return Field(json_schema_extra={"maxItems": items})


def _characters(limit: int) -> Any:
    return Field(json_schema_extra={"maxLength": limit})


Lower = BeforeValidator(_lower)
Citation = Annotated[int, AfterValidator(_cited), Field(json_schema_extra={"cites": True})]
Topic = Annotated[str, Lower, Field(json_schema_extra={"topic": True})]
Phrase = Annotated[str, _characters(60)]
Line = Annotated[str, _characters(160)]
Sentence = Annotated[Annotated[str, _characters(240)] | None, AfterValidator(_sentence_or_none)]


class Subject(BaseModel):
    topic: Topic
    thing: Phrase
    question: Line
    keywords: Annotated[list[Phrase], _up_to(4)] = []


class ClaimReply(BaseModel):
    topic: Topic
    thing: Phrase
    question: Line
    negated: bool
    keywords: Annotated[list[Phrase], _up_to(4)] = []


class NeedReply(BaseModel):
    priority: Annotated[Literal["must", "wish"], Lower]
    options: Annotated[list[Annotated[list[ClaimReply], _up_to(5)]], _up_to(5)]
    wording: Line = ""


class NeedsReply(BaseModel):
    language: Phrase = "English"
    situation: Line = ""
    needs: Annotated[list[NeedReply], _up_to(20)]


class SuggestReply(BaseModel):
    questions: Annotated[list[Subject], Field(json_schema_extra={"counted": True})]


class FindingReply(BaseModel):
    passage: Citation
    stance: Annotated[Literal["for", "against", "context"], Lower]
    strength: Annotated[Literal["strong", "weak"], Lower]


FindingsReply = Annotated[list[FindingReply], _up_to(4)]


class SynthesisReply(BaseModel):
    conflict: Sentence
    emergent: Sentence
    basis: Annotated[list[Citation], _up_to(4)] = []


class VerdictReply(BaseModel):
    answer: Annotated[Literal["yes", "no", "uncertain"], Lower]
    confidence: Annotated[
        float,
        BeforeValidator(_without_percent),
        Field(ge=0, le=100, json_schema_extra={"type": "integer"}),  # llama.cpp bounds only these
        AfterValidator(lambda value: value / 100 if value > 1 else value),
    ]


class _Cited(BaseModel):
    findings: Annotated[list[FindingReply], _up_to(6)]


class FusedReply(VerdictReply, SynthesisReply, _Cited):
    """Its fields come in the order of the steps, so that the verdict is written last."""


_FOR_ONE_QUESTION: dict[str, Any] = {
    "visual": FindingsReply,
    "reviews": FindingsReply,
    "metadata": FindingsReply,
    "synthesize": SynthesisReply,
    "verdict": VerdictReply,
    "fused": FusedReply,
}


@cache
def reply_type(prompt: str, questions: int = 1) -> type[BaseModel]:
    """A step's reply has the keys q1, q2 and so on, so that no question can be skipped."""
    if prompt not in _FOR_ONE_QUESTION:
        return NeedsReply if prompt == "needs" else SuggestReply
    fields: dict[str, Any] = {
        f"q{number}": (_FOR_ONE_QUESTION[prompt], ...) for number in range(1, questions + 1)
    }
    return create_model("Reply", **fields)
