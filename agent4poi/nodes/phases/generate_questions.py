"""Phase 1: the stated needs, all of them, and then the situation's questions up to K."""

import re
from statistics import fmean

from langgraph.runtime import Runtime

from agent4poi.bank import Bank
from agent4poi.domain.context import Context
from agent4poi.domain.moment import today
from agent4poi.domain.query import MAX_QUESTIONS, Query
from agent4poi.domain.question import Needs, Question, Role, affordances_of
from agent4poi.errors import InputError, ModelError
from agent4poi.nodes.phases.question_cache import cached
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking.preferences import uniform
from agent4poi.requests.allergies import ASK_THE_VENUE, safety_question
from agent4poi.requests.situation import read_situation
from agent4poi.text.moments import parse_when
from agent4poi.text.words import WORD

_GENERIC = ("great_food", "service", "atmosphere", "value", "worth_visiting")
_ONE_AT_A_TIME = ("noise", "price", "meal")
_INSTEAD = re.compile(r"\b(?:instead|rather|actually|(?:how|what) about)\b", re.IGNORECASE)
_SEATING: dict[str | None, tuple[str, Role]] = {
    "3-5": ("groups", "wish"),
    "6-11": ("groups", "must"),
    "12+": ("big_party", "must"),
}


def generate_questions(state: State, runtime: Runtime[Run]) -> State:
    run, context, query = runtime.context, state["context"], state["query"]
    if run.settings.fixed_questions:
        fixed = [Question.about(run.bank[name].affordance, "context") for name in _GENERIC]
        weights = _weights(query, len(fixed))
        return {"questions": fixed, "weights": weights, "language": "English", "warnings": []}
    run.progress.update("Choosing questions", 0, 1)
    needs = _needs(context.request, run)
    for text in context.follow_ups:
        needs = _overruled(needs, _needs(text, run), text, run.bank)
    context = _completed(context, needs)
    stated = _with_seating(
        [*needs.questions, *(Question.about(a, "must") for a in context.limits)],
        context,
        needs,
        run,
    )
    if len(stated) > MAX_QUESTIONS:
        raise InputError(f"The request states {len(stated)} needs; the limit is {MAX_QUESTIONS}.")
    added = Needs(questions=tuple(_own(given, context, run) for given in query.questions))
    if not query.questions and (room := run.settings.questions - len(stated)) > 0:
        # The request's wording stays out, so that all contexts of one type share the result.
        asked = Needs(questions=tuple(stated), language=needs.language)
        claims = [[c.affordance.key_without_conclusions for c in q.claims] for q in stated]
        wording = [(q.text, q.role) for q in stated], claims, asked.language
        added = cached(
            run,
            ("suggest", context.type, wording, room),
            lambda: Needs(questions=tuple(run.reasoner.suggest(context.type, asked, room))),
        )
    if not (stated or added.questions):
        raise ModelError("The model wrote no questions for this occasion. Say more about it.")
    run.progress.update("Choosing questions", 1, 1)
    return {
        "context": context,
        "questions": [*stated, *added.questions],
        "weights": _weights(query, len(stated) + len(added.questions)),
        "language": needs.language,
        "warnings": [*needs.warnings, *[ASK_THE_VENUE] * any(a.safety for a in context.limits)],
    }


def interpret(text: str, run: Run, zone: str | None) -> Question:
    """A user's own question. One that is about an allergy, hours or spending is read in code."""
    if safety := safety_question(text):
        asked = Question.about(safety[0], "must", negated=safety[1])
        return asked.model_copy(update={"text": text})
    said = read_situation(text, today(zone))
    if len(said.needs) == 1 and said.says_nothing_else():
        return Question.about(said.needs[0], "must").model_copy(update={"text": text})
    reader = run.services.reader or run.reasoner
    read = cached(run, ("interpret", text), lambda: Needs(questions=(reader.interpret(text),)))
    return read.questions[0]


def _needs(request: str, run: Run) -> Needs:
    if not WORD.search(request):
        return Needs()
    reader = run.services.reader or run.reasoner
    return cached(run, ("needs", request), lambda: reader.needs(request))


def _overruled(earlier: Needs, later: Needs, text: str, bank: Bank) -> Needs:
    """A later need replaces an earlier one about the same thing, or the kind of place."""

    def subjects(question: Question) -> set[str | None]:
        claims = [(c, bank.get(c.affordance.id or "")) for c in question.claims]
        found: set[str | None] = {c.affordance.key for c, _ in claims}
        found |= {e.topic for c, e in claims if e and e.topic in _ONE_AT_A_TIME and not c.negated}
        swaps = question.asks_for_kind and _INSTEAD.search(text)
        return found | ({"kind"} if swaps else set())

    changed = set().union(*map(subjects, later.questions))
    kept = [question for question in earlier.questions if changed.isdisjoint(subjects(question))]
    return Needs(
        questions=(*kept, *later.questions),
        language=earlier.language if earlier.questions else later.language,
        situation=later.situation or earlier.situation,
        warnings=(*earlier.warnings, *later.warnings),
    )


def _own(given: str | Question, context: Context, run: Run) -> Question:
    """A caller's question counts by its weight, and vetoes nothing."""
    if isinstance(given, Question):
        return given
    return interpret(given, run, context.timezone).model_copy(update={"role": "wish"})


def _weights(query: Query, count: int) -> list[float]:
    """Needs that the request states beside a caller's questions get the mean of their weights."""
    if not query.weights:
        return uniform(count)
    if len(query.weights) != (expected := len(query.questions) or count):
        raise InputError(f"There are {expected} questions and {len(query.weights)} weights.")
    given = [fmean(query.weights)] * (count - expected) + list(query.weights)
    return [weight / sum(given) for weight in given]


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
