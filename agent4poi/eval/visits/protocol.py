"""What decides the cases of a run, and what its systems may know about them."""

from typing import Any, Literal, Self

from pydantic import Field, ValidationError

from agent4poi.domain.base import Value
from agent4poi.errors import InputError

SplitName = Literal["standard", "cold-start", "context-shift", "global-time", "given"]


class Protocol(Value):
    split: SplitName = "standard"
    part: Literal["validation", "test"] = "test"
    core: int = Field(default=10, ge=1)
    sample: int | None = Field(default=None, ge=1)
    split_seed: int = Field(default=0, ge=0)
    """Draws the sample and the cold venues, which stay the same for every seed of the systems."""
    mask_visited: bool = False
    evidence: Literal["year", "day"] = "year"
    company_from_review: bool = False

    @classmethod
    def of(cls, **given: Any) -> Self:
        try:
            return cls(**given)
        except ValidationError as error:
            raise InputError.from_validation(error, "argument") from None


class Count(Value):
    """What is left after a filter."""

    after: str
    users: int
    venues: int
    visits: int

    def __str__(self) -> str:
        return f"{self.after}: {self.visits:,} visits, {self.users:,} users, {self.venues:,} venues"
