"""The contract of whatever reads requests. A reasoner keeps it too."""

from datetime import date
from typing import Protocol, cast, runtime_checkable

from agent4poi.domain.draft import Draft
from agent4poi.domain.question import Needs, Question
from agent4poi.domain.reading import RequestReading


@runtime_checkable
class RequestReader(Protocol):
    @property
    def identity(self) -> str:
        """Changes whenever its readings would. It goes into cache keys."""

    def needs(self, request: str) -> Needs:
        """A question for every need that the request states, worded so that yes is good."""

    def interpret(self, question: str) -> Question:
        """A user's own yes/no question, ready to be judged. Its `text` is the one given."""


class Drafter(Protocol):
    """A reader that also reads names, times, sums and follow-ups. Others leave those to ours."""

    def draft(self, request: str, today: date, last: RequestReading | None) -> Draft:
        """Of the request as it was typed. `last` is the reading that it follows up."""


def as_drafter(reader: object) -> Drafter | None:
    """None too for a subclass or a wrapper that overrides `needs` alone, which must be honoured."""
    if (inner := getattr(reader, "reader", None)) and not as_drafter(inner):
        return None
    for owner in (reader, *type(reader).__mro__):
        if own := {"draft", "needs"}.intersection(getattr(owner, "__dict__", ())):
            is_in_use = "draft" in own and getattr(reader, "drafts", True)
            return cast(Drafter, reader) if is_in_use else None
    return None
