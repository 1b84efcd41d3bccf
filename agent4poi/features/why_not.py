"""Says what kept one venue out of an answer."""

from typing import Any

from agent4poi.domain.answer import Answer, VenueSummary, WhyNot
from agent4poi.domain.query import Query
from agent4poi.domain.venue import Venue
from agent4poi.graph import wiring
from agent4poi.nodes.phases.explanation import explanation
from agent4poi.nodes.run import Run
from agent4poi.ranking.eligibility import Eligibility
from agent4poi.text.words import join


def why_not(venue: Venue, answer: Answer, query: Query, run: Run) -> WhyNot:
    def because(reason: Any, words: str, **more: Any) -> WhyNot:
        summary = VenueSummary.of(venue)
        return WhyNot(venue=summary, reason=reason, explanation=f"{venue.name} {words}", **more)

    for place, result in enumerate(answer.results, start=1):
        if result.venue.id == venue.id:
            words = f"is number {place}. {result.explanation}"
            return because("recommended", words, verdicts=result.verdicts)
    state = wiring.shortlist(query, run)
    been = (visit.venue_id for visit in run.visits(state["context"].user))
    eligible = Eligibility(state["query"], state["context"], been, run.directory, run.venues)
    if rule := eligible.objection(venue):
        return because(rule.reason, f"{rule.why(venue)}.")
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
