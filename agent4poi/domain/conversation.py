"""What a follow-up needs to know of the answers before it."""

from typing import Annotated

from pydantic import Field

from agent4poi.domain.base import Value
from agent4poi.domain.question import Question
from agent4poi.domain.reading import RequestReading

MAX_TURNS = 20
_Name = Annotated[str, Field(max_length=500)]


class Turn(Value):
    reading: RequestReading | None = None
    shown: tuple[_Name, ...] = Field(default=(), max_length=1000)
    """The ids of its results, in order."""


class Conversation(Value):
    turns: tuple[Turn, ...] = Field(default=(), max_length=MAX_TURNS)
    """Oldest first."""
    worded: tuple[Question, ...] = Field(default=(), max_length=60)
    """The needs for which a model wrote its own questions."""
    is_unread: bool = False
    """The query's last follow-up has yet to be read."""
    given: tuple[_Name, ...] = Field(default=(), max_length=60)
    """The arguments that came with that follow-up, and win over it."""
