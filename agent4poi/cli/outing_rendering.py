"""Profiles, comparisons and plans, laid out for reading."""

from collections.abc import Iterable, Mapping, Sequence

from agent4poi.cli.rendering import line, print_reading, quote_parts, summary_of, verdict_lines
from agent4poi.domain.answer import Recommendation, VenueSummary
from agent4poi.domain.outings import Comparison, Plan, Profile, Stop
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.verdict import Quote, Verdict
from agent4poi.nodes.phases.explanation import MARKS
from agent4poi.store.catalogue import Catalogue


def names_in(reading: RequestReading, catalogue: Catalogue) -> dict[str, str]:
    found = catalogue.venues([*reading.exclude, reading.like or ""])
    return {venue_id: venue.name for venue_id, venue in found.items()}


def print_profile(profile: Profile) -> None:
    venue = profile.venue
    listing = Recommendation(venue=venue, score=0, explanation="", verdicts=(), hours=profile.hours)
    line(0, (venue.name, "bold cyan"), (f"  {venue.address or ''}".rstrip(), "dim"))
    line(0, (summary_of(listing), ""))
    if profile.known_for:
        _heading("Known for")
    for item in profile.known_for:
        counted = f"  named by {item.voices.support:,} of {profile.authors:,} people"
        line(2, (item.text, "bold"), (counted, "dim"))
        _quotes([item.quote], venue)
    _lines("Good for", "green", profile.good_for, profile)
    _lines("Not for", "red", profile.not_for, profile)
    _lines("Disputed", "yellow", profile.disputed, profile)
    if profile.advice:
        _heading("Advice")
    for advice in profile.advice:
        line(2, (f"→ {advice}", "magenta"))
        _quotes(profile.advice_evidence[advice], venue)
    _credit([venue])


def print_comparison(comparison: Comparison) -> None:
    line(0, (" or ".join(item.venue.name for item in comparison.venues), "bold"))
    print_reading(comparison.reading, {})
    line(0)
    line(0, (comparison.conclusion, "bold green" if comparison.winner else "bold"))
    for difference in comparison.differences:
        line(2, (difference, ""))
    for item in comparison.venues:
        line(0)
        line(0, (item.venue.name, "bold cyan"), (f"  {summary_of(item)}", ""))
        verdict_lines(item.verdicts, [1] * len(item.verdicts), item.venue.sources)


def print_plan(plan: Plan, names: Mapping[str, str]) -> None:
    """`names` are those of the venues that its reading speaks of, by id."""
    line(0, (f"{plan.date:%A} {plan.date.day} {plan.date:%B %Y}", "bold"))
    print_reading(plan.reading, names)
    if not plan.stops:
        line(0, ("No stop could be filled.", "bold"))
    gaps, stops = {gap.number: gap for gap in plan.unfilled}, iter(plan.stops)
    for number in range(1, len(gaps) + len(plan.stops) + 1):
        line(0)
        if gap := gaps.get(number):
            line(0, (f"{MARKS['no']} {gap.label}", "bold red"), (f"  {gap.reason}", ""))
        else:
            stop = next(stops)
            _stop(stop, is_first=stop is plan.stops[0])
    _credit([stop.choice.venue for stop in plan.stops])


def _stop(stop: Stop, *, is_first: bool) -> None:
    choice = stop.choice
    if not is_first:
        km, minutes = stop.walk_km, stop.walk_minutes
        walk = "walk unknown" if km is None else f"walk about {max(km, 0.1):.1f} km, {minutes} min"
        line(2, (f"↓ {walk}", "dim"))
        line(0)
    times = f"{stop.arrive}-{stop.leave}"
    line(0, (times, "bold"), (f"  {choice.venue.name}", "bold cyan"), (f"  {stop.label}", ""))
    line(2, (" · ".join(filter(None, [summary_of(choice), choice.venue.address])), "dim"))
    line(2, (choice.explanation, ""))
    sure = (verdict for verdict in choice.verdicts if verdict.answer == "yes")
    said = (quote for verdict in sure for quote in verdict.evidence if quote.modality != "metadata")
    _quotes(list(said)[:1], choice.venue)
    if stop.alternatives:
        line(2, ("Or: ", "dim"), ("; ".join(o.venue.name for o in stop.alternatives), ""))


def _lines(heading: str, colour: str, verdicts: Sequence[Verdict], profile: Profile) -> None:
    if verdicts:
        _heading(heading)
    for verdict in verdicts:
        # "Not for: no long wait" would be a riddle.
        what = profile.labels[verdict.question] if verdict.answer == "yes" else verdict.question
        line(
            2,
            (f"{MARKS[verdict.answer]} {what}", colour),
            (f"  {verdict.tally or ''}".rstrip(), "dim"),
        )
        said = sorted(verdict.evidence, key=lambda quote: quote.modality == "metadata")
        sides = ([quote for quote in said if quote.side == side] for side in ("for", "against"))
        best = [quotes[0] for quotes in sides if quotes]
        _quotes(best, profile.venue, with_sides=len(best) > 1)


def _quotes(quotes: Iterable[Quote], venue: VenueSummary, *, with_sides: bool = False) -> None:
    sole = venue.sources[0] if len(venue.sources) == 1 else None
    for quote in quotes:
        line(6, (f"{quote.side.title()}: " * with_sides, "dim"), *quote_parts(quote, sole))


def _heading(text: str) -> None:
    line(0)
    line(0, (text, "bold"))


def _credit(venues: Sequence[VenueSummary]) -> None:
    if sources := dict.fromkeys(source for venue in venues for source in venue.sources):
        line(0)
        line(0, (f"Source: {'; '.join(sources)}", "dim"))
