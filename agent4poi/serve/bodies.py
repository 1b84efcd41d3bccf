"""What the HTTP service takes and gives, beside the types of the Python API."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, ValidationError, model_validator
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import InitErrorDetails, PydanticCustomError

from agent4poi.domain.answer import Answer, VenueSummary
from agent4poi.domain.base import Value
from agent4poi.domain.geo import Position
from agent4poi.domain.outings import MAX_COMPARED
from agent4poi.domain.query import MAX_TEXT, MAX_TOP, Id, Phrase, Query, Request, check_questions
from agent4poi.domain.reading import RequestReading

_MAX_WORDED = 10_000


def _within_limits(answer: Answer) -> Answer:
    """A client can send any answer, so it is held to what a query would be."""
    questions = answer.query.questions if answer.query else ()
    if not all(isinstance(item, str) for item in questions):
        raise ValueError("questions must be given as text")
    check_questions([*map(str, questions)])
    conversation = answer.query.conversation if answer.query else None
    for question in conversation.worded if conversation else ():
        if len(question.model_dump_json(exclude_defaults=True)) > _MAX_WORDED:
            raise ValueError(f"a worded need may have at most {_MAX_WORDED:,} characters")
        if any(claim.affordance.conclusions for claim in question.claims):
            raise ValueError("a worded need has no conclusions")
    if max(len(answer.results), len(answer.near_misses)) > MAX_TOP:
        raise ValueError(f"an answer has at most {MAX_TOP:,} results")
    return answer


Earlier = Annotated[Answer, AfterValidator(_within_limits)]


class _Body(Value):
    @model_validator(mode="wrap")
    @classmethod
    def _first_problem_only(cls, given: Any, validate: Callable[[Any], Self]) -> Self:
        """A megabyte can hold so many mistakes that FastAPI takes seconds to list them."""
        try:
            return validate(given)
        except ValidationError as error:
            first = error.errors(include_url=False, include_context=False, include_input=False)[0]
            kind = PydanticCustomError("invalid", "{message}", {"message": first["msg"]})
            only = InitErrorDetails(type=kind, loc=first["loc"], input=None)
            raise ValidationError.from_exception_data(error.title, [only]) from None


class Occasion(Query, _Body):
    """The arguments of `recommend`."""

    model_config = {"json_schema_extra": {"examples": [{"request": "birthday dinner", "party": 4}]}}

    questions: tuple[str, ...] = ()
    follow_ups: SkipJsonSchema[tuple[()]] = ()  # they come with `after`
    conversation: SkipJsonSchema[None] = None
    after: Earlier | None = None
    """An earlier answer, to which `request` is a follow-up."""

    def arguments(self) -> dict[str, Any]:
        given = self.model_fields_set - {"follow_ups", "conversation"}
        return {name: getattr(self, name) for name in given}


class Asking(_Body):
    venue: Id
    questions: tuple[str, ...]


class Profiling(_Body):
    venue: Id


class Comparing(_Body):
    """The arguments of `versus`."""

    venues: tuple[Id, ...] = Field(min_length=2, max_length=MAX_COMPARED)
    request: Request = ""
    when: Phrase | None = None
    company: Phrase | None = None
    party: int | None = None
    reading: RequestReading | None = None


class Planning(_Body):
    """The arguments of `plan`."""

    request: Request = ""
    when: Phrase | None = None
    near: Position | Phrase | None = None
    radius: float | None = None
    company: Phrase | None = None
    party: int | None = None
    exclude: tuple[Id, ...] = Field(default=(), max_length=MAX_TOP)
    user: Id | None = None
    max_price: int | Phrase | None = None
    max_walk: float | None = None
    reading: RequestReading | None = None


class Missing(_Body):
    venue: Id
    answer: Earlier


class NewReview(_Body):
    venue_id: Id
    text: str = Field(max_length=MAX_TEXT)
    id: Id | None = None
    date: Phrase | None = None
    user_id: Id | None = None
    rating: float | None = Field(default=None, allow_inf_nan=False)


class NewVisit(_Body):
    user_id: Id
    venue_id: Id
    time: Phrase
    company: Phrase | None = None
    request: Request | None = None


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
