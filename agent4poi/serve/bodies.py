"""What the HTTP service takes and gives, beside the types of the Python API."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field
from pydantic.json_schema import SkipJsonSchema

from agent4poi.domain.answer import Answer, VenueSummary
from agent4poi.domain.base import Value
from agent4poi.domain.query import Query


def _only_worded_questions(answer: Answer) -> Answer:
    if answer.query and not all(isinstance(item, str) for item in answer.query.questions):
        raise ValueError("questions must be given as text")
    return answer


Earlier = Annotated[Answer, AfterValidator(_only_worded_questions)]


class Occasion(Query):
    """The arguments of `recommend`."""

    model_config = {"json_schema_extra": {"examples": [{"request": "birthday dinner", "party": 4}]}}

    questions: tuple[str, ...] = ()
    follow_ups: SkipJsonSchema[tuple[()]] = ()  # they come with `after`
    after: Earlier | None = None
    """An earlier answer, to which `request` is a follow-up."""

    def arguments(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.model_fields_set - {"follow_ups"}}


class Asking(Value):
    venue: str
    questions: tuple[str, ...]


class Missing(Value):
    venue: str
    answer: Earlier


class NewReview(Value):
    venue_id: str
    text: str
    id: str | None = None
    date: str | None = None
    user_id: str | None = None
    rating: float | None = Field(default=None, allow_inf_nan=False)


class NewVisit(Value):
    user_id: str
    venue_id: str
    time: str
    company: str | None = None
    request: str | None = None


class Picture(Value):
    id: str
    texts: tuple[str, ...]
    """Its caption and its description, which are what verdicts quote."""


class VenueDetail(Value):
    venue: VenueSummary
    hours: str | None
    attributes: dict[str, str]
    photos: tuple[Picture, ...]


class About(Value):
    venues: int
    tiles: str
    invented: bool


class Problem(Value):
    error: str
