"""What a venue is good for, what it is not, what is disputed, and what it is known for."""

from collections.abc import Sequence

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.answer import VenueSummary
from agent4poi.domain.context import Context
from agent4poi.domain.outings import Cited, Profile
from agent4poi.domain.question import Question
from agent4poi.domain.venue import Venue
from agent4poi.domain.verdict import Quote, Side, Verdict, Voices
from agent4poi.errors import ModelError
from agent4poi.features.talking_points import Thing, talking_points, worth_asking
from agent4poi.graph.running import run_steps
from agent4poi.nodes.phases.explain import judging_warnings
from agent4poi.nodes.run import Run
from agent4poi.text.words import mentions

_QUESTIONS, _THINGS = 11, 5  # each takes the judge some seven passes
_FEW_AUTHORS = 3
_MANY_AUTHORS = 25  # among whom one voice makes no line
_ADVICE = 3


def profile(venue: Venue, run: Run) -> Profile:
    points = talking_points(venue, run)
    entries, things = worth_asking([points], run.bank, _QUESTIONS), points.things[:_THINGS]
    asked = [Question.about(entry.affordance, "context") for entry in entries]
    praise = [Question.about(_praise_of(thing.name), "context") for thing in things]
    state = run_steps(
        {"context": Context(), "questions": [*asked, *praise], "pending": [venue.id]}, run
    )
    if failure := state["failures"].get(venue.id):
        raise ModelError(failure.reason)
    verdicts = state["verdicts"][venue.id]
    needs, praised = verdicts[: len(asked)], verdicts[len(asked) :]
    least = 2 if points.authors >= _MANY_AUTHORS else 1
    good_for = [v for v in needs if v.answer == "yes" and _is_voiced(v, "for", least)]
    not_for = [v for v in needs if v.answer == "no" and _is_voiced(v, "against", least)]
    disputed = [v for v in needs if v.answer == "uncertain" and _is_disputed(v, least)]
    shown = {verdict.question for verdict in (*good_for, *not_for, *disputed)}
    advised = [v for v in needs if v.emergent and v.emergent_evidence][:_ADVICE]
    advice = {str(verdict.emergent): verdict.emergent_evidence for verdict in advised}
    known_for = tuple(filter(None, map(_cited, things, praised)))
    cautions = _cautions(venue, points.authors, has_lines=bool(shown or known_for))
    return Profile(
        venue=VenueSummary.of(venue),
        hours=venue.hours_shown(),
        good_for=_surest_first(good_for),
        not_for=_surest_first(not_for),
        disputed=tuple(disputed),
        labels={question.text: question.label for question in asked if question.text in shown},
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


def _is_disputed(verdict: Verdict, least: int) -> bool:
    """People against people, or against the listing."""
    if _is_voiced(verdict, "for", least) and _is_voiced(verdict, "against", least):
        return True
    is_listed = any(quote.modality == "metadata" for quote in verdict.evidence)
    has_both_sides = len({quote.side for quote in verdict.evidence}) == 2
    return bool(verdict.conflict) and is_listed and has_both_sides


def _surest_first(verdicts: Sequence[Verdict]) -> tuple[Verdict, ...]:
    return tuple(sorted(verdicts, key=lambda verdict: -verdict.confidence))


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
