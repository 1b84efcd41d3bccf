"""Answers and verdicts, laid out for reading."""

from collections.abc import Iterator, Mapping, Sequence

from rich.padding import Padding
from rich.text import Text

from agent4poi.cli.terminal import output, plain
from agent4poi.domain.answer import Answer, Recommendation, Usage, VenueSummary, WhyNot
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.venue import Venue
from agent4poi.domain.verdict import Quote, Verdict
from agent4poi.nodes.phases.explanation import MARKS
from agent4poi.requests.describing import described

_COLOURS = {"yes": "green", "no": "red", "uncertain": "yellow"}
_ROLES = {"must": "you need it", "wish": "you would like it", "context": "suits the occasion"}
_UMBRELLAS = {"restaurants", "food", "nightlife", "event planning & services"}


def print_answer(
    answer: Answer, request: str | None, *, invented: bool, names: Mapping[str, str] | None = None
) -> None:
    """`names` are those of the venues that its reading speaks of, by id."""
    line(0, (" · ".join(filter(None, [request, answer.situation])) or "Any occasion", "bold"))
    if invented:
        line(0, ("Larkhaven and everything said about it are invented.", "dim"))
    if answer.ranked_by == "trained":
        line(0, ("The order comes mainly from the visit log, not from the verdicts.", "dim"))
    print_reading(answer.reading, names or {})
    line(0)
    personal = len({round(question.weight, 3) for question in answer.questions}) > 1
    for question in answer.questions:
        weight = f", weight {question.weight:.2f}" if personal else ""
        line(2, (question.text, ""), (f"  {_ROLES[question.role]}{weight}", "dim"))
    for rank, result in enumerate(answer.results, start=1):
        line(0)
        line(
            0, (f"{rank}. {result.venue.name}", "bold cyan"), (f"  score {result.score:.2f}", "dim")
        )
        line(3, (summary_of(result), ""))
        line(3, (" · ".join(filter(None, [result.venue.address, f"id {result.venue.id}"])), "dim"))
        quotes = [2 if q.role != "context" else 1 for q in answer.questions]
        verdict_lines(result.verdicts, quotes, result.venue.sources)
    if not answer.results:
        line(0)
        line(0, ("No venue to recommend.", "bold"))
    if answer.near_misses:
        line(0)
        line(0, ("Near misses", "bold"))
    for miss in answer.near_misses:
        line(2, (miss.venue.name, "cyan"), (f"  {summary_of(miss)}", "dim"))
        failed = [v for v in miss.verdicts if v.question in (miss.lacks or miss.unsure)]
        verdict_lines(failed, [1] * len(failed), ())
    line(0)
    line(0, (usage_line(answer.usage), "dim"))


def print_reading(reading: RequestReading, names: Mapping[str, str]) -> None:
    if parts := described(reading, lambda venue_id: names.get(venue_id, venue_id)):
        said = " · ".join(f"{heading}: {', '.join(items)}" for heading, items in parts.items())
        line(0, ("Read as  ", "dim"), (said, ""))
    if reading.changed:
        line(0, ("Changed  ", "dim"), (" ".join(reading.changed), ""))


def usage_line(usage: Usage) -> str:
    parts = [f"{usage.model_calls:,} model calls"]
    if usage.output_tokens:
        parts.append(f"{usage.input_tokens:,} tokens in and {usage.output_tokens:,} out")
    if usage.cost is not None:
        parts.append(f"costing {usage.cost:,.4f}")
    return ", ".join([*parts, f"{usage.cache_hits:,} cache hits"])


def print_why_not(found: WhyNot) -> None:
    line(0, (found.explanation, "bold"))
    verdict_lines(
        found.verdicts, [2] * len(found.verdicts), found.venue.sources if found.verdicts else ()
    )


def print_verdicts(venue: Venue, verdicts: Sequence[Verdict]) -> None:
    line(0, (venue.name, "bold cyan"), (f"  {_kind(VenueSummary.of(venue))}", "dim"))
    verdict_lines(verdicts, [len(verdict.evidence) for verdict in verdicts], venue.sources)


def verdict_lines(
    verdicts: Sequence[Verdict], quotes: Sequence[int], sources: Sequence[str]
) -> None:
    sole = sources[0] if len(sources) == 1 else None  # credited once, at the end
    for verdict, count in zip(verdicts, quotes, strict=True):
        if verdict.fact:
            line(3, (verdict.question, ""), (f"  {verdict.fact}", "bold"))
            for quote in (quote for quote in verdict.evidence if quote.modality != "metadata"):
                line(7, *quote_parts(quote, sole))
            continue
        colour = _COLOURS[verdict.answer]
        state = f"{verdict.answer}, {verdict.confidence:.0%}"
        if verdict.answer == "uncertain":
            state = (
                f"uncertain, {verdict.probability:.0%} likely"
                if verdict.evidence
                else "nothing says"
            )
        if not verdict.judged:
            state = "not judged"
        mark, tally = f"{MARKS[verdict.answer]} ", f" · {verdict.tally}" if verdict.tally else ""
        line(3, (mark, colour), (verdict.question, ""), (f"  {state}", colour), (tally, "dim"))
        if verdict.conflict:
            line(7, ("Conflict: ", "bold yellow"), (verdict.conflict, "yellow"))
        for quote in verdict.evidence[: None if verdict.conflict else count]:
            side = f"{quote.side.title()}: " if verdict.answer == "uncertain" else ""
            line(7, (side, "dim"), *quote_parts(quote, sole))
    for advice, basis in {v.emergent: v.emergent_evidence for v in verdicts if v.emergent}.items():
        line(3, ("→ ", "bold magenta"), (advice, "magenta"))
        for quote in basis:
            line(7, *quote_parts(quote, sole))
    if sources:
        line(3, (f"Source: {'; '.join(sources)}", "dim"))


def quote_parts(quote: Quote, credited: str | None) -> Iterator[tuple[str, str]]:
    step = quote.step and f"{quote.step} step"
    if quote.modality == "metadata":
        yield quote.text + (f"  {step}" if step else ""), "dim"
        return
    yield f"“{quote.text}”", "italic"
    source = None if quote.source == credited else quote.source
    about = [quote.modality, quote.date and quote.date[:7], source, step]
    yield "  " + ", ".join(filter(None, about)), "dim"


def _kind(venue: VenueSummary) -> str:
    specific = [name for name in venue.categories if name.lower() not in _UMBRELLAS]
    return ", ".join((specific or venue.categories)[:3])


def summary_of(result: Recommendation) -> str:
    km, venue = result.distance_km, result.venue
    distance = None if km is None else f"{km * 1000:.0f} m" if km < 1 else f"{km:.1f} km"
    rating = venue.rating and f"{venue.rating:g}★"
    been = {None: None, 0: "new to you", 1: "1 visit"}.get(result.visits, f"{result.visits} visits")
    parts = [_kind(venue), venue.price, rating, distance, result.hours or "hours unknown", been]
    return " · ".join(str(part) for part in parts if part)


def line(indent: int, *parts: tuple[str, str]) -> None:
    text = Text.assemble(*((plain(words), style) for words, style in parts))
    if output.is_terminal:
        output.print(Padding(text, (0, 0, 0, indent), expand=False))
    else:  # unwrapped, so that a quote can be searched for
        output.print(" " * indent + text.plain, soft_wrap=True)
