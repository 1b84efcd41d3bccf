"""Sets near misses apart from results, leaves out dangers, and says when nothing fits."""

from collections.abc import Sequence
from typing import NamedTuple

from agent4poi.domain.answer import Recommendation
from agent4poi.domain.verdict import Verdict
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State, failures_of, rows_of
from agent4poi.ranking.misses import danger_in, failed_musts
from agent4poi.text.words import join

_NAMED = 3  # dangers, each with its quote


class Listed(NamedTuple):
    results: list[Recommendation]
    near_misses: list[Recommendation]
    warnings: list[str]


def sorted_out(ranked: Sequence[Recommendation], state: State, run: Run) -> Listed:
    query, questions = state["query"], state["questions"]
    dangers = [item for item in ranked if danger_in(questions, item.verdicts)]
    safe = [item for item in ranked if item not in dangers]
    is_reranking = query.candidates is not None or query.venues is not None
    is_whole = is_reranking or run.settings.scoring == "paper"
    if is_whole if query.include_misses is None else query.include_misses:
        named = [(item.venue.name, item.verdicts) for item in dangers]
        warnings = _of_dangers(named, "comes last because of the allergy", state)
        return Listed([*safe, *dangers], [], [*warnings, *_unmet(ranked, state)])
    wrong = {candidate.id: candidate.out_of_place for candidate in state["candidates"]}
    failed = {
        item.venue.id: failed_musts(questions, item.verdicts, wrong[item.venue.id]) for item in safe
    }
    results = [item for item in safe if not failed[item.venue.id]]
    misses = [item for item in safe if failed[item.venue.id]]
    left_out = _judged_dangers(state, run)
    warnings = _of_dangers(left_out, "is left out because of the allergy", state)
    if misses and not results and not run.cut_short:
        warnings.append(_nothing_fits(misses, failed, state, "other " * bool(left_out)))
    return Listed(results, misses, [*warnings, *_unmet(results, state)])


def quoted(danger: Verdict) -> str:
    return "".join(f" “{quote.text}”" for quote in danger.evidence[:1])


def _judged_dangers(state: State, run: Run) -> list[tuple[str, Sequence[Verdict | None]]]:
    """Also those that the ranking has already put below the top, if they would have suited."""
    if not any(question.guards_an_allergy for question in state["questions"]):
        return []
    unjudged = failures_of(state)
    ids = [c.id for c in state["candidates"] if not c.out_of_place and c.id not in unjudged]
    rows = zip(run.venues(ids), rows_of(state, ids), strict=True)
    return [(venue.name, row) for venue, row in rows if danger_in(state["questions"], row)]


def _of_dangers(
    named: Sequence[tuple[str, Sequence[Verdict | None]]], words: str, state: State
) -> list[str]:
    found = ((name, danger_in(state["questions"], row)) for name, row in named[:_NAMED])
    warnings = [f"{name} {words}.{quoted(danger)}" for name, danger in found if danger]
    others = join([name for name, _ in named[_NAMED:]])
    return warnings + [f"So it is with {others}."] * bool(others)


def _nothing_fits(
    misses: Sequence[Recommendation], failed: dict[str, list[int]], state: State, other: str
) -> str:
    questions, query, context = state["questions"], state["query"], state["context"]
    kinds = [place for place, q in enumerate(questions) if q.role == "must" and q.asks_for_kind]
    of_the_kind = [item for item in misses if not set(kinds) & set(failed[item.venue.id])]
    if not of_the_kind:
        limits = context.when, context.radius_km, query.exclude, *query.filters, query.new
        is_limited = (
            any(limits) or any(dict(context.area).values()) or any(a.hours for a in context.limits)
        )
        where = "within the limits of this request" if is_limited else "here"
        asked = join(context.reading.kinds if context.reading else (), "or")
        return (
            f"There is no {other}{asked or questions[kinds[0]].label} {where}, as far as is known."
        )
    nearest = of_the_kind[0]
    lacking = join([questions[place].label for place in failed[nearest.venue.id]])
    return (
        f"No place meets every need. The nearest is {nearest.venue.name}, which fails: {lacking}."
    )


def _unmet(results: Sequence[Recommendation], state: State) -> list[str]:
    return [
        f"None of these places is known to meet this need: {question.label}."
        for place, question in enumerate(state["questions"])
        if question.role == "must"
        and results
        and all(result.verdicts[place].answer != "yes" for result in results)
    ]
