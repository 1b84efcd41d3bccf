"""What a recommendation returns. `--json` prints these fields."""

from typing import Literal

from agent4poi.domain.base import Value
from agent4poi.domain.query import Query
from agent4poi.domain.question import Role
from agent4poi.domain.reading import RequestReading, Route
from agent4poi.domain.venue import Venue
from agent4poi.domain.verdict import Verdict


class StepUsage(Value):
    computed: int = 0
    cached: int = 0


class Usage(Value):
    model_calls: int = 0
    """Requests to a chat model, or prompts that the embedded judge scored."""
    cache_hits: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    steps: dict[str, StepUsage] = {}
    cost: float | None = None
    """In the currency of the prices, if any are set."""


class WeightedQuestion(Value):
    text: str
    weight: float
    role: Role
    label: str = ""
    """A few words, for the head of a column."""


class VenueSummary(Value):
    id: str
    name: str
    categories: tuple[str, ...] = ()
    address: str | None = None
    lat: float | None = None
    lon: float | None = None
    price: str | None = None
    rating: float | None = None
    sources: tuple[str, ...] = ()
    """Who to credit for the listing."""

    @classmethod
    def of(cls, venue: Venue) -> "VenueSummary":
        return cls(**{name: getattr(venue, name) for name in cls.model_fields})


class Recommendation(Value):
    venue: VenueSummary
    score: float
    explanation: str
    verdicts: tuple[Verdict, ...]
    """One for each question, in the same order."""
    distance_km: float | None = None
    hours: str | None = None
    """That day's, where the context has a day; else the week's."""
    visits: int | None = None
    """How often the user has been there, if there is a user."""
    unsure: tuple[str, ...] = ()
    """The musts whose verdict is uncertain, as questions."""
    lacks: tuple[str, ...] = ()
    """The musts whose verdict is no."""


class Failure(Value):
    """A venue that was left out because the model gave no usable reply about it."""

    venue_id: str
    step: str
    reason: str


class Answer(Value):
    questions: tuple[WeightedQuestion, ...]
    results: tuple[Recommendation, ...]
    """None lacks a must or is the wrong kind of place, unless misses were included."""
    near_misses: tuple[Recommendation, ...] = ()
    """The best of the others, for as many places as the results leave empty."""
    reading: RequestReading = RequestReading()
    usage: Usage = Usage()
    situation: str = ""
    """The time, company and party as they were understood."""
    warnings: tuple[str, ...] = ()
    failures: tuple[Failure, ...] = ()
    ranked_by: Literal["blend", "paper", "trained"] = "blend"
    partial: bool = False
    """A budget or the deadline cut it short, so it is the best ranking so far."""
    query: Query | None = None
    """What was asked, which a follow-up builds on."""
    route: Route | None = None
    """Set where another call would answer the request better."""


class WhyNot(Value):
    """What kept one venue out of an answer."""

    venue: VenueSummary
    reason: Literal[
        "recommended",
        "closed",
        "too far",
        "filtered out",
        "not shortlisted",
        "failed a need",
        "outranked",
        "not judged",
    ]
    explanation: str
    verdicts: tuple[Verdict, ...] = ()


class Event(Value):
    """One item of a stream. A `ranking` is provisional, and the `answer` comes last."""

    kind: Literal["progress", "note", "ranking", "answer"]
    message: str = ""
    done: int | None = None
    total: int | None = None
    answer: Answer | None = None
