"""Plans an outing: stops that are open for their whole stay, a short walk apart, none twice."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from itertools import count, islice, pairwise

import numpy as np

from agent4poi.domain.answer import Recommendation
from agent4poi.domain.conversation import Conversation
from agent4poi.domain.hours import DAY, Window, clock
from agent4poi.domain.moment import now_in
from agent4poi.domain.outings import Plan, Stop, Unfilled
from agent4poi.domain.query import Query
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.venue import Venue
from agent4poi.errors import InputError
from agent4poi.features.shortlists import Shortlist
from agent4poi.features.stops import label_of, stops_of
from agent4poi.features.timetable import Timetable, note_on_start, timetable
from agent4poi.graph.running import run_part
from agent4poi.nodes.phases.understanding import UNREAD
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking.itinerary import (
    DETOUR,
    USUAL_WALK,
    Itinerary,
    Planner,
    Visit,
    is_open,
    walk_minutes,
)
from agent4poi.text.language import NOT_ENGLISH
from agent4poi.text.words import join

USUAL_MAX_WALK, LONGEST_WALK = 2.0, 20.0  # km
_QUESTIONS = 3  # for each stop, unless it states more: every one is put to several venues
_SHORTLIST = 15  # as `top`, which retrieval doubles
_ALTERNATIVES = 2
_ROUNDS = 2  # of judging, after which guesses are followed only to fill a stop
_EARLY, _LATE = 15, 60  # minutes by which an arrival may differ from what was expected


def check_walk(max_walk: float | None) -> float:
    if max_walk is None:
        return USUAL_MAX_WALK
    if not (isinstance(max_walk, int | float) and 0 < max_walk <= LONGEST_WALK):
        raise InputError(f"`max_walk` is in kilometres, above 0 and at most {LONGEST_WALK:g}.")
    return max_walk


def plan(query: Query, max_walk: float, run: Run) -> Plan:
    run = run.with_settings(questions=min(_QUESTIONS, run.settings.questions))
    read = run_part({"query": query}, run, before="generate_questions")
    context = read["context"]
    reading = context.reading or RequestReading()
    if reading.language == UNREAD:
        raise InputError(NOT_ENGLISH)
    stops = stops_of(reading, run.bank, max_walk)
    now = now_in(context.timezone)
    table = timetable(stops, context.when, now, run.bank)
    planner = Planner(table.slots, table.date.weekday(), max_walk)
    shortlists = _shortlists(stops, table, read, max_walk, run)
    start, visits = _settled(planner, shortlists, table.starts)
    labels, days = [label_of(stop, run.bank) for stop in stops], start // DAY
    filled = [_stop(at, visits, start, planner, shortlists, labels) for at in range(len(visits))]
    unfilled = [
        Unfilled(
            label=label,
            number=number + 1,
            reason=_why_unfilled(number, shortlists[number], visits, start, table, max_walk),
        )
        for number, label in enumerate(labels)
        if all(visit.number != number for visit in visits)
    ]
    warnings = [
        *(f"Stop {gap.number} ({gap.label}) could not be filled. {gap.reason}" for gap in unfilled),
        *context.warnings,
        *(warning for shortlist in shortlists for warning in shortlist.warnings),
        *table.notes,
        *(note_on_start(table, visits[0].arrive) if visits else ()),
        *_shares(reading, stops, labels),
        *_doubts(filled, visits, table),
        *_failures(shortlists),
        *run.services.warnings,
    ]
    return Plan(
        stops=tuple(filled),
        unfilled=tuple(unfilled),
        date=table.date + timedelta(days),
        timezone=context.timezone,
        reading=reading,
        warnings=tuple(dict.fromkeys(warnings)),
        usage=run.meter.usage(),
    )


def _shortlists(
    stops: Sequence[RequestReading], table: Timetable, read: State, max_walk: float, run: Run
) -> list[Shortlist]:
    shortlists: list[Shortlist] = []
    for stop, arrival in zip(stops, table.expected(), strict=True):
        # The small hours belong to the evening before, whose hours and needs then apply.
        days, minute = divmod(arrival, DAY)
        query = Query(
            reading=stop,
            when=datetime.combine(table.date, time()) + timedelta(days, minutes=minute),
            user=read["query"].user,
            exclude=read["query"].exclude,
            max_price=read["query"].max_price if stop.budget and stop.budget.max_band else None,
            top=min(_SHORTLIST, run.settings.shortlist),
            conversation=Conversation(worded=read["context"].worded[:60]),
        )
        day = (table.date.weekday() + days) % 7
        during = Window(day=day, start=max(0, minute - _EARLY), end=minute + _LATE)
        earlier = next((some.hopeful for some in reversed(shortlists) if some.hopeful), [])
        shortlists.append(Shortlist(query, run))
        shortlists[-1].fill(during, _within_reach(earlier, max_walk, run))
    return shortlists


def _within_reach(venues: Sequence[Venue], max_walk: float, run: Run) -> list[str] | None:
    """Of any of these. None where that says nothing."""
    table, positions = run.view.table, [venue.position for venue in venues if venue.position]
    if not positions:
        return None
    rows = np.arange(len(table.ids))
    km = np.min([table.km_from(position, rows) for position in positions], axis=0)
    return [table.ids[row] for row in np.flatnonzero(~(DETOUR * km > max_walk)).tolist()]


def _settled(
    planner: Planner, shortlists: Sequence[Shortlist], starts: Sequence[int]
) -> tuple[int, Itinerary]:
    """Judges the best plan by guesses, with its alternatives, until one stands that is judged."""
    for rounds in count():
        options = [shortlist.options() for shortlist in shortlists]
        start, visits = planner.best(options, starts)
        if rounds >= _ROUNDS:
            known = planner.best([some.options(judged_only=True) for some in shortlists], starts)
            if len(known[1]) >= len(visits):
                return known
        is_judged = True
        for at, visit in enumerate(visits):
            others = planner.alternatives(visits, start, at, options[visit.number])
            wanted = [visit.venue.id, *(o.venue.id for o in islice(others, _ALTERNATIVES))]
            shortlist = shortlists[visit.number]
            if unjudged := [venue_id for venue_id in wanted if venue_id not in shortlist.passed]:
                shortlist.judge(unjudged)
                is_judged = False
        if is_judged:
            break
    return start, visits


def _stop(
    at: int,
    visits: Itinerary,
    start: int,
    planner: Planner,
    shortlists: Sequence[Shortlist],
    labels: Sequence[str],
) -> Stop:
    visit, shortlist = visits[at], shortlists[visits[at].number]
    others = planner.alternatives(visits, start, at, shortlist.options(judged_only=True))
    return Stop(
        label=labels[visit.number],
        arrive=clock(visit.arrive),
        leave=clock(visit.leave),
        days_later=visit.arrive // DAY - start // DAY,
        stay_minutes=visit.leave - visit.arrive,
        walk_km=visit.walk_km,
        walk_minutes=None if visit.walk_km is None else walk_minutes(visit.walk_km),
        choice=shortlist.passed[visit.venue.id],
        alternatives=tuple(shortlist.passed[o.venue.id] for o in islice(others, _ALTERNATIVES)),
        questions=shortlist.questions,
    )


def _why_unfilled(
    number: int,
    shortlist: Shortlist,
    visits: Itinerary,
    start: int,
    table: Timetable,
    max_walk: float,
) -> str:
    likely = {venue.id for venue in shortlist.hopeful} | shortlist.passed.keys()
    if not (left := [o.venue for o in shortlist.options() if o.venue.id in likely]):
        return _why_none_suits(shortlist)
    slot, before = table.slots[number], [visit for visit in visits if visit.number < number]
    arrive = max(slot.earliest, before[-1].leave + USUAL_WALK if before else start)
    if slot.latest is not None and before and before[-1].leave >= slot.latest:
        return f"The stop before it lasts until {clock(before[-1].leave)}."
    arrive = arrive if slot.latest is None else min(arrive, slot.latest)
    weekday, taken = table.date.weekday(), {visit.venue.id for visit in visits}
    if not (left := [v for v in left if is_open(v, weekday, arrive, slot.shortest) is not False]):
        return f"No such place is open from {clock(arrive)} to {clock(arrive + slot.shortest)}."
    if taken.issuperset(venue.id for venue in left):
        return "Every such place that is open then is in the plan already."
    return f"No such place that is open then fits in, with walks of at most {max_walk:g} km."


def _why_none_suits(shortlist: Shortlist) -> str:
    if shortlist.missed:
        nearest = max(shortlist.missed, key=lambda miss: miss.score)
        failed = join(_labels(nearest.lacks or nearest.unsure, shortlist))
        return f"No place meets every need. The nearest, {nearest.venue.name}, fails: {failed}."
    if shortlist.dangers and shortlist.hopeful:
        return "The places that might suit are left out because of the allergy."
    return "No such place is known within the limits of this request."


def _labels(texts: Sequence[str], asked: Shortlist | Stop) -> list[str]:
    return [question.label for question in asked.questions if question.text in texts]


def _shares(
    whole: RequestReading, stops: Sequence[RequestReading], labels: Sequence[str]
) -> Iterator[str]:
    shares = [
        f"{stop.budget.currency}{stop.budget.high:,g} for {label}"
        for stop, label in zip(stops, labels, strict=True)
        if stop.budget and stop.budget.per == "total" and stop.budget.high is not None
    ]
    if len(shares) > 1 and whole.budget:
        yield f"The total is divided by the length of the stays: {join(shares)}."


def _doubts(stops: Sequence[Stop], visits: Sequence[Visit], table: Timetable) -> Iterator[str]:
    for stop in stops:
        choice: Recommendation = stop.choice
        if choice.unsure:
            yield f"Not confirmed at {choice.venue.name}: {join(_labels(choice.unsure, stop))}."
    day = table.date.weekday()
    if unknown := [v for v in visits if not is_open(v.venue, day, v.arrive, v.leave - v.arrive)]:
        yield f"The hours of {join([v.venue.name for v in unknown])} are not known for then."
    walks = [visit.walk_km for _, visit in pairwise(visits)]
    if None in walks:
        yield f"Without positions, a walk is unknown. {USUAL_WALK} minutes are allowed for it."
    if any(km is not None for km in walks):
        yield "Walks are estimated from the straight line, plus a quarter."


def _failures(shortlists: Sequence[Shortlist]) -> Iterator[str]:
    if failures := [failure for some in shortlists for failure in some.failures]:
        yield f"{len(failures)} venues could not be judged and are left out. {failures[0].reason}"
