"""What a caller asks for, as they gave it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Self

from pydantic import Field, ValidationError

from agent4poi.domain.base import Value
from agent4poi.domain.geo import Position, check_position
from agent4poi.domain.words import WORD
from agent4poi.errors import InputError

MAX_REQUEST = 2000  # characters
MAX_QUESTION = 500
MAX_QUESTIONS = 30
MAX_TOP = 1000


class Query(Value):
    request: str = Field(default="", max_length=MAX_REQUEST)
    when: str | datetime | None = None
    near: Position | None = None
    radius: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """In kilometres."""
    company: str | None = None
    party: int | None = Field(default=None, ge=1)
    user: str | None = None
    recent: tuple[str, ...] = ()
    candidates: tuple[str, ...] | None = None
    top: int = Field(default=5, ge=1, le=MAX_TOP)
    include_closed: bool = False
    new: bool = False
    """Only venues that the user has not been to."""

    @classmethod
    def of(cls, **given: Any) -> Self:
        """None means not given."""
        try:
            query = cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            raise InputError.from_validation(error, "argument") from None
        if query.new and not query.user:
            raise InputError("Places can only be new to someone: give `user` too.")
        if query.near:
            check_position(*query.near)
        return query


def check_questions(questions: Sequence[str] | str) -> list[str]:
    texts = [text.strip() for text in ([questions] if isinstance(questions, str) else questions)]
    if len(texts) > MAX_QUESTIONS:
        raise InputError(f"That is {len(texts)} questions; the limit is {MAX_QUESTIONS}.")
    if not all(WORD.search(text) for text in texts):
        raise InputError("A question is empty.")
    if any(len(text) > MAX_QUESTION for text in texts):
        raise InputError(f"A question is longer than {MAX_QUESTION} characters.")
    return texts
