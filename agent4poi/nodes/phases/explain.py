"""Puts the answer together: the top venues, why each is there, and what the user should know."""

from collections import Counter
from collections.abc import Sequence

from langgraph.runtime import Runtime

from agent4poi.domain.answer import Answer, Recommendation, VenueSummary, WeightedQuestion
from agent4poi.domain.question import Question
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.verdict import Verdict, YesNo
from agent4poi.nodes.phases.explanation import explanation
from agent4poi.nodes.phases.honest_list import sorted_out
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State, failures_of, rows_of
from agent4poi.requests.routing import advice_on, route_of


def explain(state: State, runtime: Runtime[Run]) -> State:
    run, context, questions = runtime.context, state["context"], state["questions"]
    distances = {candidate.id: candidate.distance_km for candidate in state["candidates"]}
    been = Counter(visit.venue_id for visit in run.visits(context.user)) if context.user else None
    verdicts = {
        venue_id: tuple(
            verdict or Verdict.placeholder(question.text, run.settings.alpha)
            for question, verdict in zip(questions, row, strict=True)
        )
        for venue_id, row in zip(state["scores"], rows_of(state, state["scores"]), strict=True)
    }
    ranked = [
        Recommendation(
            venue=VenueSummary.of(venue),
            score=state["scores"][venue.id],
            explanation=explanation(questions, verdicts[venue.id], state["language"]),
            verdicts=verdicts[venue.id],
            distance_km=distances[venue.id],
            hours=venue.hours_shown(context.day_at(venue)),
            visits=None if been is None else been[venue.id],
            unsure=_musts(questions, verdicts[venue.id], "uncertain"),
            lacks=_musts(questions, verdicts[venue.id], "no"),
        )
        for venue in run.venues(list(state["scores"]))
    ]
    listed = sorted_out(ranked, state, run)
    limit = [f"This ranking is partial. {run.cut_short}"] if run.cut_short else []
    warnings = *run.view.warnings, *limit, *state["warnings"], *run.services.warnings
    scoring = run.settings.scoring
    route = route_of(context.reading or RequestReading(), state["query"].request)
    answer = Answer(
        questions=tuple(
            WeightedQuestion(text=q.text, weight=weight, role=q.role, label=q.label)
            for q, weight in zip(questions, state["weights"], strict=True)
        ),
        results=tuple(listed.results),
        near_misses=tuple(listed.near_misses),
        reading=context.reading or RequestReading(),
        usage=run.meter.usage(),
        situation=context.describe(),
        route=route,
        warnings=(*advice_on(route), *warnings, *listed.warnings, *judging_warnings(state)),
        failures=tuple(failures_of(state).values()),
        partial=bool(limit),
        query=state["query"],
        ranked_by="trained" if scoring == "blend" and state.get("verdict_weights") else scoring,
    )
    return {"answer": answer}


def judging_warnings(state: State) -> list[str]:
    warnings = []
    unread = [
        max((j.unread for j in some.values()), default=0) for some in state["judgments"].values()
    ]
    if any(unread):
        warnings.append(
            f"{sum(unread):,} passages about {sum(map(bool, unread))} of the venues are not in "
            "English and were not read. A chat model can read them."
        )
    if failures := list(failures_of(state).values()):
        warnings.append(
            f"{len(failures)} of the venues could not be judged and are left out. "
            f"{failures[0].reason}"
        )
    return warnings


def _musts(
    questions: Sequence[Question], verdicts: Sequence[Verdict], answer: YesNo
) -> tuple[str, ...]:
    pairs = zip(questions, verdicts, strict=True)
    return tuple(q.text for q, verdict in pairs if q.role == "must" and verdict.answer == answer)
