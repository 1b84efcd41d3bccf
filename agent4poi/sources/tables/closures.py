"""Whether a row says that its venue is closed: for good, for now, or on some weekdays."""

import re
from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from typing import Literal

from agent4poi.domain.hours import Hours
from agent4poi.errors import InputError
from agent4poi.sources.tables.cells import read_time
from agent4poi.text.hours_text import parse_hours
from agent4poi.text.words import name_key

Closure = Literal["for good", "for now"]

FLAGS = {"true": "yes", "yes": "yes", "y": "yes", "false": "no", "no": "no", "n": "no"}
_ANSWERS = FLAGS | {
    "1": "yes",
    "0": "no",
    "1.0": "yes",
    "0.0": "no",
    "t": "yes",
    "f": "no",
    "x": "yes",
}


def _keys(headings: str) -> list[str]:
    return [name_key(heading) for heading in headings.split()]


# By heading: the answer that closes a venue, and for how long.
_CLOSING_ANSWERS: dict[str, tuple[str, Closure]] = {
    **dict.fromkeys(
        _keys(
            "closed is_closed permanently_closed is_permanently_closed closed_permanently "
            "closed_for_good closed_down is_long_closed out_of_business defunct"
        ),
        ("yes", "for good"),
    ),
    **dict.fromkeys(_keys("is_open in_business still_open is_operational"), ("no", "for good")),
    **dict.fromkeys(
        _keys("temporarily_closed is_temporarily_closed closed_temporarily temp_closed"),
        ("yes", "for now"),
    ),
}
_STATUSES = _keys("status business_status operating_status operational_status venue_status")
_DATES = _keys(
    "closed date_closed closed_date closing_date closure_date closed_on closed_at closed_since "
    "end_date year_closed permanently_closed"
)
_WEEKDAYS = _keys("closed closed_on closed_days days_closed closing_day day_off rest_day")
_SAID: dict[Closure, re.Pattern[str]] = {
    "for good": re.compile(
        r"(perm(anently)? closed|closed (permanently|for good|down|forever)|(gone )?out of business"
        r"|shut down|ceased trading|defunct|no longer (open|in business|operating))\b"
    ),
    "for now": re.compile(
        r"(temp(orarily)? closed|closed (temporarily|until further notice|for (the )?"
        r"(renovation|refurbishment|season)s?))\b"
    ),
}
_STATUS_CLOSED = re.compile(r"(closed|inactive)( (in |since |on )?\d.*)?")
_ONLY_DAYS = re.compile(
    r"(?i)(?:\W|\b(?:and|to|week(?:end|day)s?"
    r"|(?:mo|tu|we|th|fr|sa|su)(?:[a-z]{0,4}days?|[a-z]{0,3}))\b)+"
)
_LONGEST = 80  # characters; a longer cell is prose
_IN_NAME = re.compile(r"(?i)(\s[-–—]\s*|[(\[])((permanently|temporarily|now) )?closed[)\]]?$")


def closure_in(cells: Mapping[str, str], name: str, hours: str) -> Closure | None:
    """`cells` are a row's other cells, by their heading."""
    found = {_closure(heading, cell) for heading, cell in cells.items() if len(cell) < _LONGEST}
    found.add(_closure("", hours) if len(hours) < _LONGEST else None)
    if marked := _IN_NAME.search(name):
        found.add("for now" if "temp" in marked[0].lower() else "for good")
    return "for good" if "for good" in found else "for now" if "for now" in found else None


def can_close(heading: str) -> bool:
    key = name_key(heading)
    return key in _CLOSING_ANSWERS or key in _STATUSES or key in _DATES


def has_passed(cell: str) -> bool:
    """Whether it is a day, a month or a year that is over."""
    today = date.today().isoformat()
    if re.fullmatch(r"[12]\d{3}(-\d\d)?", cell):
        return cell < today[: len(cell)]
    days = []
    for order in ("day-first", "month-first"):
        try:
            days.append((read_time(cell, order, None) or "9")[:10])
        except InputError:
            continue
    if not days and (year := re.fullmatch(r"(?:[A-Za-z]+\.? |\d\d?/)([12]\d{3})", cell)):
        return year[1] < today[:4]
    return bool(days) and max(days) <= today


def names_closed_days(heading: str, cell: str) -> bool:
    """Whether the cell should, being neither an answer nor a date."""
    is_other = cell.lower() in (*_ANSWERS, "never", "none", "open") or _closure(heading, cell)
    return name_key(heading) in _WEEKDAYS and not is_other


def without_days(week: Hours | None, cell: str) -> Hours | None:
    """Closed on the weekdays that the cell names. None if it names anything else."""
    days = re.sub(r"(?i)^(closed )?(on |every )?", "", cell)
    if len(days) >= _LONGEST or not _ONLY_DAYS.fullmatch(days):
        return None
    named = parse_hours(f"{re.sub(r' *[/;] *', ', ', days)} 9am-5pm")
    if named is None or named.perhaps or all(named.days) or None in named.days:
        return None
    week = week or Hours(days=(None,) * 7)
    sure, perhaps = (
        tuple(() if shut else spans for shut, spans in zip(named.days, some, strict=False))
        for some in (week.days, week.perhaps)
    )
    return Hours(days=sure, perhaps=perhaps if any(perhaps) else ())


@lru_cache(maxsize=20_000)
def _closure(heading: str, cell: str) -> Closure | None:
    key, said = name_key(heading.rpartition(".")[2]), re.sub(r"[\W_]+", " ", cell.lower()).strip()
    if key in _CLOSING_ANSWERS and _ANSWERS.get(cell.lower()) == _CLOSING_ANSWERS[key][0]:
        return _CLOSING_ANSWERS[key][1]
    is_about_it = key in _STATUSES or key in _CLOSING_ANSWERS
    for closure, pattern in _SAID.items():
        if pattern.match(said) if is_about_it or not key else pattern.fullmatch(said):
            return closure
    if (is_about_it and _STATUS_CLOSED.fullmatch(said)) or (key in _DATES and has_passed(cell)):
        return "for good"
    return None
