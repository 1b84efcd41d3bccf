"""Says what kept one venue out of an answer."""

from typing import Any

from langgraph.runtime import Runtime

from agent4poi.domain.answer import Answer, VenueSummary, WhyNot
from agent4poi.domain.query import Query
from agent4poi.domain.venue import Venue
from agent4poi.graph.configuration import Configuration
from agent4poi.graph.running import run_retrieval, run_steps
from agent4poi.nodes.phases.explanation import explanation
from agent4poi.nodes.phases.honest_list import quoted
from agent4poi.nodes.phases.retrieve_candidates import retrieve_candidates
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import to_judge
from agent4poi.ranking.eligibility import Eligibility
from agent4poi.ranking.misses import danger_in, failed_musts, out_of_place
from agent4poi.text.words import join


def why_not(venue: Venue, answer: Answer, query: Query, run: Run, changed: Configuration) -> WhyNot:
    def because(reason: Any, words: str, **more: Any) -> WhyNot:
        summary = VenueSummary.of(venue)
        return WhyNot(venue=summary, reason=reason, explanation=f"{venue.name} {words}", **more)

    for place, result in enumerate(answer.results, start=1):
        if result.venue.id == venue.id:
            words = f"is number {place}. {result.explanation}"
            return because("recommended", words, verdicts=result.verdicts)
    state = run_retrieval(query, run)
    been = (visit.venue_id for visit in run.visits(state["context"].user))
    eligible = Eligibility(state["query"], state["context"], been, run.view.table, run.venues)
    if rule := eligible.objection(venue):
        return because(rule.reason, f"{rule.why(venue)}.")
    retrieving = changed.opening[changed.opening.index("retrieve_candidates") :]
    shortlisted = venue.id in (candidate.id for candidate in state["candidates"])
    if not shortlisted and (own := _own_nodes(changed, retrieving)):
        usual = retrieve_candidates(state, Runtime(context=run))["pending"]
        if venue.id in usual or changed.versions(retrieving, wrappers=False):
            return because("filtered out", f"was left off the shortlist by {own}.")
    questions = state["questions"]
    judged = run_steps(to_judge(state, [venue.id]), run)
    failures = (*answer.failures, *judged["failures"].values())
    if failure := next((f for f in failures if f.venue_id == venue.id), None):
        return because("not judged", f"could not be judged. {failure.reason}")
    verdicts = judged["verdicts"][venue.id]
    fit = explanation(questions, verdicts, state["language"])
    if danger := danger_in(questions, verdicts):
        words = f"is left out because of the allergy.{quoted(danger)}"
        return because("failed a need", words, verdicts=verdicts)
    wrong = out_of_place(questions, venue, run.bank)
    if failed := [questions[place].label for place in failed_musts(questions, verdicts, wrong)]:
        return because("failed a need", f"fails a need: {join(failed)}.", verdicts=verdicts)
    if not shortlisted:
        words = f"was not among the {len(state['pending'])} most promising at a glance. {fit}"
        return because("not shortlisted", words, verdicts=verdicts)
    own = _own_nodes(changed, changed.closing)
    words = f"is not among those that {own} kept" if own else "others scored higher"
    return because("outranked", f"was shortlisted, but {words}. {fit}", verdicts=verdicts)


def _own_nodes(changed: Configuration, names: tuple[str, ...]) -> str | None:
    own = [name for name in names if changed.versions([name])]
    return f"this configuration's {join(own, 'or')}" if own else None
