"""Reads the time of a visit, its length, and needs about opening hours."""

import re
from datetime import date, datetime, timedelta
from typing import NamedTuple

from dateutil import parser

from agent4poi.domain.affordance import Affordance, open_during
from agent4poi.domain.hours import DAY, DAY_NAMES, Window, clock
from agent4poi.text.hours_clock import HOUR, NOON, TIME, read_time
from agent4poi.text.moments import DAY_WORD, LOOSE_TIME, parse_when, spoken_time, weekday
from agent4poi.text.numbers import with_digits

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NTH = r"\d\d?(?:st|nd|rd|th)"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d|\b{_MONTH} (?:the )?(?:{_NTH}|\d\d?\b(?![:.]\d))"
    rf"|\b(?:{_NTH}|\d\d?) (?:of )?{_MONTH}|\b{_NTH}"
)
_SPELLINGS = {
    r"\b(?:tmrw?|tmw|tomoz|tmoro|2moro)\b": "tomorrow",
    r"\b(?:tonite|2nite|2night)\b": "tonight",
    r"\bweds\b": "wed",
    r"\b(?:eve|pm)\b(?<!\d pm)": "evening",
    r"\barvo\b": "afternoon",
    r"\bnite\b": "night",
    r"\bafter work\b(?!.*\d)": "17:30",
    r"\bthis (?=morning|afternoon|evening|lunchtime)": "today ",
    r"[ -]?ish\b| ?o['’]? ?clock": "",
    r"\b(\d\d?) ([0-5]\d)\b(?! ?min)": r"\1:\2",
    r"\b([01]?\d|2[0-3])([0-5]\d)(?= ?[ap]m|\b)": r"\1:\2",
    r"(\d)([ap])\b": r"\1\2m",
}
_BESIDE = re.compile(
    r"(?<!from )\b(?:(half)(?: past)?|(quarter|5|10|20|25|(?:15|30|45)(?= min))"
    r"(?: min\w*)? (past|after|to)) "
    r"(\d\d?\b(?!:)|midnight|noon)"
)
_LENGTH = re.compile(r"(\d{1,3}(?:\.\d)?|half an?|an?|few|the)[ -]?(h(?:ou)?rs?|h\b|min\w*)")
_ALWAYS = re.compile(
    r"24/7|24[ -]?(?:h\b|hours?|hrs?)|round[ -]the[ -]clock|never closes|all night"
)
_OPEN = re.compile(r"\b(?:open\w*|serv(?:es?|ing)|clos\w+|shuts?)\b")
_EDGES = {"until": "until", "till": "until", "til": "until", "to": "until", "past": "after"}
_EDGES |= {"after": "after", "before": "before"}
_PARTS_FROM = {"morning": 1, "lunchtime": 8, "afternoon": 12, "evening": 14, "night": 17}
_WHOLE = {"all day": 8 * HOUR, "afternoon": 4 * HOUR, "morning": 3 * HOUR, "evening": 4 * HOUR}


class When(NamedTuple):
    """Each part may be missing."""

    day: int | date | None = None
    part: str | None = None
    minute: int | None = None
    """The small hours of a night count on from the day before."""
    length: int | None = None
    hours: Affordance | None = None

    @classmethod
    def of(cls, text: str | None, now: datetime) -> "When":
        """The reverse of `text`."""
        if not text or text == "now":
            return cls(now.weekday(), minute=now.hour * HOUR + now.minute) if text else cls()
        moment = spoken_time(text.lower(), now.weekday()) or parse_when(text, None)
        day, window = moment.date or moment.window.day, moment.window
        if window.end - window.start == 1:
            return cls(day, minute=window.start)
        return cls(
            day, next(iter(re.findall(LOOSE_TIME, text.lower().replace("tonight", "night"))), None)
        )

    def text(self) -> str | None:
        """As `parse_when` reads it."""
        if self.part == "now":
            return "now"
        if isinstance(self.day, date) and self.minute is not None:
            start = datetime.combine(self.day, datetime.min.time()) + timedelta(minutes=self.minute)
            return start.isoformat(timespec="minutes")
        day = DAY_NAMES[self.day] if isinstance(self.day, int) else str(self.day or "")
        time = self.part
        if self.minute is not None:
            time = "night " * (self.minute >= DAY) + clock(self.minute)
        return " ".join(filter(None, [day, time])) or None

    def after(self, earlier: "When") -> "When":
        """A follow-up that gives only a day keeps the time, and the other way round."""
        timed = self if self.part or self.minute is not None else earlier
        day = earlier.day if self.day is None else self.day
        return self._replace(day=day, part=timed.part, minute=timed.minute)


