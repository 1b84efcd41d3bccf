"""Clock times, and which half of the day a span such as `5-10` means."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from agent4poi.domain.hours import DAY, LATEST_CLOSING, Interval, interval

TIME = r"(?:noon|midday|midnight|\d{1,2}(?:[:.h]\d\d)?\s*(?:[ap]\.?m\b\.?|h\b)?)"
HOUR, NOON = 60, DAY // 2

Readings = tuple[Interval, ...]
Clock = Literal["24 hours", "daytime", "unknown"]

_PARTS = re.compile(r"(\d{1,2})(?:[:.h](\d\d))?\s*(?:([ap])\.?m\.?|h)?")
_HALF_NAMED = re.compile(r"[ap]\.?m|noon|mid")
_FULL_CLOCK = re.compile(r"(?<![\d:.h])(?:0\d|1[3-9]|2\d)(?![\d:.]*\s*[ap]\.?m)")
_AFTERNOON = re.compile(r"(?<![\d:.])[1-3](?::\d\d)?\s*-\s*(?:[4-9]|1[01])\b")
_MEAL_STARTS = {
    "breakfast": range(11 * HOUR),
    "brunch": range(7 * HOUR, 13 * HOUR),
    "lunch": range(10 * HOUR, 15 * HOUR),
    "dinner": range(15 * HOUR, DAY),
}


class Written(NamedTuple):
    """A span as it was typed, with the meal that it was said to be for."""

    opens: str
    closes: str
    meal: str | None = None


@lru_cache(maxsize=4096)
def read_time(text: str, last_hour: int = 24) -> tuple[int, bool] | None:
    """Minutes after midnight, and whether the text settles which half of the day is meant."""
    text = text.strip().lower()
    if text in ("noon", "midday", "midnight"):
        return (DAY if text == "midnight" else NOON), True
    match = _PARTS.fullmatch(text)
    if not match:
        return None
    hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
    if minute > 59 or hour > (12 if half else last_hour):
        return None
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return hour * HOUR + minute, bool(half) or hour > 12 or text.startswith("0")


def read_interval(opens: str, closes: str) -> Interval | None:
    """The shortest reading, for a span that has no context and must be settled."""
    return min(_possible(opens.lower(), closes.lower()), key=_length, default=None)


def clock_of(text: str) -> Clock:
    """What the rest of a text says of its bare hours. Nobody means "1-5" of the night."""
    if _FULL_CLOCK.search(text):
        return "24 hours"
    return "daytime" if _AFTERNOON.search(text) and not _HALF_NAMED.search(text) else "unknown"


@lru_cache(maxsize=4096)
def readings(day: tuple[Written, ...], clock: Clock) -> tuple[Readings, ...]:
    """For each of one day's spans, every way that a person might take it."""
    likely = [_for_meal(_likely(span.opens, span.closes), span.meal) for span in day]
    pairs = zip(day, _in_order(likely), strict=True)
    return tuple(_by_custom(span, found, clock) for span, found in pairs)


def _possible(opens: str, closes: str) -> Readings:
    """The reading on a 24-hour clock comes first."""
    first, second = read_time(opens), read_time(closes, last_hour=30)  # 26:00 is 02:00
    if first is None or second is None:
        return ()
    (start, start_is_clear), (end, end_is_clear) = first, second
    if _HALF_NAMED.search(opens + closes):  # beside a PM, a leading zero is only padding
        start_is_clear = bool(_HALF_NAMED.search(opens)) or not HOUR <= start < 13 * HOUR
        end_is_clear = bool(_HALF_NAMED.search(closes)) or not HOUR <= end < 13 * HOUR
        if start > NOON and end == NOON and "p" in closes:  # 12PM is often typed for midnight
            end_is_clear = False
    elif end_is_clear:
        # 09:00-05:00 is more often an office's day than twenty hours.
        end_is_clear = not (3 * HOUR <= end < start <= NOON and start - end <= 5 * HOUR)
        start_is_clear = True
    elif start_is_clear and end > start and len(closes) >= len(opens):
        end_is_clear = True  # 08:00-11:00
    starts = [start] if start_is_clear else [start, (start + NOON) % DAY]
    ends = [end] if end_is_clear else [end, (end + NOON) % DAY]
    spans = (interval(a % DAY, b) for a in starts for b in ends)
    return tuple(span for span in spans if _length(span) <= DAY)


def _likely(opens: str, closes: str) -> Readings:
    def is_usual(span: Interval) -> bool:
        start, end = span
        if start < 5 * HOUR:
            return end <= LATEST_CLOSING
        return end <= DAY + (3 * HOUR if start < 15 * HOUR else LATEST_CLOSING)

    possible = _possible(opens, closes)
    if len(possible) == 2 and closes.startswith("0"):
        return possible
    return tuple(filter(is_usual, possible)) or tuple(sorted(possible, key=_length)[:1])


def _for_meal(found: Readings, meal: str | None) -> Readings:
    if meal is None:
        return found
    found = _prefer(found, lambda start, _: start in _MEAL_STARTS[meal])
    return _prefer(found, lambda start, end: end - start < NOON)


def _in_order(day: Sequence[Readings]) -> Sequence[Readings]:
    """People list a day's spans from first to last, which settles `11-2, 5-10`."""
    kept = list(day)
    for n in range(1, len(kept)):
        kept[n] = tuple(b for b in kept[n] if any(a[1] <= b[0] for a in kept[n - 1]))
    for n in reversed(range(len(kept) - 1)):
        kept[n] = tuple(a for a in kept[n] if any(a[1] <= b[0] for b in kept[n + 1]))
    return kept if all(kept) else day


def _by_custom(span: Written, found: Readings, clock: Clock) -> Readings:
    if _HALF_NAMED.search(span.opens):
        return found
    if _HALF_NAMED.search(span.closes):
        return _prefer(found, _is_an_evening)
    if clock == "daytime":
        return _prefer(found, lambda start, end: 8 * HOUR <= start < 16 * HOUR <= end <= DAY)
    if clock == "24 hours" and len(found) > 1:
        start, end = literal = _possible(span.opens, span.closes)[0]
        # Even there, "6-10" and "8-11" may be an evening's shorthand.
        earliest = 7 * HOUR if end >= NOON else 8 * HOUR if len(span.closes) > 4 else DAY
        if literal in found and earliest <= start < end <= DAY:
            return (literal,)
    if len(span.opens) == len(span.closes) == len("10:00"):  # it may be a 24-hour clock after all
        return _prefer(found, lambda start, _: start < 21 * HOUR)
    return found


def _is_an_evening(start: int, end: int) -> bool:
    """`6-10PM` is. `9-10PM` and `11-2AM` may well begin in the morning."""
    if start < 19 * HOUR:
        return start >= NOON and (start < 18 * HOUR or end - start >= 2 * HOUR)
    return end < DAY and end - start >= 3 * HOUR


def _prefer(found: Readings, test: Callable[[int, int], bool]) -> Readings:
    return tuple(span for span in found if test(*span)) or found


def _length(span: Interval) -> int:
    return span[1] - span[0]
