"""Phase 3: each venue's verdict on each question, with the hours applied outside every cache."""

from collections.abc import Mapping

from langgraph.runtime import Runtime

from agent4poi.domain.question import Question, affordances_of
from agent4poi.domain.venue import Venue
from agent4poi.domain.verdict import Judgment, Verdict
from agent4poi.nodes.phases import representation
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State


def represent(state: State, runtime: Runtime[Run]) -> State:
    run, context, questions = runtime.context, state["context"], state["questions"]
    sees_hours = run.settings.use_attributes and "metadata" not in run.settings.without
    needed = [{item.key for item in affordances_of([question])} for question in questions]

    def verdict(question: Question, venue: Venue, judgments: Mapping[str, Judgment]) -> Verdict:
        return representation.represent(
            question,
            venue if sees_hours else venue.without_hours(),
            judgments,
            day=context.day_at(venue),
            alpha=run.settings.alpha,
        )

    verdicts, sketches = {}, dict(state["sketches"])
    for venue in run.venues([v for v in state["wave"] if v not in state["failures"]]):
        judgments = state["judgments"][venue.id]
        row = [
            verdict(question, venue, judgments) if keys <= judgments.keys() else None
            for question, keys in zip(questions, needed, strict=True)
        ]
        if all(row):
            verdicts[venue.id] = list(filter(None, row))
        else:
            sketches[venue.id] = row
    return {"verdicts": verdicts, "sketches": sketches}
