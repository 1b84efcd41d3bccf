"""Turns a reading into the questions that are put to each venue."""

from collections.abc import Sequence
from datetime import datetime

from agent4poi.bank import Bank, Entry
from agent4poi.domain.affordance import Affordance, Spend, costing, offering
from agent4poi.domain.question import Claim, Question
from agent4poi.domain.reading import Budget, Form, Need, RequestReading
from agent4poi.requests.allergies import family_of, safe_with
from agent4poi.requests.grounding.times import read_when
from agent4poi.requests.needs import BOTH, WITHOUT, Wants, entry_named, worded_need

_BROAD: tuple[str, ...] = (
    "=eat",
    "=drink",
    "=restaurant",
    "=food",
    "=see",
    "=do",
    "=buy",
    "=shop",
    "=shopping",
)
_BROAD += ("=attraction", "=other")
_FORMS: dict[Form, tuple[str, str]] = {
    "is": ("Is it {}?", "the place is {}"),
    "to": ("Is it a good place to {}?", "it is a good place to {}"),
    "does": ("Is it a place that {}?", "the place {}"),
    "where": ("Is it a place where {}?", "{}"),
}
_DRINKS = ("drink", "beer", "pint", "wine", "cocktail", "glass")


def stated_questions(
    reading: RequestReading, bank: Bank, worded: Sequence[Question] = ()
) -> list[Question]:
    """Musts first. Where a model has `worded` a need, its question is the one that is asked."""
    theirs = {_meaning(worded_need(question, bank)): question for question in worded}
    questions = []
    if kinds := reading.kinds:
        need = Need(text=" or ".join(kinds)[:2000], any_of=kinds if len(kinds) > 1 else ())
        ours = Question.of(
            ([Claim(affordance=as_kind(claim_of(name, bank).affordance))] for name in kinds), "must"
        )
        questions.append(theirs.get(_meaning(need), ours))
    for need in reading.needs:
        if not (need.allergy or hours_of(need)):
            question = theirs.get(_meaning(need)) or _question(need, bool(kinds), bank)
            questions.append(question.model_copy(update={"role": need.role}))
    if any(need.allergy and family_of(need.text) == "gluten" for need in reading.needs):
        questions.append(Question.of([[claim_of("gluten free", bank)]], "wish"))
    unique = {question.text: question for question in questions}
    return sorted(unique.values(), key=lambda question: (question.role != "must", question.label))


def own_wordings(
    reading: RequestReading, bank: Bank, worded: Sequence[Question]
) -> tuple[Question, ...]:
    """Those of a model's questions that are in use, and that the reading alone would not give."""
    usual = stated_questions(reading, bank) if worded else []
    asked = stated_questions(reading, bank, worded) if worded else []
    return tuple(without_conclusions(question) for question in asked if question not in usual)[:60]


def without_conclusions(question: Question) -> Question:
    fields = question.model_dump()
    for claim in (claim for option in fields["options"] for claim in option):
        claim["affordance"]["conclusions"] = ()
    return Question.model_validate(fields)


def band_needs(budget: Budget | None) -> tuple[Need, ...]:
    """What stands for a price band where listings give none."""
    if budget and (budget.max_band or 4) < 3:
        return (Need(text="cheap") if budget.max_band == 1 else Need(text="upscale", wanted=False),)
    return (Need(text="upscale"),) if budget and (budget.min_band or 1) > 2 else ()


def limits_of(reading: RequestReading, bank: Bank) -> tuple[Affordance, ...]:
    """Needs about allergies, spending and hours."""
    found = [safe_with(need.text) if need.allergy else hours_of(need) for need in reading.needs]
    if (budget := reading.budget) and (budget.low or budget.high is not None):
        entries = Wants(reading.kinds, reading.needs).entries(bank)
        share = (reading.party or 1) if budget.per == "total" else 1
        things = [need.text for need in reading.needs if need.wanted and not need.any_of]
        things = [text for text in things if not entry_named(text, bank)] + _named(entries)
        spend = Spend(
            low=budget.low and round(budget.low / share, 2),
            high=budget.high and round(budget.high / share, 2),
            per=budget.per if budget.per in ("item", "night") else "person",
            of=tuple(dict.fromkeys(things)) if budget.per == "item" else (),
        )
        found.append(costing(spend, budget.currency))
    return tuple({item.question: item for item in found if item}.values())


def hours_of(need: Need) -> Affordance | None:
    is_about_hours = need.wanted and need.text.lower().startswith("open ")
    return read_when(need.text, datetime.now()).hours if is_about_hours else None


def claim_of(text: str, bank: Bank, form: Form = "thing", *, wanted: bool = True) -> Claim:
    entry = entry_named(text, bank)
    if entry and not wanted and entry.instead in bank:
        return Claim(affordance=bank[entry.instead or ""].affordance)
    return Claim(affordance=entry.affordance if entry else _open(text, form), negated=not wanted)


def _meaning(need: Need) -> tuple[object, ...]:
    return need.text, need.wanted


def _named(entries: Sequence[Entry]) -> list[str]:
    """What a review may call the things that are bought one at a time."""
    is_drink = any("alcohol" in (entry.id, *entry.covers) for entry in entries)
    sold = (
        e for e in entries if e.scene == "dining" and e.topic != "meal" and e.id != "restaurant"
    )
    return [word for entry in sold for word in entry.affordance.words] + [*_DRINKS * is_drink]


def as_kind(item: Affordance) -> Affordance:
    """A listing under other categories counts against it."""
    if item.is_kind:
        return item
    return Affordance(**item.model_dump() | {"is_kind": True, "broad": _BROAD})


def _question(need: Need, has_kind: bool, bank: Bank) -> Question:
    if need.any_of:
        options = (
            [_part(text, bank) for text in option.split(BOTH) if text.strip()]
            for option in need.any_of
        )
        if filled := [option for option in options if option]:
            return Question.of(filled, need.role)
    claim = claim_of(need.text, bank, need.form, wanted=need.wanted)
    item = claim.affordance
    if has_kind and need.wanted and item.is_kind and item.question == f"Is it {item.label}?":
        # A hotel with a bar is no bar.
        part = {"question": f"Does it have {item.label}?", "signs": item.words}
        claim = Claim(affordance=Affordance(**offering(need.text).model_dump() | part))
    return Question.of([[claim]], need.role)


def _part(text: str, bank: Bank) -> Claim:
    is_refused = text.startswith(WITHOUT) and not entry_named(text, bank)
    return claim_of(text.removeprefix(WITHOUT * is_refused), bank, wanted=not is_refused)


def _open(text: str, form: Form) -> Affordance:
    item = offering(text)
    if form not in _FORMS:
        return item
    question, statement = (pattern.format(text) for pattern in _FORMS[form])
    if form == "does" and not text.split()[0].endswith("s"):
        question, statement = f"Do they {text}?", f"they {text}"
    worded = {
        "question": question,
        "without": f"Is it untrue that {statement}?",
        "statement": statement,
        "opposite": f"it is not true that {statement}",
    }
    return Affordance(**item.model_dump() | worded)
