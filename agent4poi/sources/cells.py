"""Reads numbers and dates as they are typed into tables, and never guesses between readings."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from dateutil import parser

from agent4poi.errors import InputError

DateOrder = Literal["day-first", "month-first"]

_NUMERIC_DATE = re.compile(r"\b(\d{1,2})[./-](\d{1,2})[./-](?:\d{4}|\d\d)\b")
_NO_VALUE = frozenset(["na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "–", "—", "?"])
_DEFAULTS = (datetime(2001, 1, 1, 0), datetime(2002, 2, 2, 1))


def is_missing(cell: str | None) -> bool:
    return cell is None or cell.lower() in _NO_VALUE


def read_number(cell: str | None, column: str) -> float | None:
    """A decimal point or a decimal comma. No column of ours holds thousands."""
    if cell is None or is_missing(cell):
        return None
    text = cell.replace("−", "-").replace(",", ".").removesuffix("°")
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d\d?)?", text):
        raise InputError(f"{column} is {cell!r}, which is not a number.")
    return float(text)


def date_order(cells: Iterable[str]) -> DateOrder | None:
    """How a column writes dates like 01/02/2024, if any of them gives it away."""
    for cell in cells:
        if match := _NUMERIC_DATE.search(cell):
            if int(match[1]) > 12:
                return "day-first"
            if int(match[2]) > 12:
                return "month-first"
    return None


def read_time(cell: str | None, order: DateOrder | None, zone: str | None) -> str | None:
    """ISO 8601 in the venue's local time, or a date alone where the cell has no hour."""
    if cell is None or is_missing(cell):
        return None
    numeric = _NUMERIC_DATE.search(cell)
    if numeric and order is None and int(numeric[1]) != int(numeric[2]):
        raise InputError(
            f"{cell!r} could be day-first or month-first. Say which with --date-order."
        )
    day_first = bool(numeric) and order == "day-first"
    try:
        # Whatever the cell leaves out comes from the default, and so differs between the two.
        time, again = (parser.parse(cell, default=d, dayfirst=day_first) for d in _DEFAULTS)
    except (ValueError, OverflowError):
        raise InputError(f"{cell!r} is not a date. Write it like 2026-03-06T19:30.") from None
    if time.date() != again.date():
        raise InputError(f"{cell!r} is not a whole date. Write it like 2026-03-06.")
    if numeric and time.day != int(numeric[1 if day_first else 2]):
        raise InputError(f"{cell!r} is not {order}, as the other dates are.")
    if time.hour != again.hour:
        return time.date().isoformat()
    local = time.astimezone(ZoneInfo(zone)) if time.tzinfo and zone else time
    return local.replace(tzinfo=None).isoformat(timespec="seconds")
