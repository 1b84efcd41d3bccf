"""Results in few words, for a host's model. The LangChain and MCP tools share them."""

from collections.abc import Sequence
from typing import Any

from agent4poi.domain.answer import VenueSummary
from agent4poi.domain.outings import Comparison, Plan, Profile
from agent4poi.domain.verdict import Verdict
from agent4poi.features.tool import brief
from agent4poi.requests.allergies import ASK_THE_VENUE, safety_question


def of_venues(venues: Sequence[VenueSummary]) -> dict[str, Any]:
    return {"venues": [*map(_venue, venues)]}


def of_verdicts(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    is_about_safety = any(safety_question(verdict.question) for verdict in verdicts)
    answers = [
        {"question": v.question, "answer": v.fact or v.answer} | _grounds(v) for v in verdicts
    ]
    return {"answers": answers, "warnings": [ASK_THE_VENUE] * is_about_safety}


def of_profile(profile: Profile) -> dict[str, Any]:
    def lines(verdicts: Sequence[Verdict]) -> list[dict[str, Any]]:
        return [{"question": v.question} | _grounds(v) for v in verdicts]

    return {
        "venue": _venue(profile.venue) | _filled({"hours": profile.hours}),
        "good_for": lines(profile.good_for),
        "not_for": lines(profile.not_for),
        "disputed": lines(profile.disputed),
        "known_for": [
            {"what": item.text, "named_by": item.voices.support, "quote": item.quote.text}
            for item in profile.known_for
        ],
        "advice": list(profile.advice),
        "warnings": list(profile.warnings),
    }


def of_comparison(comparison: Comparison) -> dict[str, Any]:
    return {
        "winner": comparison.winner,
        "conclusion": comparison.conclusion,
        "differences": list(comparison.differences),
        "venues": [brief(venue, quotes=1) for venue in comparison.venues],
        "warnings": list(comparison.warnings),
    }


def of_plan(plan: Plan) -> dict[str, Any]:
    stops = [
        stop.model_dump(include={"label", "arrive", "leave", "walk_km"}, exclude_none=True)
        | {
            "choice": brief(stop.choice, quotes=1),
            "alternatives": [{"id": o.venue.id, "name": o.venue.name} for o in stop.alternatives],
        }
        for stop in plan.stops
    ]
    return {
        "date": f"{plan.date:%A} {plan.date}",
        "stops": stops,
        "unfilled": [gap.model_dump() for gap in plan.unfilled],
        "warnings": list(plan.warnings),
    }


def _venue(venue: VenueSummary) -> dict[str, Any]:
    fields = venue.model_dump(include={"id", "name", "address", "price", "rating"})
    return _filled(fields | {"categories": list(venue.categories[:3])})


def _grounds(verdict: Verdict) -> dict[str, Any]:
    """One quote for each side, in people's words where there are any."""
    ordered = sorted(verdict.evidence, key=lambda quote: quote.modality == "metadata")
    quotes = {str(quote.side): quote.text for quote in reversed(ordered)}
    return _filled({"voices": verdict.tally, **quotes})


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
