"""What a caller asks for, as they gave it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from agent4poi.domain.base import Value
from agent4poi.domain.conversation import Conversation
from agent4poi.domain.geo import Position, check_position
from agent4poi.domain.question import Question
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.venue import Listed, Venue, price_band, price_bands
from agent4poi.errors import InputError
from agent4poi.text.words import WORD, mentions

MAX_REQUEST = 2000  # characters
MAX_QUESTION = 500
MAX_QUESTIONS = 30
MAX_TOP = 1000
MAX_INLINE = 200
MAX_FOLLOW_UPS = 20
MAX_PHRASE = 200  # a time, a company, a category or a search
MAX_ID = 500
MAX_IDS = 100_000
MAX_RECENT = 10_000
MAX_CATEGORIES = 100
MAX_TEXT = 20_000  # a review, or any other text of a venue
_MAX_COUNT = 2**63 - 1  # what a checkpoint can hold


def unless_blank(given: Any) -> Any:
    """Forms and language models fill an unused argument with an empty text."""
    return None if isinstance(given, str) and not given.strip() else given


def _names(given: Any) -> Any:
    listed = (given,) if isinstance(given, str) else given
    if isinstance(listed, list | tuple):
        return [name for name in listed if name is None or unless_blank(name) is not None]
    return listed


def _short_if_text(given: Any) -> Any:
    if isinstance(given, str) and len(given) > MAX_PHRASE:
        raise ValueError(f"it may have at most {MAX_PHRASE} characters")
    return unless_blank(given)


def _short_texts(venues: Any) -> Any:
    unseen = [venues]
    while unseen:
        if isinstance(value := unseen.pop(), str) and len(value) > MAX_TEXT:
            raise ValueError(f"a text may have at most {MAX_TEXT:,} characters")
        if isinstance(value, dict):
            unseen += [*value, *value.values()]
        elif isinstance(value, list | tuple):
            unseen += value
    return venues


Blank = BeforeValidator(unless_blank)
_OneOrMore = BeforeValidator(lambda given: (given,) if isinstance(given, str) else given)
_Names = BeforeValidator(_names)
_Symbols = BeforeValidator(lambda given: price_band(str(given).strip()) or given)
Id = Annotated[str, Field(max_length=MAX_ID)]
Phrase = Annotated[str, Field(max_length=MAX_PHRASE)]
PriceBand = Annotated[int, Field(ge=1, le=4), _Symbols]
Request = Annotated[str, Field(max_length=MAX_REQUEST)]
_Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_IDS, fail_fast=True)]
_Weight = Annotated[float, Field(ge=0, le=1e9, allow_inf_nan=False)]


class Query(Value):
    request: str = Field(default="", max_length=MAX_REQUEST)
    when: Annotated[str | datetime | None, BeforeValidator(_short_if_text)] = None
    near: Annotated[Position | Phrase | None, Blank] = None
    """A position, or the name of a street, a neighbourhood or a landmark."""
    radius: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """In kilometres."""
    company: Annotated[Phrase | None, Blank] = None
    party: int | None = Field(default=None, ge=1, le=_MAX_COUNT)
    user: Annotated[Id | None, Blank] = None
    recent: tuple[Id, ...] = Field(default=(), max_length=MAX_RECENT)
    candidates: _Ids | None = None
    top: int = Field(default=5, ge=1, le=MAX_TOP)
    include_closed: bool = False
    include_misses: bool | None = None
    """One whole ranking. By default only for `candidates`, `venues` and the paper's scoring."""
    new: bool = False
    """Only venues that the user has not been to."""
    exclude: Annotated[_Ids, _Names] = ()
    category: Annotated[tuple[Phrase, ...], Field(max_length=MAX_CATEGORIES), _Names] = ()
    """Any of these will do."""
    min_price: Annotated[PriceBand | None, Blank] = None
    max_price: Annotated[PriceBand | None, Blank] = None
    venues: Annotated[tuple[dict[str, Any], ...] | None, AfterValidator(_short_texts)] = Field(
        default=None, max_length=MAX_INLINE
    )
    """To rank in place of the catalogue's."""
    questions: Annotated[tuple[str | Question, ...], _OneOrMore] = ()
    """To ask in place of those that the situation would suggest."""
    weights: tuple[_Weight, ...] = Field(default=(), max_length=2 * MAX_QUESTIONS)
    follow_ups: tuple[Request, ...] = Field(default=(), max_length=MAX_FOLLOW_UPS)
    """Later requests of a conversation. Each overrules what came before it."""
    reading: RequestReading | None = None
    """Takes the place of reading the request and the follow-ups."""
    conversation: Conversation | None = None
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
        if isinstance(query.near, tuple):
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
