"""What a caller asks for, as they gave it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationError

from agent4poi.domain.base import Value
from agent4poi.domain.geo import Position, check_position
from agent4poi.domain.question import Question
from agent4poi.domain.venue import Listed, Venue, price_band, price_bands
from agent4poi.errors import InputError
from agent4poi.text.words import WORD, mentions

MAX_REQUEST = 2000  # characters
MAX_QUESTION = 500
MAX_QUESTIONS = 30
MAX_TOP = 1000
MAX_INLINE = 200
MAX_FOLLOW_UPS = 20
_MAX_COUNT = 2**63 - 1  # what a checkpoint can hold

_OneOrMore = BeforeValidator(lambda given: (given,) if isinstance(given, str) else given)
_Symbols = BeforeValidator(lambda given: price_band(str(given).strip()) or given)
Names = Annotated[tuple[str, ...], _OneOrMore]
PriceBand = Annotated[int, Field(ge=1, le=4), _Symbols]
Request = Annotated[str, Field(max_length=MAX_REQUEST)]


class Query(Value):
    request: str = Field(default="", max_length=MAX_REQUEST)
    when: str | datetime | None = None
    near: Position | None = None
    radius: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """In kilometres."""
    company: str | None = None
    party: int | None = Field(default=None, ge=1, le=_MAX_COUNT)
    user: str | None = None
    recent: tuple[str, ...] = ()
    candidates: tuple[str, ...] | None = None
    top: int = Field(default=5, ge=1, le=MAX_TOP)
    include_closed: bool = False
    new: bool = False
    """Only venues that the user has not been to."""
    exclude: Names = ()
    category: Names = ()
    """Any of these will do."""
    min_price: PriceBand | None = None
    max_price: PriceBand | None = None
    venues: tuple[dict[str, Any], ...] | None = Field(default=None, max_length=MAX_INLINE)
    """To rank in place of the catalogue's."""
    questions: Annotated[tuple[str | Question, ...], _OneOrMore] = ()
    """To ask in place of those that the situation would suggest."""
    weights: tuple[Annotated[float, Field(ge=0, le=1e9, allow_inf_nan=False)], ...] = ()
    follow_ups: tuple[Request, ...] = Field(default=(), max_length=MAX_FOLLOW_UPS)
    """Later requests of a conversation. Each overrules what came before it."""
    max_calls: int | None = Field(default=None, ge=0, le=_MAX_COUNT)
    max_tokens: int | None = Field(default=None, ge=0, le=_MAX_COUNT)
    deadline: float | None = Field(default=None, gt=0, le=86_400, allow_inf_nan=False)
    """In seconds."""

    @classmethod
    def of(cls, **given: Any) -> Self:
        """None means not given. `questions` may map each question to its weight."""
        if isinstance(asked := given.get("questions"), Mapping):
            given |= {"questions": list(asked), "weights": list(asked.values())}
        try:
            query = cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            raise InputError.from_validation(error, "argument") from None
        if query.new and not query.user:
            raise InputError("Places can only be new to someone: give `user` too.")
        if query.near:
            check_position(*query.near)
        check_questions([q if isinstance(q, str) else q.text for q in query.questions])
        if query.weights and not any(query.weights):
            raise InputError("At least one weight must be above zero.")
        return query

    @property
    def filters(self) -> tuple[tuple[str, ...], int | None, int | None]:
        return self.category, self.min_price, self.max_price

    def filters_out(self, venue: Venue | Listed) -> str | None:
        """Why its listing does not pass, in words that can follow its name."""
        if self.category and not any(mentions(name, self.category) for name in venue.categories):
            return f"is not listed under {' or '.join(self.category)}"
        if self.min_price or self.max_price:
            if (bands := price_bands(venue.price or "")) is None:
                return "has no known price band"
            if bands[1] < (self.min_price or 1) or bands[0] > (self.max_price or 4):
                return f"is in the price band {venue.price}"
        return None


def check_questions(questions: Sequence[str] | str) -> list[str]:
    texts = [text.strip() for text in ([questions] if isinstance(questions, str) else questions)]
    if len(texts) > MAX_QUESTIONS:
        raise InputError(f"That is {len(texts)} questions; the limit is {MAX_QUESTIONS}.")
    if not all(WORD.search(text) for text in texts):
        raise InputError("A question is empty.")
    if any(len(text) > MAX_QUESTION for text in texts):
        raise InputError(f"A question is longer than {MAX_QUESTION} characters.")
    return texts
