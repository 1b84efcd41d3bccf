"""What `profile`, `versus` and `plan` return. `--json` prints these fields."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from datetime import date as Date
from typing import Any
from zoneinfo import ZoneInfo

from agent4poi.domain import calendar
from agent4poi.domain.answer import Recommendation, Usage, VenueSummary, WeightedQuestion
from agent4poi.domain.base import Value, digest
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.verdict import Quote, Verdict, Voices

MAX_COMPARED = 5


class Cited(Value):
    """A line of a profile that is no verdict, with what it rests on."""

    text: str
    voices: Voices
    """`support` is the number of authors who name it."""
    quote: Quote


class Profile(Value):
    venue: VenueSummary
    hours: str | None = None
    """The week's."""
    good_for: tuple[Verdict, ...] = ()
    """Each is a yes. Here and below, the plainest quote comes first."""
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

    def to_icalendar(self) -> str:
        """An event for each stop, as the text of an `.ics` file."""
        head = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Agent4POI//Plan//EN"]
        events = (line for stop in self.stops for line in self._event(stop))
        return calendar.document([*head, *events, "END:VCALENDAR"])

    def to_geojson(self) -> dict[str, Any]:
        """A point for each stop, and the straight line through them. A position may be null."""
        features: list[dict[str, Any]] = []
        for number, stop in enumerate(self.stops, start=1):
            venue = stop.choice.venue
            point = {"type": "Point", "coordinates": [venue.lon, venue.lat]}
            features.append(
                {
                    "type": "Feature",
                    "geometry": None if venue.lat is None or venue.lon is None else point,
                    "properties": {"stop": number}
                    | venue.model_dump(mode="json", include={"id", "name", "address", "sources"})
                    | stop.model_dump(include={"label", "arrive", "leave", "walk_km"}),
                }
            )
        if len(line := [f["geometry"]["coordinates"] for f in features if f["geometry"]]) > 1:
            geometry = {"type": "LineString", "coordinates": line}
            properties = {"name": "The straight line between the stops"}
            features.append({"type": "Feature", "geometry": geometry, "properties": properties})
        return {"type": "FeatureCollection", "features": features}

    def _event(self, stop: Stop) -> Iterator[str]:
        venue, zone = stop.choice.venue, ZoneInfo(self.timezone) if self.timezone else None
        day = self.date + timedelta(stop.days_later)
        start = datetime.combine(day, time.fromisoformat(stop.arrive), zone)
        others = ", ".join(other.venue.name for other in stop.alternatives)
        notes = [stop.choice.explanation, others and f"Alternatives: {others}.", *self.warnings]
        texts = {
            "SUMMARY": f"{venue.name} ({stop.label})",
            "LOCATION": ", ".join(filter(None, [venue.name, venue.address])),
            "DESCRIPTION": "\n".join(filter(None, notes)),
        }
        yield "BEGIN:VEVENT"
        yield f"UID:{digest(venue.id, start.isoformat())}@agent4poi"
        yield f"DTSTAMP:{calendar.stamp(datetime.now(UTC))}"
        yield f"DTSTART:{calendar.stamp(start)}"
        yield f"DTEND:{calendar.stamp(start + timedelta(minutes=stop.stay_minutes))}"
        yield from (f"{name}:{calendar.escaped(text)}" for name, text in texts.items())
        if venue.lat is not None and venue.lon is not None:
            yield f"GEO:{venue.lat:.6f};{venue.lon:.6f}"
        yield "END:VEVENT"
