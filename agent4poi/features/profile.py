"""What a venue is good for, what it is not, what is disputed, and what it is known for."""

from collections.abc import Mapping
from itertools import islice

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.answer import VenueSummary
from agent4poi.domain.context import Context
from agent4poi.domain.outings import Cited, Profile
from agent4poi.domain.question import Question
from agent4poi.domain.venue import Venue
from agent4poi.domain.verdict import Quote, Side, Verdict, Voices, YesNo
from agent4poi.errors import ModelError
from agent4poi.features.plain_quotes import with_plain_quotes
from agent4poi.features.talking_points import MANY_AUTHORS, Thing, talking_points, worth_asking
from agent4poi.graph.running import run_steps
from agent4poi.nodes.phases.explain import judging_warnings
from agent4poi.nodes.run import Run
from agent4poi.requests.needs import entry_named
from agent4poi.text.words import mentions

_QUESTIONS, _THINGS = 13, 5  # each takes the judge some five passes
_FEW_AUTHORS = 3
_VOICES = 3  # that a line needs on its side, among many authors
_MAJORITY = 0.7  # of the voices, without which a yes or a no is too narrow to sum a place up
_ADVICE = 3
_WHAT_TO_DO: dict[str, dict[str, YesNo]] = {
    "Bring cash.": {"cards": "no"},
    "Book ahead, or you may wait.": {"no_wait": "no", "reservations": "yes"},
    "Allow time for a wait.": {"no_wait": "no"},
    "Do not come in a hurry.": {"quick": "no"},
}


def profile(venue: Venue, run: Run) -> Profile:
    points = talking_points(venue, run)
    entries = worth_asking([points], run.bank, _QUESTIONS)
    are_many = points.authors >= MANY_AUTHORS
    things = [t for t in points.things if entry_named(t.name, run.bank) not in entries][:_THINGS]
    items = [*(entry.affordance for entry in entries), *(_praise_of(t.name) for t in things)]
    questions = [Question.about(item, "context") for item in items]
    state = run_steps({"context": Context(), "questions": questions, "pending": [venue.id]}, run)
    if failure := state["failures"].get(venue.id):
        raise ModelError(failure.reason)
    verdicts: list[Verdict] = []
    for verdict, item in zip(state["verdicts"][venue.id], items, strict=True):
        shown = {quote.text for earlier in verdicts for quote in earlier.evidence[:1]}
        verdicts.append(with_plain_quotes(verdict, item, shown, are_many=are_many))
    needs = {entry.id: verdict for entry, verdict in zip(entries, verdicts, strict=False)}
    lines = {name: v for name, v in needs.items() if _is_a_line(v, _VOICES if are_many else 1)}
    advice = dict(islice(_advice(needs, lines).items(), _ADVICE))
    known_for = tuple(filter(None, map(_cited, things, verdicts[len(entries) :])))
    cautions = _cautions(venue, points.authors, has_lines=bool(lines or known_for))
    return Profile(
        venue=VenueSummary.of(venue),
        hours=venue.hours_shown(),
        good_for=tuple(verdict for verdict in lines.values() if verdict.answer == "yes"),
        not_for=tuple(verdict for verdict in lines.values() if verdict.answer == "no"),
        disputed=tuple(verdict for verdict in lines.values() if verdict.answer == "uncertain"),
        labels={v.question: run.bank[name].affordance.label for name, v in lines.items()},
        known_for=known_for,
        advice=tuple(advice),
        advice_evidence=advice,
        authors=points.authors,
        warnings=(*cautions, *run.services.warnings, *judging_warnings(state)),
        usage=run.meter.usage(),
    )


def _praise_of(thing: str) -> Affordance:
    """A wait or a bill may be named often too, so the judge must find the thing praised."""
    verb = "are" if thing.endswith("s") and not thing.endswith(("ss", "us")) else "is"
    return Affordance(
        id="known for",  # without one, step 4 would search for advice that bears on it
        question=f"{verb.title()} the {thing} good?",
        statement=f"the {thing} {verb} good",
        opposite=f"the {thing} {verb} bad",
        label=thing,
        examples=(f"The {thing} {verb} excellent",),
        words=(thing,),
        graded=True,
    )


def _cited(thing: Thing, verdict: Verdict) -> Cited | None:
    naming = (quote for quote in _said(verdict, "for") if mentions(quote.text, [thing.name]))
    if verdict.voices.support <= verdict.voices.opposition or not (quote := next(naming, None)):
        return None
    return Cited(text=thing.name, voices=Voices(support=thing.authors), quote=quote)


def _said(verdict: Verdict, side: Side) -> list[Quote]:
    return [q for q in verdict.evidence if q.side == side and q.modality != "metadata"]


def _is_voiced(verdict: Verdict, side: Side, least: int) -> bool:
    voices = verdict.voices.support if side == "for" else verdict.voices.opposition
    return voices >= least and bool(_said(verdict, side))


def _is_a_line(verdict: Verdict, least: int) -> bool:
    """A dispute is of people against people, or of people against the listing."""
    voiced = _is_voiced(verdict, "for", least), _is_voiced(verdict, "against", least)
    if verdict.answer != "uncertain":
        counts = verdict.voices.support, verdict.voices.opposition
        side = verdict.answer == "no"
        return voiced[side] and counts[side] >= _MAJORITY * sum(counts)
    has_both_sides = len({quote.side for quote in verdict.evidence}) == 2
    is_listed = any(quote.modality == "metadata" for quote in verdict.evidence)
    return all(voiced) or (bool(verdict.conflict) and is_listed and has_both_sides and any(voiced))


def _advice(
    needs: Mapping[str, Verdict], lines: Mapping[str, Verdict]
) -> dict[str, tuple[Quote, ...]]:
    """Step 4's, and what follows from the lines."""
    advice = {v.emergent: v.emergent_evidence for v in needs.values() if v.emergent}
    used: set[str] = set()
    for sentence, answers in _WHAT_TO_DO.items():
        holds = all(name in lines and lines[name].answer == a for name, a in answers.items())
        if holds and used.isdisjoint(answers):
            advice[sentence] = tuple(lines[name].evidence[0] for name in answers)
            used.update(answers)
    return {sentence: quotes for sentence, quotes in advice.items() if quotes}


def _cautions(venue: Venue, authors: int, *, has_lines: bool) -> list[str]:
    cautions = [f"{venue.name} has closed for good."] * venue.closed
    if authors < _FEW_AUTHORS:
        who = ("nobody has", "only one person has", "only two people have")[authors]
        cautions.append(f"There is too little to go on: {who} written about {venue.name}.")
    elif not has_lines:
        cautions.append(
            f"There is too little to go on: the reviews of {venue.name} settle nothing."
        )
    return cautions
