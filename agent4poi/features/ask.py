"""Answers a user's own questions about one venue."""

from collections.abc import Sequence

from agent4poi.domain.context import Context
from agent4poi.domain.question import affordances_of
from agent4poi.domain.venue import Venue
from agent4poi.domain.verdict import Verdict
from agent4poi.errors import ModelError
from agent4poi.features.facts import fact_about
from agent4poi.graph.running import run_steps
from agent4poi.nodes.phases.explain import judging_warnings
from agent4poi.nodes.phases.generate_questions import interpret
from agent4poi.nodes.run import Run
from agent4poi.requests.allergies import ASK_THE_VENUE


def ask(venue: Venue, texts: Sequence[str], run: Run) -> list[Verdict]:
    facts = [fact_about(venue, text, run) for text in texts]
    others = [text for text, fact in zip(texts, facts, strict=True) if fact is None]
    judged = iter(_judged(venue, others, run) if others else ())
    return [fact or next(judged) for fact in facts]


def _judged(venue: Venue, texts: Sequence[str], run: Run) -> list[Verdict]:
    questions = [interpret(text, run, venue.timezone) for text in texts]
    state = run_steps({"context": Context(), "questions": questions, "pending": [venue.id]}, run)
    if failure := state["failures"].get(venue.id):
        raise ModelError(failure.reason)
    caution = [ASK_THE_VENUE] * any(item.safety for item in affordances_of(questions))
    for warning in (*run.services.warnings, *caution, *judging_warnings(state)):
        run.progress.say(warning)
    return [
        verdict.model_copy(update={"caution": ASK_THE_VENUE})
        if any(c.affordance.safety for c in question.claims)
        else verdict
        for question, verdict in zip(questions, state["verdicts"][venue.id], strict=True)
    ]
