"""Phase 1: the stated needs, all of them, and then the situation's questions up to K."""

from collections.abc import Callable
from typing import TypeVar

from langgraph.runtime import Runtime
from pydantic import BaseModel

from agent4poi.domain.base import digest
from agent4poi.domain.context import Context
from agent4poi.domain.moment import parse_when, today
from agent4poi.domain.query import MAX_QUESTIONS
from agent4poi.domain.question import Needs, Question, Role, affordances_of
from agent4poi.domain.situation import read_situation
from agent4poi.domain.words import WORD
from agent4poi.errors import InputError, ModelError
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State

Result = TypeVar("Result", bound=BaseModel)

_GENERIC = ("great_food", "service", "atmosphere", "value", "worth_visiting")
_SEATING: dict[str | None, tuple[str, Role]] = {
    "3-5": ("groups", "wish"),
    "6-11": ("groups", "must"),
    "12+": ("big_party", "must"),
}


def generate_questions(state: State, runtime: Runtime[Run]) -> State:
    run, context = runtime.context, state["context"]
    if run.settings.fixed_questions:
        fixed = [Question.about(run.bank[name].affordance, "context") for name in _GENERIC]
        return {"questions": fixed, "language": "English", "warnings": []}
    run.progress.update("Choosing questions", 0, 1)
    needs = Needs()
    if WORD.search(context.request):
        needs = _cached(
            run, Needs, ("needs", context.request), lambda: run.reasoner.needs(context.request)
        )
    context = _completed(context, needs)
    stated = _with_seating(
        [*needs.questions, *(Question.about(a, "must") for a in context.limits)],
        context,
        needs,
        run,
    )
    if len(stated) > MAX_QUESTIONS:
        raise InputError(f"The request states {len(stated)} needs; the limit is {MAX_QUESTIONS}.")
    added = Needs()
    if (room := run.settings.questions - len(stated)) > 0:
        # The request's wording stays out, so that all contexts of one type share the result.
        asked = Needs(questions=tuple(stated), language=needs.language)
        added = _cached(
            run,
            Needs,
            ("suggest", context.type, asked, room),
            lambda: Needs(questions=tuple(run.reasoner.suggest(context.type, asked, room))),
        )
    if not (stated or added.questions):
        raise ModelError("The model wrote no questions for this occasion. Say more about it.")
    run.progress.update("Choosing questions", 1, 1)
    return {
        "context": context,
        "questions": [*stated, *added.questions],
        "language": needs.language,
        "warnings": list(needs.warnings),
    }


def interpret(text: str, run: Run, zone: str | None) -> Question:
    """A user's own question. One that is only about hours or spending is answered in code."""
    said = read_situation(text, today(zone))
    if len(said.needs) == 1 and said.says_nothing_else():
        return Question.about(said.needs[0], "must").model_copy(update={"text": text})
    return _cached(run, Question, ("interpret", text), lambda: run.reasoner.interpret(text))


def _completed(context: Context, needs: Needs) -> Context:
    """Add what only the model could read from the request."""
    if not needs.situation:
        return context
    said = read_situation(needs.situation, today(context.timezone))
    found = {
        "when": context.when or (parse_when("now", context.timezone) if said.is_now else said.when),
        "company": context.company or said.company,
        "party": context.party or said.party,
        "limits": context.limits or tuple(said.needs),
    }
    return context.model_copy(update=found)


def _with_seating(
    stated: list[Question], context: Context, needs: Needs, run: Run
) -> list[Question]:
    """A party's size is a need of its own. In another language the model words it."""
    if context.type.party not in _SEATING or needs.language != "English":
        return stated
    name, role = _SEATING[context.type.party]
    if name in {item.id for item in affordances_of(stated)}:
        return stated
    return [*stated, Question.about(run.bank[name].affordance, role)]


def _cached(run: Run, kind: type[Result], inputs: object, compute: Callable[[], Result]) -> Result:
    key = digest(run.version("questions"), run.bank.version, inputs)
    result: Result | None = None
    if "questions" not in run.settings.refresh:
        result = run.store.questions.get(key) or run.store.steps.get_models([key], kind).get(key)
    run.meter.add_step("questions", cached=result is not None, computed=result is None)
    if result is None:
        with run.meter.active():
            result = kind.model_validate(compute())
        run.store.steps.put_models({key: result})
    run.store.questions.put(key, result)
    return result
