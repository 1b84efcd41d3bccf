"""What `profile`, `versus` and `plan` return. `--json` prints these fields."""

from datetime import date as Date

from agent4poi.domain.answer import Recommendation, Usage, VenueSummary, WeightedQuestion
from agent4poi.domain.base import Value
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.verdict import Quote, Verdict, Voices

MAX_COMPARED = 5


class Cited(Value):
    """A line of a profile that is no verdict, with what it rests on."""

    text: str
    voices: Voices
    """`support` is the number of authors behind it."""
    quote: Quote


class Profile(Value):
    venue: VenueSummary
    hours: str | None = None
    """The week's."""
    good_for: tuple[Verdict, ...] = ()
    """Each is a yes. The best attested comes first."""
    not_for: tuple[Verdict, ...] = ()
    """Each is a no."""
    disputed: tuple[Verdict, ...] = ()
    """Each has voices and a quote on both sides."""
    labels: dict[str, str] = {}
    """A few words for each of those verdicts, by its question."""
    known_for: tuple[Cited, ...] = ()
    """Dishes and features that its reviews name far more often than usual."""
    advice: tuple[str, ...] = ()
    advice_evidence: dict[str, tuple[Quote, ...]] = {}
    """By the sentence of advice."""
    authors: int = 0
    """How many people have written about it."""
    warnings: tuple[str, ...] = ()
    usage: Usage = Usage()


class Comparison(Value):
    questions: tuple[WeightedQuestion, ...]
    venues: tuple[Recommendation, ...]
    """In the order given, each with a verdict on every question."""
    differences: tuple[str, ...] = ()
    """Those that matter most for the request come first."""
    winner: str | None = None
    """A venue's id. None where the evidence cannot tell the best apart."""
    conclusion: str = ""
    """Who wins and on what, or why nobody does."""
    reading: RequestReading = RequestReading()
    warnings: tuple[str, ...] = ()
    usage: Usage = Usage()


class Stop(Value):
    label: str
    arrive: str
    """Local time, as `HH:MM`."""
    leave: str
    days_later: int = 0
    """From the plan's `date` to the arrival: 1 after midnight."""
    stay_minutes: int
    walk_km: float | None = None
    """From the stop before, estimated from the straight line. None for the first, or if unknown."""
    walk_minutes: int | None = None
    choice: Recommendation
    alternatives: tuple[Recommendation, ...] = ()
    """Any one of them can take the choice's place, with the other stops kept."""
    questions: tuple[WeightedQuestion, ...] = ()


class Unfilled(Value):
    """A stop that was asked for, and that no venue can fill."""

    label: str
    number: int
    """Its place among the stops that were asked for, from 1."""
    reason: str


class Plan(Value):
    stops: tuple[Stop, ...]
    unfilled: tuple[Unfilled, ...] = ()
    date: Date
    """Of the start."""
    timezone: str | None = None
    reading: RequestReading = RequestReading()
    warnings: tuple[str, ...] = ()
    usage: Usage = Usage()
