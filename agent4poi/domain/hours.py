"""Weekly opening hours. Times are minutes after local midnight; days count from Monday = 0."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_, or_
from typing import Self

from pydantic import Field

from agent4poi.domain.base import Value

DAY = 24 * 60
DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# A day whose hours are unknown is assumed not to run on past this time of the next morning.
LATEST_CLOSING = 6 * 60

Interval = tuple[int, int]


def clock(minute: int) -> str:
    return f"{minute % DAY // 60:02}:{minute % 60:02}"


def interval(start: int, end: int) -> Interval:
    """An end at or before the start lies in the next day, so equal times mean 24 hours."""
    start %= DAY
    return start, end if end > start else end + DAY


class Window(Value):
    """A stretch of one day. It may run past midnight. Without a day, any day will do."""

    day: int | None = Field(default=None, ge=0, le=6)
    start: int = Field(default=0, ge=0, lt=2 * DAY)
    end: int = Field(default=DAY, gt=0, le=2 * DAY)
    throughout: bool = False
    """Whether a venue must be open for all of it, or just at some point in it."""

    @property
    def bits(self) -> int:
        days = range(7) if self.day is None else [self.day]
        return week_bits((day, (self.start, self.end)) for day in days)


def week_bits(spans: Iterable[tuple[int, Interval]]) -> int:
    """A bit for each minute of these days' intervals. Sunday night wraps into Monday."""
    bits = 0
    for day, (start, end) in spans:
        bits |= ((1 << (end - start)) - 1) << (day * DAY + start)
    return (bits | bits >> 7 * DAY) & ((1 << 7 * DAY) - 1)


class Hours(Value):
    """Each day's intervals: none when it is closed, and None when its hours are unknown."""

    days: tuple[tuple[Interval, ...] | None, ...] = Field(min_length=7, max_length=7)
    perhaps: tuple[tuple[Interval, ...], ...] = Field(default=(), exclude_if=lambda days: not days)
    """For each day, if any: further times when it may be open, such as in summer or until late."""

    @classmethod
    def of(cls, sure: Sequence[Iterable[Interval]], perhaps: Sequence[Iterable[Interval]]) -> Self:
        days = tuple(tuple(sorted(set(day))) for day in sure)
        pairs = zip(perhaps, days, strict=True)
        more = tuple(_runs(_minutes(a) & ~_minutes(b)) if a else () for a, b in pairs)
        return cls(days=days, perhaps=more if any(more) else ())

    @classmethod
    def one_of(cls, weeks: Sequence["Hours"]) -> Self:
        """Where it is not known which week applies: open when all are, closed when all are."""
        sure = [_runs(reduce(and_, (_minutes(w.days[d] or ()) for w in weeks))) for d in range(7)]
        return cls.of(sure, [[span for w in weeks for span in w._at_most(d)] for d in range(7)])

    def is_open(self, window: Window) -> bool | None:
        """None where the answer depends on hours that are unknown."""
        days = range(7) if window.day is None else [window.day]
        if any(self._meets(day, window, unknown_is_open=False) for day in days):
            return True
        if any(self._meets(day, window, unknown_is_open=True) for day in days):
            return None
        return False

    @property
    def perhaps_open(self) -> int:
        """A bit for each minute of the week at which it is not known to be closed."""
        return week_bits((day, span) for day in range(7) for span in self._at_most(day))

    @property
    def never_opens(self) -> bool:
        return self.days == ((),) * 7 and not self.perhaps

    @property
    def is_vague(self) -> bool:
        """Never sure to be open, or never sure to be closed: its source's words say more."""
        at_most = (_runs(_minutes(self._at_most(day))) for day in range(7))
        return bool(self.perhaps) and (
            not any(self.days) or all(day == ((0, DAY + LATEST_CLOSING),) for day in at_most)
        )

    def describe(self, day: int | None = None) -> str:
        """One day's hours, or the week's with equal days run together."""
        if day is not None:
            return f"{DAY_NAMES[day][:3]} {self._text(day)}"
        starts = [d for d in range(7) if d == 0 or self._text(d) != self._text(d - 1)]
        if len(starts) == 1:
            return f"daily {self._text(0)}"
        runs = []
        for first, after in zip(starts, [*starts[1:], 7], strict=True):
            last = f"-{DAY_NAMES[after - 1][:3]}" if after - first > 1 else ""
            runs.append(f"{DAY_NAMES[first][:3]}{last} {self._text(first)}")
        return "; ".join(runs)

    def serving_day(self, day: int, minute: int) -> int:
        """The day whose hours apply: 01:00 on Saturday may still belong to Friday."""
        before = (day - 1) % 7
        return before if any(end > DAY + minute for _, end in self.days[before] or ()) else day

    def _at_most(self, day: int) -> tuple[Interval, ...]:
        known = self.days[day]
        if known is None:
            return ((0, DAY + LATEST_CLOSING),)
        return known + self.perhaps[day] if self.perhaps else known

    def _text(self, day: int) -> str:
        intervals = self.days[day]
        if intervals is None:
            return "unknown"
        if not (self.perhaps and self.perhaps[day]):
            return _spans(intervals) or "closed"
        at_most = f"perhaps {_spans(_runs(_minutes(self._at_most(day))))}"
        return f"{_spans(intervals)} ({at_most})" if intervals else at_most

    def _meets(self, day: int, window: Window, *, unknown_is_open: bool) -> bool:
        opened = []
        for offset in (-1, 0, 1):
            near = (day + offset) % 7
            intervals = self._at_most(near) if unknown_is_open else self.days[near] or ()
            opened += [(start + offset * DAY, end + offset * DAY) for start, end in intervals]
        if not window.throughout:
            return any(start < window.end and end > window.start for start, end in opened)
        reached = window.start
        for start, end in sorted(opened):
            if start <= reached:
                reached = max(reached, end)
        return reached >= window.end


def _spans(intervals: Iterable[Interval]) -> str:
    return ", ".join("24 hours" if b - a >= DAY else f"{clock(a)}-{clock(b)}" for a, b in intervals)


def _minutes(intervals: Iterable[Interval]) -> int:
    """A bit for each minute."""
    return reduce(or_, ((1 << end) - (1 << start) for start, end in intervals), 0)


def _runs(minutes: int) -> tuple[Interval, ...]:
    return tuple(run.span() for run in re.finditer("1+", f"{minutes:b}"[::-1]))
