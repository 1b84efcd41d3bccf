"""Weekly opening hours. Times are minutes after local midnight; days count from Monday = 0."""

from pydantic import Field

from agent4poi.domain.base import Value

DAY = 24 * 60
DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# A day whose hours are unknown is assumed not to run on past this time of the next morning.
_LATEST_CLOSING = 6 * 60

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


class Hours(Value):
    """Each day's intervals: none when it is closed, and None when its hours are unknown."""

    days: tuple[tuple[Interval, ...] | None, ...] = Field(min_length=7, max_length=7)

    def is_open(self, window: Window) -> bool | None:
        """None where the answer depends on a day whose hours are unknown."""
        days = range(7) if window.day is None else [window.day]
        if any(self._meets(day, window, unknown_is_open=False) for day in days):
            return True
        if any(self._meets(day, window, unknown_is_open=True) for day in days):
            return None
        return False

    def describe(self, day: int | None = None) -> str:
        """One day's hours, or the week's with equal days run together."""
        if day is not None:
            return f"{DAY_NAMES[day][:3]} {self._text(day)}"
        starts = [d for d in range(7) if d == 0 or self.days[d] != self.days[d - 1]]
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

    def _text(self, day: int) -> str:
        intervals = self.days[day]
        if intervals is None:
            return "unknown"
        parts = ("24 hours" if b - a >= DAY else f"{clock(a)}-{clock(b)}" for a, b in intervals)
        return ", ".join(parts) or "closed"

    def _meets(self, day: int, window: Window, *, unknown_is_open: bool) -> bool:
        guess = ((0, DAY + _LATEST_CLOSING),) if unknown_is_open else ()
        opened = []
        for offset in (-1, 0, 1):
            known = self.days[(day + offset) % 7]
            intervals = known if known is not None else guess
            opened += [(start + offset * DAY, end + offset * DAY) for start, end in intervals]
        if not window.throughout:
            return any(start < window.end and end > window.start for start, end in opened)
        reached = window.start
        for start, end in sorted(opened):
            if start <= reached:
                reached = max(reached, end)
        return reached >= window.end
