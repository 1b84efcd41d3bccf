"""The contract of whatever reads requests. A reasoner keeps it too."""

from typing import Protocol, runtime_checkable

from agent4poi.domain.question import Needs, Question


@runtime_checkable
class RequestReader(Protocol):
    @property
    def identity(self) -> str:
        """Changes whenever its readings would. It goes into cache keys."""

    def needs(self, request: str) -> Needs:
        """A question for every need that the request states, worded so that yes is good."""

    def interpret(self, question: str) -> Question:
        """A user's own yes/no question, ready to be judged. Its `text` is the one given."""
