"""Where the evidence tells venues apart, and whether that makes one of them the winner."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from agent4poi.domain.question import Question
from agent4poi.domain.verdict import Verdict, YesNo
from agent4poi.ranking.misses import fails
from agent4poi.text.words import join

_LEVELS = {"no": 0, "uncertain": 1, "yes": 2}
_APART = 0.2  # of probability: a yes at 72% is no better than a doubt at 66%
_FAR_OFTENER = 1.25  # on the scale of prominence, which is about 3.5 times as often
_LOPSIDED = 3  # voices to one
_UNPROMPTED_LEAD = 2  # questions, where nobody said that any of them matters


class Contender(NamedTuple):
    id: str
    name: str
    price: str | None
    verdicts: Sequence[Verdict]
    out_of_place: Sequence[int]
    prominence: Sequence[float | None]
    """For each question: how much more often than usual its reviews say so, if they are many."""
    barred: str | None
    """Why it cannot win, in words that follow its name."""

    def fails(self, place: int) -> bool:
        return fails(self.verdicts[place], is_out_of_place=place in self.out_of_place)


def differences(questions: Sequence[Question], contenders: Sequence[Contender]) -> list[str]:
    """What rules a venue out, then needs, wishes and the rest, each by the size of the gap."""

    def weight(place: int) -> tuple[int, float]:
        chances = [contender.verdicts[place].probability for contender in contenders]
        return ("must", "wish", "context").index(questions[place].role), min(chances) - max(chances)

    telling = [at for at, question in enumerate(questions) if _is_telling(question, at, contenders)]
    sentences = [f"{c.name} {c.barred}" for c in contenders if c.barred]
    sentences += [_sentence(questions[at], at, contenders) for at in sorted(telling, key=weight)]
    if len({c.price for c in contenders if c.price}) > 1:
        prices = (f"{c.price} at {c.name}" for c in contenders if c.price)
        sentences.append(f"Price: {'; '.join(prices)}.")
    return sentences


def outcome(
    questions: Sequence[Question], contenders: Sequence[Contender]
) -> tuple[str | None, str]:
    """The winner's id, if one is ahead of every other on what was asked, and a sentence."""
    stated = [place for place, question in enumerate(questions) if question.stated]
    deciding = stated or [at for at, q in enumerate(questions) if _is_telling(q, at, contenders)]
    musts = [place for place in stated if questions[place].role == "must"]
    fit = [c for c in contenders if not c.barred and not any(map(c.fails, musts))]
    if not fit:
        return None, "None of them meets every need." if stated else "None of them will do."

    def beats(one: Contender, other: Contender) -> bool:
        if other not in fit:
            return True
        if margins := set(_margins(one, other, musts)) - {0}:
            return margins == {1}
        return sum(_margins(one, other, deciding)) >= (1 if stated else _UNPROMPTED_LEAD)

    for one in fit:
        if all(beats(one, other) for other in contenders if other is not one):
            return one.id, _why(one, contenders, questions, deciding, is_alone=len(fit) == 1)
    best = [one for one in fit if not any(beats(other, one) for other in fit if other is not one)]
    names = join([one.name for one in (best if len(best) > 1 else fit)])
    if any(_leads(a, b, at) for a, b in permutations(best, 2) for at in deciding):
        return None, f"There is no clear winner between {names}: it depends on what matters to you."
    asked = f" on: {', '.join(questions[place].label for place in stated)}" if stated else ""
    return None, f"The evidence cannot tell {names} apart{asked}."


def _leads(one: Contender, other: Contender, place: int) -> bool:
    ours, theirs = one.verdicts[place], other.verdicts[place]
    if one.fails(place) or other.fails(place):
        return not one.fails(place) and _leaning(ours) != "no"
    if ours.answer == theirs.answer == "yes":
        said, usual = one.prominence[place], other.prominence[place]
        return said is not None and usual is not None and said - max(0, usual) >= _FAR_OFTENER
    is_apart = ours.probability - theirs.probability >= _APART
    return ours.answer == "yes" and _leaning(theirs) != "yes" and is_apart


def _leaning(verdict: Verdict) -> YesNo:
    """Four voices to one may leave a verdict uncertain, and are still no worse than a yes."""
    support, opposition = verdict.voices.support, verdict.voices.opposition
    if verdict.answer != "uncertain":
        return verdict.answer
    if max(support, opposition) < _LOPSIDED * max(1, min(support, opposition)):
        return "uncertain"
    return "yes" if support > opposition else "no"


def _is_telling(question: Question, place: int, contenders: Sequence[Contender]) -> bool:
    """Unless it was asked for, it is no difference that one venue's reviews pass a thing over."""
    heard = [c for c in contenders if question.stated or c.verdicts[place].evidence]
    return any(_leads(one, other, place) for one, other in permutations(heard, 2))


def _margins(one: Contender, other: Contender, places: Sequence[int]) -> Iterator[int]:
    return (_leads(one, other, place) - _leads(other, one, place) for place in places)


def _sentence(question: Question, place: int, contenders: Sequence[Contender]) -> str:
    ordered = sorted(contenders, key=lambda c: -_LEVELS[c.verdicts[place].answer])
    sentence = f"{question.text} {'; '.join(_finding(c, place) for c in ordered)}."
    sure = [c for c in contenders if c.verdicts[place].answer == "yes"]
    if keen := [one.name for one in sure if any(_leads(one, other, place) for other in sure)]:
        sentence += f" Reviews speak of it far more often at {join(keen)}."
    return sentence


def _finding(contender: Contender, place: int) -> str:
    verdict = contender.verdicts[place]
    basis = verdict.tally or next((quote.text for quote in verdict.evidence), "")
    said: str = verdict.answer
    if verdict.answer == "uncertain":
        is_disputed = verdict.conflict or (verdict.voices.support and verdict.voices.opposition)
        said = "disputed" if is_disputed else "unclear" if basis else "nothing says"
    return f"{contender.name}: {said}" + f" ({basis})" * bool(basis)


def _why(
    winner: Contender,
    contenders: Sequence[Contender],
    questions: Sequence[Question],
    deciding: Sequence[int],
    *,
    is_alone: bool,
) -> str:
    others = [other for other in contenders if other is not winner]
    ahead = [
        questions[at].label
        for at in deciding
        if winner.verdicts[at].answer == "yes" and any(_leads(winner, c, at) for c in others)
    ]
    doubts = [
        question.label
        for question, verdict in zip(questions, winner.verdicts, strict=True)
        if question.role == "must" and verdict.answer != "yes"
    ]
    if ahead and not all(other.barred for other in others):
        reason = f"is ahead on: {', '.join(ahead)}"
    elif is_alone:
        reason = "is the only one that nothing rules out"
    else:
        reason = "has the least against it"
    return f"{winner.name} {reason}." + f" Not confirmed there: {join(doubts)}." * bool(doubts)
