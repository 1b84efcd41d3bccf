"""Puts typed rules together into a week, deciding which rule is an exception to which."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from agent4poi.domain.hours import DAY, LATEST_CLOSING, Hours, interval
from agent4poi.text.hours_clock import Clock, clock_of, readings
from agent4poi.text.hours_rules import WEEK, Rule, Span, Times, rules_of


class _Claim(NamedTuple):
    """A rule whose days and times are settled. Without spans, the place is closed."""

    days: frozenset[int]
    spans: tuple[Span, ...]
    meal: str | None


def read_week(text: str) -> Hours | None:
    clock, claims = clock_of(text), []
    for days, times in _with_days(rules_of(text) or ()):
        if (spans := _spans(times, clock)) is None:
            return None
        claims.append(_Claim(days, spans, times.meal))
    if not any(span.sure for claim in claims for span in claim.spans):
        closed = {day for claim in claims if not claim.spans for day in claim.days}
        return Hours(days=tuple(() if d in closed else None for d in range(7))) if closed else None
    if any(claim.days == WEEK and not claim.spans for claim in claims):
        return None
    week = []
    for day in range(7):
        if (spans := _day([claim for claim in claims if day in claim.days])) is None:
            return None
        week.append(spans)
    sure, perhaps = (
        [[(span.start or 0, span.end) for span in day if span.sure is kind] for day in week]
        for kind in (True, False)
    )
    return Hours.of(sure, perhaps)


def _with_days(rules: Sequence[Rule]) -> list[tuple[frozenset[int], Times]]:
    """Times with no day of their own go on from the times before them, or hold for the week."""
    dated: list[tuple[frozenset[int], Times]] = []
    for days, times in rules:
        opening = [n for n, (_, earlier) in enumerate(dated) if not earlier.is_closed]
        if days or not opening:
            dated.append((days or WEEK, times))
            continue
        days, earlier = dated[opening[-1]]
        if times.meal == earlier.meal:
            dated[opening[-1]] = (days, earlier.then(times))
        else:  # "Lunch Mon-Fri 12-2PM; dinner 6-10PM" does not say that Saturday has no dinner
            dated += [(days, times), (WEEK - days, times._replace(doubtful=True))]
    return dated


def _spans(times: Times, clock: Clock) -> tuple[Span, ...] | None:
    """Of a span with several readings, only what they share is sure."""
    spans = []
    for found in readings(times.written, clock):
        if not found:
            return None
        starts, ends = zip(*found, strict=True)
        if max(starts) >= min(ends):
            return None
        spans.append(Span(max(starts), min(ends)))
        if len(found) > 1:
            spans.append(Span(min(starts), max(ends), False))
    is_one_list = not any(span.meal for span in times.written)
    if is_one_list and any(_overlap([a], [b]) for a, b in combinations(spans, 2)):
        return None  # one of them belongs to other days
    if times.runs_late:
        spans.append(Span(max(span.end for span in spans), DAY + LATEST_CLOSING, False))
    every = (*spans, *times.settled)
    return _doubted(every) if times.doubtful else every


def _day(claims: Sequence[_Claim]) -> tuple[Span, ...] | None:
    standing: list[_Claim] = []
    for claim in claims:
        if any(span.start is None for span in claim.spans):
            spans = [span for earlier in standing for span in earlier.spans]
            if len(claim.spans) > 1 or len(spans) != 1:
                return None
            longer = Span(*interval(spans[0].start or 0, claim.spans[0].end))
            standing = [claim._replace(spans=(longer,))]
            continue
        outcomes = [_meet(earlier, claim) for earlier in standing]
        standing = [earlier for earlier, _ in outcomes if earlier]
        left = [later for _, later in outcomes if later != claim]
        if all(left):
            standing.append((left and left[0]) or claim)
    return tuple(span for claim in standing for span in claim.spans)


def _meet(earlier: _Claim, later: _Claim) -> tuple[_Claim | None, _Claim | None]:
    """What is left of two rules for the same day."""
    is_exception = later.days < earlier.days
    if earlier.spans and later.spans:
        if earlier.meal != later.meal or earlier.spans == later.spans:
            return earlier, later
        if not _overlap(earlier.spans, later.spans) and any(s.sure for s in later.spans):
            # "Daily 11AM-2PM, Fri 6-11PM" may add to Friday, or give all of it.
            return _in_doubt(earlier) if is_exception else earlier, later
    elif not later.spans and (later.meal or earlier.meal or len(later.days) <= len(earlier.days)):
        return None, later
    if is_exception:
        return None, later
    if earlier.days < later.days or (not earlier.spans and len(earlier.days) < len(later.days)):
        return earlier, None
    # They contradict each other, so only what both say is sure.
    shared = (
        Span(max(a.start or 0, b.start or 0), min(a.end, b.end))
        for a in earlier.spans
        for b in later.spans
        if _overlap([a], [b])
    )
    return _in_doubt(earlier), later._replace(spans=(*shared, *_doubted(later.spans)))


def _overlap(some: Sequence[Span], others: Sequence[Span]) -> bool:
    pairs = ((a, b) for a in some for b in others if a.sure and b.sure)
    return any((a.start or 0) < b.end and (b.start or 0) < a.end for a, b in pairs)


def _in_doubt(claim: _Claim) -> _Claim:
    return claim._replace(spans=_doubted(claim.spans))


def _doubted(spans: Sequence[Span]) -> tuple[Span, ...]:
    return tuple(span._replace(sure=False) for span in spans)
