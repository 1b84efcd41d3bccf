"""Weighs two to five venues against each other, on the same questions."""

from collections import Counter
from collections.abc import Sequence

from agent4poi.domain.answer import Recommendation
from agent4poi.domain.geo import distance_km
from agent4poi.domain.outings import MAX_COMPARED, Comparison
from agent4poi.domain.query import MAX_ID, Query
from agent4poi.domain.question import Question
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.venue import Venue
from agent4poi.errors import InputError, ModelError
from agent4poi.features.differences import Contender, differences, outcome
from agent4poi.features.judging import answer_for
from agent4poi.features.talking_points import talking_points, worth_asking
from agent4poi.graph.running import run_part
from agent4poi.nodes.phases.honest_list import quoted
from agent4poi.nodes.phases.understanding import UNREAD
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking.candidates import Candidate
from agent4poi.ranking.misses import danger_in, out_of_place
from agent4poi.text.language import NOT_ENGLISH

_UNPROMPTED = 6  # questions, where no occasion suggests any


def check_compared(names: Sequence[str]) -> None:
    if isinstance(names, str) or not 2 <= len(names) <= MAX_COMPARED:
        raise InputError(f"Give a list of 2 to {MAX_COMPARED} venues to compare.")
    if not all(isinstance(name, str) and len(name) <= MAX_ID for name in names):
        raise InputError(f"Give each venue as an id or a name, of at most {MAX_ID} characters.")


def versus(given: Sequence[Venue], query: Query, run: Run) -> Comparison:
    if twice := [v for v in given if sum(v.id == other.id for other in given) > 1]:
        raise InputError(f"{twice[0].name} is given twice. Compare different venues.")
    venues = sorted(given, key=lambda venue: (venue.name, venue.id))  # so that no order can count
    state = _with_questions(venues, query, run)
    questions, near = state["questions"], state["context"].near
    candidates = [
        Candidate(
            id=venue.id,
            prior=0.0,
            distance_km=distance_km(near, venue.position) if near and venue.position else None,
            out_of_place=out_of_place(questions, venue, run.bank),
        )
        for venue in venues
    ]
    answer = answer_for(candidates, state, run, include_misses=True)
    judged = {result.venue.id: result for result in answer.results}
    if missing := [venue.name for venue in venues if venue.id not in judged]:
        reasons = " ".join(failure.reason for failure in answer.failures[:1])
        raise ModelError(f"{missing[0]} could not be judged. {reasons}".strip())
    contenders = [
        Contender(
            id=venue.id,
            name=name,
            price=venue.price,
            verdicts=judged[venue.id].verdicts,
            out_of_place=candidate.out_of_place,
            prominence=[_prominence(venue, question, run) for question in questions],
            barred=_barred(venue, judged[venue.id], state),
        )
        for venue, name, candidate in zip(venues, _names(venues), candidates, strict=True)
    ]
    winner, conclusion = outcome(questions, contenders)
    dangers = (f"{c.name} {c.barred}" for c in contenders if danger_in(questions, c.verdicts))
    return Comparison(
        questions=answer.questions,
        venues=tuple(judged[venue.id] for venue in given),
        differences=tuple(differences(questions, contenders)),
        winner=winner,
        conclusion=conclusion,
        reading=answer.reading,
        warnings=(*state["warnings"], *dangers, *run.services.warnings),
        usage=run.meter.usage(),
    )


def _with_questions(venues: Sequence[Venue], query: Query, run: Run) -> State:
    """With no occasion, those that the venues' own reviews call for."""
    state = run_part({"query": query}, run, before="generate_questions")
    context = state["context"]
    reading = context.reading or RequestReading()
    if reading.language == UNREAD:
        raise InputError(NOT_ENGLISH)
    has_occasion = reading.kinds or reading.needs or reading.budget or reading.like
    if not (has_occasion or context.company or context.party):
        points = [talking_points(venue, run) for venue in venues]
        entries = worth_asking(points, run.bank, _UNPROMPTED)
        asked = tuple(Question.about(entry.affordance, "context") for entry in entries)
        state["query"] = state["query"].model_copy(update={"questions": asked})
    return run_part(state, run, first="generate_questions", before="retrieve_candidates")


def _names(venues: Sequence[Venue]) -> list[str]:
    """The branches of a chain are told apart."""
    count = Counter(venue.name for venue in venues)
    return [v.name if count[v.name] == 1 else f"{v.name} ({v.address or v.id})" for v in venues]


def _prominence(venue: Venue, question: Question, run: Run) -> float | None:
    """That people dwell on the food does not make it better."""
    [claim, *others] = question.claims
    is_counted = run.settings.counts_reviews and run.view.said.is_counted(venue.id)
    if (
        others
        or claim.negated
        or claim.affordance.safety
        or claim.affordance.graded
        or not is_counted
    ):
        return None
    return run.keys.prominence(venue.id, claim.affordance)


def _barred(venue: Venue, judged: Recommendation, state: State) -> str | None:
    context = state["context"]
    if danger := danger_in(state["questions"], judged.verdicts):
        return f"is ruled out by the allergy.{quoted(danger)}"
    if venue.closed:
        return "has closed for good."
    if context.finds_closed(venue):
        return f"is not open for the visit. Its hours: {judged.hours}."
    if venue.price_band and (why := state["query"].filters_out(venue)):
        return f"{why}, which is outside the budget."
    if context.radius_km and (judged.distance_km or 0) > context.radius_km:
        return f"is {judged.distance_km:.1f} km away, which is too far."
    return None
