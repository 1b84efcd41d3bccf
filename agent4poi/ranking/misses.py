"""Tells a result from a near miss, and both from a danger."""

from collections.abc import Sequence

from agent4poi.bank import Bank
from agent4poi.bank.rules import FactRules
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.question import Question
from agent4poi.domain.venue import Venue
from agent4poi.domain.verdict import Verdict


def out_of_place(questions: Sequence[Question], venue: Venue, bank: Bank) -> tuple[int, ...]:
    """The musts for which it is the wrong kind of place, unless its evidence says yes."""

    def is_wrong(item: Affordance) -> bool:
        if item.is_kind or not (item.id and item.id in bank and bank[item.id].scene == "dining"):
            return item.is_kind and _listed(item, venue) < 0
        scenes = {e.scene for e in bank.kinds if _listed(e.affordance, venue) == 1}
        return _listed(item, venue) < 0 or (scenes == {"outing"} and _listed(item, venue) <= 0)

    return tuple(
        place
        for place, question in enumerate(questions)
        if question.role == "must"
        and all(any(not c.negated and is_wrong(c.affordance) for c in o) for o in question.options)
    )


def fails(verdict: Verdict | None, *, is_out_of_place: bool) -> bool:
    if verdict is None or not verdict.judged:
        return False
    return verdict.answer == "no" or (is_out_of_place and verdict.answer != "yes")


def failed_musts(
    questions: Sequence[Question], verdicts: Sequence[Verdict], wrong: Sequence[int]
) -> list[int]:
    """By their places. `wrong` are those for which the venue is out of place."""
    return [
        place
        for place, (question, verdict) in enumerate(zip(questions, verdicts, strict=True))
        if question.role == "must" and fails(verdict, is_out_of_place=place in wrong)
    ]


def danger_in(questions: Sequence[Question], verdicts: Sequence[Verdict | None]) -> Verdict | None:
    pairs = zip(questions, verdicts, strict=True)
    return next((v for q, v in pairs if q.guards_an_allergy and v and v.answer == "no"), None)


def _listed(item: Affordance, venue: Venue) -> float:
    return FactRules(item).categories(venue.categories)
