"""Says what kept one venue out of an answer."""

from typing import Any

from agent4poi.domain.answer import Answer, VenueSummary, WhyNot
from agent4poi.domain.explanation import explanation
from agent4poi.domain.geo import distance_km
from agent4poi.domain.query import Query
from agent4poi.domain.venue import Venue
from agent4poi.domain.words import join
from agent4poi.graph import wiring
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State


def why_not(venue: Venue, answer: Answer, query: Query, run: Run) -> WhyNot:
    def because(reason: Any, words: str, **more: Any) -> WhyNot:
        summary = VenueSummary.of(venue)
        return WhyNot(venue=summary, reason=reason, explanation=f"{venue.name} {words}", **more)

    for place, result in enumerate(answer.results, start=1):
        if result.venue.id == venue.id:
            words = f"is number {place}. {result.explanation}"
            return because("recommended", words, verdicts=result.verdicts)
    state = wiring.shortlist(query, run)
    if ruled_out := _ruled_out(venue, state, run):
        return because(*ruled_out)
    questions = state["questions"]
    judged = run.judge(
        {"context": state["context"], "questions": questions, "pending": [venue.id]}, run
    )
    failures = (*answer.failures, *judged["failures"].values())
    if failure := next((f for f in failures if f.venue_id == venue.id), None):
        return because("not judged", f"could not be judged. {failure.reason}")
    verdicts = judged["verdicts"][venue.id]
    pairs = zip(questions, verdicts, strict=True)
    fit = explanation(questions, verdicts, state["language"])
    if failed := [q.label for q, v in pairs if q.role == "must" and v.answer == "no"]:
        return because("failed a need", f"fails a need: {join(failed)}.", verdicts=verdicts)
    if venue.id not in state["pending"]:
        words = f"was not among the {len(state['pending'])} most promising at a glance. {fit}"
        return because("not shortlisted", words, verdicts=verdicts)
    return because(
        "outranked", f"was shortlisted, but others scored higher. {fit}", verdicts=verdicts
    )


def _ruled_out(venue: Venue, state: State, run: Run) -> tuple[str, str] | None:
    query, context = state["query"], state["context"]
    if venue.closed and not query.include_closed:
        return "closed", "has closed for good."
    if context.finds_closed(venue):
        return "closed", f"is closed then. Its hours: {venue.hours_shown(context.day_at(venue))}."
    if context.near and context.radius_km is not None:
        if venue.position is None:
            return "too far", "has no known position, so it cannot be within the radius."
        if (km := distance_km(context.near, venue.position)) > context.radius_km:
            return (
                "too far",
                f"is {km:.1f} km away, outside the radius of {context.radius_km:g} km.",
            )
    been = {visit.venue_id for visit in run.visits(context.user)} if query.new else ()
    filters = {
        "was excluded": venue.id in query.exclude,
        "is not among the candidates": venue.id not in (query.candidates or [venue.id]),
        "was just visited": venue.id in context.recent and query.candidates is None,
        "is not new to this user": venue.id in been,
    }
    words = next((words for words, holds in filters.items() if holds), query.filters_out(venue))
    return ("filtered out", f"{words}.") if words else None
