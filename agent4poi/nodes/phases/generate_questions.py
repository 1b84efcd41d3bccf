"""Phase 1: the stated needs, all of them, and then the situation's questions up to K."""

from statistics import fmean

from langgraph.runtime import Runtime

from agent4poi.domain.context import Context
from agent4poi.domain.moment import now_in
from agent4poi.domain.query import MAX_QUESTIONS, Query
from agent4poi.domain.question import Needs, Question, Role, affordances_of
from agent4poi.domain.reading import RequestReading
from agent4poi.errors import InputError, ModelError
from agent4poi.nodes.phases.question_cache import cached
from agent4poi.nodes.phases.resemblance import kinds_like, traits_like
from agent4poi.nodes.phases.understanding import UNREAD, Understanding
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking.listings import has_bands
from agent4poi.ranking.preferences import uniform
from agent4poi.requests.allergies import ASK_THE_VENUE, safety_question
from agent4poi.requests.asking import band_needs, limits_of, stated_questions
from agent4poi.requests.exact import exact_question

_GENERIC = ("great_food", "service", "atmosphere", "value", "worth_visiting")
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
        warnings = list(context.warnings)
        return {"questions": fixed, "weights": weights, "language": "English", "warnings": warnings}
    run.progress.update("Choosing questions", 0, 1)
    context, reading = _with_reading(context, run)
    warnings = [*context.warnings, *[ASK_THE_VENUE] * any(a.safety for a in context.limits)]
    language = reading.language
    if language == UNREAD and not query.questions:
        return {"questions": [], "weights": [], "language": language, "warnings": warnings}
    stated = _stated(reading, context, run)
    if len(stated) > MAX_QUESTIONS:
        raise InputError(f"The request states {len(stated)} needs; the limit is {MAX_QUESTIONS}.")
    added = Needs(questions=tuple(_own(given, context, run) for given in query.questions))
    if not query.questions and (room := run.settings.questions - len(stated)) > 0:
        # The request's wording stays out, so that all contexts of one type share the result.
        asked = Needs(questions=tuple(stated), language=language)
        claims = [[c.affordance.key_without_conclusions for c in q.claims] for q in stated]
        wording = [(q.text, q.role) for q in stated], claims, asked.language
        added = cached(
            run,
            ("suggest", context.type, wording, room),
            lambda: Needs(questions=tuple(run.reasoner.suggest(context.type, asked, room))),
            Needs,
        )
    if not (stated or added.questions):
        raise ModelError("The model wrote no questions for this occasion. Say more about it.")
    run.progress.update("Choosing questions", 1, 1)
    return {
        "context": context,
        "questions": [*stated, *added.questions],
        "weights": _weights(query, len(stated) + len(added.questions)),
        "language": "English" if language == UNREAD else language,
        "warnings": warnings,
    }


def interpret(text: str, run: Run, zone: str | None) -> Question:
    """A user's own question. One that is about an allergy, hours or spending is read in code."""
    if safety := safety_question(text):
        asked = Question.about(safety[0], "must", negated=safety[1])
        return asked.model_copy(update={"text": text})
    if exact := exact_question(text, now_in(zone)):
        return Question.about(exact, "must").model_copy(update={"text": text})
    reader = run.services.reader or run.reasoner

    def read() -> Needs:
        return Needs(questions=(reader.interpret(text),))

    return cached(run, ("interpret", text), read, Needs).questions[0]


def _with_reading(context: Context, run: Run) -> tuple[Context, RequestReading]:
    """A configuration's own node may have made the context, or have changed its request."""
    if context.reading and context.read_from == (context.request, *context.follow_ups):
        return context, context.reading
    again = Understanding(run, context.near)
    read = again.of_texts(context.request, context.follow_ups)
    allergies = (n for n in (context.reading or read).needs if n.allergy and n not in read.needs)
    needs = {"kinds": read.kinds, "needs": (*read.needs, *allergies), "searched": read.searched}
    reading = (context.reading or read).model_copy(update=needs | {"language": read.language})
    fields = {
        "reading": reading,
        "worded": tuple(again.worded),
        "limits": tuple(
            {a.key: a for a in (*context.limits, *limits_of(reading, run.bank))}.values()
        ),
        "warnings": tuple(dict.fromkeys([*context.warnings, *again.names.warnings])),
    }
    return context.model_copy(update=fields), reading


def _stated(reading: RequestReading, context: Context, run: Run) -> list[Question]:
    if reading.like and not reading.kinds:
        reading = reading.model_copy(update={"kinds": kinds_like(reading.like, run)})
    if (
        reading.budget
        and not has_bands(run.view.table)
        and not any(a.spend for a in context.limits)
    ):
        reading = reading.model_copy(
            update={"needs": (*reading.needs, *band_needs(reading.budget))}
        )
    stated = [
        run.bank.with_conclusions(question) if context.worded else question
        for question in stated_questions(reading, run.bank, context.worded)
    ]
    stated += [Question.about(limit, "must") for limit in context.limits]
    stated += traits_like(reading.like, reading, run) if reading.like else []
    return _with_seating(stated, context, reading.language, run)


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


def _with_seating(
    stated: list[Question], context: Context, language: str, run: Run
) -> list[Question]:
    """A party's size is a need of its own. In another language the model words it."""
    if context.type.party not in _SEATING or language != "English":
        return stated
    name, role = _SEATING[context.type.party]
    if name in {item.id for item in affordances_of(stated)}:
        return stated
    return [*stated, Question.about(run.bank[name].affordance, role)]
