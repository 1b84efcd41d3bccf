"""The fields of chat models' replies. The prompts explain them: local models see no schema.

Limits on length go to the server, to stop a model that rambles, but a longer reply is accepted.
"""

from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationInfo, create_model


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _cited(number: int, info: ValidationInfo) -> int:
    if not 1 <= number <= (info.context or {})["passages"]:
        raise ValueError(f"there is no passage {number}")
    return number


def _sentence_or_none(text: str | None) -> str | None:
    text = " ".join((text or "").split())
    return None if text.lower().rstrip(".") in ("", "none", "null", "no", "n/a") else text


def up_to(items: int) -> Any:
    return Field(json_schema_extra={"maxItems": items})


def _characters(limit: int) -> Any:
    return Field(json_schema_extra={"maxLength": limit})


Lower = BeforeValidator(_lower)
Citation = Annotated[int, AfterValidator(_cited), Field(json_schema_extra={"cites": True})]
Topic = Annotated[str, Lower, Field(json_schema_extra={"topic": True})]
Phrase = Annotated[str, _characters(60)]
Line = Annotated[str, _characters(160)]
Sentence = Annotated[Annotated[str, _characters(240)] | None, AfterValidator(_sentence_or_none)]


@cache
def for_each(question: Any, count: int) -> type[BaseModel]:
    """A step's reply has the keys q1, q2 and so on, so that no question can be skipped."""
    fields: dict[str, Any] = {f"q{number}": (question, ...) for number in range(1, count + 1)}
    return create_model("Reply", **fields)