def read_when(said: str, now: datetime, earliest: int = 8, stay: int = HOUR) -> When:
    """A bare hour is the first such from `earliest` o'clock. "Before six" leaves time to `stay`."""
    text = with_digits(said)
    if (soon := re.search(r"\bin (?:about )?(.+)", text)) and (wait := read_length(soon[1], {})):
        then = now + timedelta(minutes=wait)
        return When(then.weekday(), minute=then.hour * HOUR + then.minute)
    if _ALWAYS.search(text):
        return When(hours=open_during(Window(throughout=True), "around the clock"))
    day: int | date | None = _date(text, now.date())
    text = _DATE.sub(" ", text).removeprefix("t") if day and "-" in text else _DATE.sub(" ", text)
    text = re.sub(r"\bt(?=\d)", "", text)
    for pattern, plain in _SPELLINGS.items():
        text = re.sub(pattern, plain, text)
    if day is None and (named := re.search(rf"\b(?:{DAY_WORD}|tonight|weekend)", text)):
        day = max(5, now.weekday()) if named[0] == "weekend" else weekday(named[0], now.weekday())
        day = (day + bool(re.search(r"\bday after\b", text))) % 7
    part = next(iter(re.findall(rf"(?<!mid)(?:{LOOSE_TIME})", text)), None)
    is_a_range = re.search(r"\d to \d", said) or "between" in text
    text = text if is_a_range else _BESIDE.sub(_beside, text)
    earliest = _PARTS_FROM.get(part or "", earliest)
    is_night = part == "night" or "midnight" in with_digits(said)
    clocks = _LENGTH.sub("", text).replace("afternoon", "")
    times = [t for found in re.findall(TIME, clocks) if (t := read_time(found))]
    if not times and re.search(r"\b(?:now|asap|immediately|(?:right|straight) away)\b", text):
        return When(part="now")
    edge = next((_EDGES[word] for word in re.findall(r"[a-z]+", text) if word in _EDGES), "at")
    needs_hours = bool(_OPEN.search(text)) and not re.search(r"\b(?:ends?|show|bars?)\b", text)
    if len(times) > 1 and re.search(r"(?:\d|m|noon|night) ?(?:[-–]|to|and|until|till?|thr)", text):
        start, length = _range(times[0], times[1], earliest)
        window = Window(start=start, end=min(start + length, 2 * DAY), throughout=True)
        wording = f"from {clock(start)} to {clock(start + length)}"
        hours = _open(window, wording, day) if needs_hours else None
        return When(day, minute=start, length=None if hours else length, hours=hours)
    if times and (needs_hours or edge == "until"):
        edge = "until" if edge == "before" and re.search("clos|shut", text) else edge
        minute = _settled(times[0], 17 if edge in ("until", "after") else min(earliest, 5))
        minute += DAY * (edge in ("until", "after") and minute < 6 * HOUR)
        start = max(0, minute - 15) if edge in ("until", "before") else minute
        window = Window(start=start, end=start + 15, throughout=True)
        return When(day, hours=_open(window, f"{edge} {clock(minute)}", day))
    if needs_hours and day is not None and not part:
        return When(hours=_open(Window(start=6 * HOUR), "", day))
    if not times:
        return When(day, part)
    minute = _settled(times[0], earliest)
    minute += DAY * (is_night and minute < 5 * HOUR)
    is_a_deadline = edge == "before" and len(times) == 1
    return When(day, minute=max(0, minute - stay) if is_a_deadline else minute)


def is_always(said: str) -> bool:
    return bool(_ALWAYS.fullmatch(said.lower().removeprefix("open "))) and "night" not in said


def read_length(said: str, whole: dict[str, int] = _WHOLE) -> int | None:
    """In minutes."""
    text, total = re.sub(r"(\d) and a half", r"\1.5", with_digits(said)), 0.0
    for count, unit in _LENGTH.findall(text):
        number = {"h": 0.5, "a": 1, "f": 3, "t": 1}.get(count[0]) or float(count)
        total += number * (1 if unit.startswith("m") else HOUR)
    total += 30 * bool(total and "and a half" in text)
    return min(round(total), DAY) or next((n for name, n in whole.items() if name in text), None)


def _date(text: str, today: date) -> date | None:
    """The next such, where the year or the month is left out."""
    if not (found := _DATE.search(text)):
        return None
    next_month = (today.replace(day=28) + timedelta(days=4)).replace(day=1)
    for start in (today.replace(day=1), next_month, date(today.year + 1, 1, 1)):
        try:
            day = parser.parse(
                found[0], default=datetime.combine(start, datetime.min.time()), fuzzy=True
            )
        except (ValueError, OverflowError):
            continue
        if 1 < day.year < 9999 and (day.date() >= today or "-" in found[0]):
            return day.date()
    return None


def _beside(match: re.Match[str]) -> str:
    """`quarter to 8` as `7:45`."""
    hour = {"midnight": 24, "noon": 12}.get(match[4]) or int(match[4])
    offset = 30 if match[1] else 15 if match[2] == "quarter" else int(match[2])
    hours, minutes = divmod(hour * HOUR + (-offset if match[3] == "to" else offset), HOUR)
    return f"{hours % 24:02}:{minutes:02}" if hour == 24 else f"{hours or 12}:{minutes:02}"


def _settled(time: tuple[int, bool], earliest: int) -> int:
    minute, is_clear = time
    return minute if is_clear else (minute - earliest * HOUR) % NOON + earliest * HOUR


def _range(first: tuple[int, bool], last: tuple[int, bool], earliest: int) -> tuple[int, int]:
    start = _settled(first, earliest)
    if last[1] and not first[1]:
        start = (last[0] - ((last[0] - first[0]) % NOON or NOON)) % DAY
    return start, (last[0] - start) % (DAY if last[1] else NOON) or NOON


def _open(window: Window, wording: str, day: int | date | None) -> Affordance:
    number = day.weekday() if isinstance(day, date) else day
    named = "" if number is None else f"on {DAY_NAMES[number]}"
    return open_during(window.model_copy(update={"day": number}), f"{named} {wording}".strip())
