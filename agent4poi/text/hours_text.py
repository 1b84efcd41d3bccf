"""Reads opening hours as people and OpenStreetMap write them. What is unclear stays unknown."""

import re

from agent4poi.domain.hours import DAY, LATEST_CLOSING, Hours
from agent4poi.text.hours_clock import TIME
from agent4poi.text.hours_osm import is_osm, read_osm, without_comments
from agent4poi.text.hours_remarks import labelled, occasion, parts, seasons, without_remarks
from agent4poi.text.hours_rules import DAY_NAME, TO
from agent4poi.text.hours_week import read_week

# In "9:00-17:00, Sa 10:00-14:00" the first times are the rule, and the rest are exceptions.
_EVERY_DAY_BUT = re.compile(
    rf"^{TIME}(?:-{TIME}|\+)(?=\s*,\s*{DAY_NAME}(?:[-,]{DAY_NAME})* (?:off|\d))"
    rf"(?!.*\b{DAY_NAME}$)"
)
_NEVER = re.compile(
    r"(?:24/7 |(?:permanently|temporarily) )?(?:closed|off)"
    r"(?: permanently| temporarily| for good| until further notice)?[ .]*"
)
_DASH = re.compile("[‐-―−～〜]")
_MAX_TEXT = 1000  # characters
_START = re.compile(r"\b(?:\d\d?(?::\d\d)?\s*[ap]m|noon)\b")
_ACTIVITY = re.compile(
    r"\b(?:show\s*times|(?:show|tour|performance|matinee|service|screening|departure)s?|at)\b"
)
_ANY_TIME = (0, DAY + LATEST_CLOSING)


def parse_hours(text: str) -> Hours | None:
    """The week that the text describes, or None unless every word of it is understood."""
    if len(text) > _MAX_TEXT:
        return None
    text = _DASH.sub("-", " ".join(text.replace("’", "'").split())).rstrip("; ")
    if is_osm(text) and not _EVERY_DAY_BUT.match(text.lower()):
        if hours := read_osm(text):
            return hours
        text = without_comments(text)  # "Su off" says no more here than it does in English
    return _typed(text.lower())


def _typed(text: str) -> Hours | None:
    if _NEVER.fullmatch(text):
        return Hours(days=((),) * 7)
    text = _EVERY_DAY_BUT.sub(r"daily \g<0>", without_remarks(text))
    if texts := seasons(text):
        return _one_of(texts)
    if dated := occasion(text):
        return _now_and_then(*dated)
    week = _one_of(parts(text)) or read_week(text)
    return week or _starts(text) or _one_of(labelled(text), False)


def _one_of(texts: list[str], may_close: bool = True) -> Hours | None:
    """Parts with unknown names may be tours or a ticket desk, so they prove no closing."""
    weeks = [read_week(text) for text in texts]
    if not (weeks and all(weeks)):
        return None
    week = Hours.one_of(list(filter(None, weeks)))
    if may_close:
        return week
    sure = [day or () for day in week.days]
    return Hours.of(sure, [[_ANY_TIME]] * 7) if any(sure) else None


def _now_and_then(day: str, text: str) -> Hours | None:
    """A week cannot say which Sunday is meant, but it can say that no Tuesday is."""
    said = text if re.search(rf"\b{DAY_NAME}", text) else f"{day} {text}"
    week = read_week(said if re.search(r"\d|noon", said) else f"{said} 24 hours")
    if week is None or not said.strip(" .") or None in week.days or week.never_opens:
        return None
    return Hours.one_of([week, Hours(days=((),) * 7)])


def _starts(text: str) -> Hours | None:
    """Times at which something begins, as in "W-Sa 8PM". Nothing is known of other times."""
    text, count = _START.subn(r"\g<0>+", _ACTIVITY.sub(" ", text))
    names_days = re.search(rf"\b(?:{DAY_NAME}|daily|nightly|weekday|weekend)", text)
    week = read_week(text) if count and names_days and not re.search(rf"{TIME}{TO}", text) else None
    return week and Hours.of([day or () for day in week.days], [[_ANY_TIME]] * 7)
