"""Reads the time, company, party and hard numbers out of an English request, in code."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from agent4poi.domain.affordance import Affordance, open_during, priced_under
from agent4poi.domain.company import Company, read_company
from agent4poi.domain.hours import DAY, DAY_NAMES, Window, clock
from agent4poi.domain.moment import Moment
from agent4poi.requests.allergies import ALLERGY, is_fully_read, needs_in
from agent4poi.text.hours_clock import read_time
from agent4poi.text.moments import LOOSE_TIME, spoken_time, weekday
from agent4poi.text.words import word_set, words

_NUMBERS = {
    word: number
    for number, word in enumerate(
        re.findall(
            r"\w+",
            """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
            fifteen sixteen seventeen eighteen nineteen twenty""",
        ),
        start=1,
    )
} | {"dozen": 12, "thirty": 30, "forty": 40, "fifty": 50}
_COUNT = rf"(?:a )?(\d{{1,3}}|{'|'.join(_NUMBERS)})\b"
_NOT_PEOPLE = (
    r"(?![\s-]*(?:hours?|hrs?|min|minutes?|nights?|days?|weeks?|years?|[ap]\.?m\b|o'?clock|dollars?"
    r"|bucks|euros?|stars?|for one|[:.]\d|%))"
)
_PARTY = re.compile(
    rf"\b(?:(?:party|group|family|team) of|for|seats?|seating|fits?|sleeps?|we(?:['’]re| are)) "
    rf"{_COUNT}{_NOT_PEOPLE}"
    r"(?: (?:people|persons?|guests|adults|of us))?"
    rf"|\b{_COUNT} (?:people|persons?|guests|adults|of us|(?=friends|colleagues|coworkers))"
)
_COMPANY = re.compile(
    r"\b(?:with|my|our|and|for|taking|treating) "
    r"(?:(?:my|our|the|some|a|an|few|old|\w+(?= friends)) ){0,5}"
    r"(?!work\b|business\b|group\b|single\b|couple of\b)(\w+)(?![\w-])(?! friendly)"
    r"|\b(alone|solo|by myself|friends|colleagues|coworkers)\b"
)
# "Sun" and "sat" are words too, so a short name is a day only before a time.
_SHORT_DAY = rf"(?:mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)(?= (?:\d|{LOOSE_TIME}))"
_DAY = rf"(?:{'|'.join(DAY_NAMES).lower()})s?|today|tomorrow|tonight|{_SHORT_DAY}"
_ON_DAY = rf"(?:(?:on|this|next|a) ){{0,3}}\b(?P<day>{_DAY})\b"
_HALF = r"(?:in the (?:morning|afternoon|evening)|at night)"
_HOUR_WORD = "|".join(list(_NUMBERS)[:12])
_HOUR = (
    rf"(?:noon|midday|midnight|(?:\d\d?(?:[:.]\d\d)?|(?:{_HOUR_WORD})\b(?: thirty)?)"
    rf"(?: ?[ap]\.?m\b\.?| o'?clock)?(?!\d))(?: {_HALF})?"
)
_CLEAR = re.compile(r"[ap]\.?m|:|noon|mid|morning|evening|night|clock")
_OPEN = r"(?:(?:stays?|still|is|be) )?(?:open(?:s|ed)?|serv(?:es|ing))"
_RANGE = re.compile(
    rf"(?P<open>{_OPEN} )?(?:{_ON_DAY}(?: (?P<loose>{LOOSE_TIME}))?,? )?(?:from |between )?"
    rf"(?<![\w$:.])(?P<start>{_HOUR}) ?"
    rf"(?:(?:right|straight|all the way) )?"
    r"(?:-|–|to|until|'?till?|and|through(?: to| till?| until)?|thru)"
    rf" ?(?P<end>{_HOUR})"
    rf"(?: (?:on )?(?P<day_after>{_DAY})\b)?"
)
_EDGE = re.compile(
    rf"(?:(?P<open>{_OPEN}) (?:late )?)?(?:{_ON_DAY} )?"
    r"\b(?P<edge>until|till?|past|after|at|by|before|from) "
    rf"(?:at least )?(?P<time>{_HOUR})(?: (?:on )?(?P<day_after>{_DAY})\b)?"
)
_OPEN_ON = re.compile(
    rf"(?:{_OPEN}|(?:not|isn['’]t|doesn['’]t) (?:closed?|shut)) {_ON_DAY}"
    rf"(?! (?:{LOOSE_TIME}|at\b|\d))"
)
_ALWAYS = re.compile(
    r"(?:open )?\b(?:24/7|(?:24|twenty-four)[ -]?(?:hours?|hrs?|h)\b|a?round[ -]the[ -]clock"
    r"|never closes)|open all night"
)
_PRICE = re.compile(
    r"\b(?:under|below|less than|at most|no more than|up to|max) "
    r"(?:([$€£]) ?(\d{1,4})|(\d{1,4}) ?([$€£]|dollars|bucks|euros|pounds))"
    r"(?: (?:a head|each|per person))?"
)
_WHEN = re.compile(
    rf"{_ON_DAY}(?:,? (?P<loose>{LOOSE_TIME})s?\b)?|(?:in the|this|at) (?P<alone>{LOOSE_TIME})\b"
    rf"|(?P<now>\bright now\b|\bopen now\b)"
)
_AT = re.compile(rf"(?:\b(?:at|around|about) )?(?<![\w$:.])(?P<time>{_HOUR})")
_FRAME = word_set("is it are they does do this that the place venue stay still cost open will be")


@dataclass
class Situation:
    rest: str
    """The request, with what is given below taken out."""
    when: Moment | None = None
    is_now: bool = False
    company: Company | None = None
    party: int | None = None
    needs: list[Affordance] = field(default_factory=list)
    """Needs about hours, spending and allergies."""

    def says_nothing_else(self) -> bool:
        return _FRAME.issuperset(words(self.rest))

    def take(self, pattern: re.Pattern[str], use: Callable[[re.Match[str]], bool]) -> None:
        """Remove each match that `use` accepts. Matching is on lower case, of the same length."""
        lower = "".join(c.lower() if c.isascii() else c for c in self.rest)
        used = [match for match in pattern.finditer(lower) if use(match)]
        for match in reversed(used):
            stop = "." if match[0].endswith(".") else ""
            self.rest = f"{self.rest[: match.start()]} {stop}{self.rest[match.end() :]}"


def read_situation(request: str, today: int) -> Situation:
    found = Situation(rest=re.sub(r"[^\S\n]+", " ", request))
    mentioned = " ".join("".join(pair) for pair in _COMPANY.findall(found.rest.lower()))
    found.company = read_company(mentioned)
    reader = _Reader(found, today)
    found.take(ALLERGY, reader.allergy)
    found.take(_PRICE, reader.price)
    found.take(_ALWAYS, reader.always)
    found.take(_RANGE, reader.range)
    found.take(_EDGE, reader.edge)
    found.take(_OPEN_ON, reader.open_on)
    found.take(_PARTY, reader.party)
    found.take(_WHEN, reader.day_or_part)
    found.take(_AT, reader.exact_time)
    if any(spoken := [reader.day, reader.loose, reader.time]):
        found.when = spoken_time(" ".join(filter(None, spoken)), today)
    return found


@dataclass
class _Reader:
    """One method for each pattern. It returns whether the match was what it looked like."""

    found: Situation
    today: int
    day: str | None = None
    loose: str | None = None
    time: str | None = None

    def allergy(self, match: re.Match[str]) -> bool:
        if not match["none"]:
            self.found.needs += [need for need in needs_in(match) if need not in self.found.needs]
        return is_fully_read(match)

    def price(self, match: re.Match[str]) -> bool:
        unit = match[1] or match[4]
        currency = {"dollars": "$", "bucks": "$", "euros": "€", "pounds": "£"}.get(unit, unit)
        self.found.needs.append(priced_under(int(match[2] or match[3]), currency))
        return True

    def always(self, _: re.Match[str]) -> bool:
        self._need(Window(throughout=True), "around the clock")
        return True

    def range(self, match: re.Match[str]) -> bool:
        day = match["day"] or match["day_after"]
        if not (day or match["open"] or _CLEAR.search(match["start"] + match["end"])):
            return False
        first, last = _time(match["start"]), _time(match["end"])
        if first is None or last is None:
            return False
        (start, start_is_clear), (end, end_is_clear) = first, last
        half = DAY // 2
        if not start_is_clear and end_is_clear:
            start = (end - ((end - start) % half or half)) % DAY
        elif not start_is_clear and (start < 8 * 60 or match["loose"] in ("evening", "night")):
            start = start % half + half
        length = (end - start) % (DAY if end_is_clear else half) or half
        day = day or self._only_day()
        window = Window(
            day=self._day(day), start=start, end=min(start + length, 2 * DAY), throughout=True
        )
        self._need(window, f"from {clock(start)} to {clock(start + length)}")
        self.time = self.time or clock(start)
        return True

    def edge(self, match: re.Match[str]) -> bool:
        time, closing = (
            _time(match["time"]),
            match["edge"] in ("until", "till", "til", "past", "after"),
        )
        is_need = match["open"] or (
            match["edge"].endswith(("til", "till")) and _CLEAR.search(match["time"])
        )
        if time is None or not is_need:
            return False
        minute, is_clear = time
        if closing and not is_clear and minute > 4 * 60:
            minute = minute % (DAY // 2) + DAY // 2
        if closing and minute < 6 * 60:
            minute += DAY
        before = match["edge"] in ("until", "till", "til", "before")
        start = max(0, minute - 15) if before else minute
        window = Window(
            day=self._day(match["day"] or match["day_after"]),
            start=start,
            end=start + 15,
            throughout=True,
        )
        edge = {"till": "until", "til": "until", "past": "after", "by": "at", "from": "at"}
        self._need(window, f"{edge.get(match['edge'], match['edge'])} {clock(minute)}")
        return True

    def open_on(self, match: re.Match[str]) -> bool:
        self._need(Window(day=self._day(match["day"]), start=6 * 60), "")
        return True

    def party(self, match: re.Match[str]) -> bool:
        count = match[1] or match[2]
        size = _NUMBERS.get(count) or int(count)
        self.found.party = self.found.party or size or None
        return True

    def day_or_part(self, match: re.Match[str]) -> bool:
        self.found.is_now |= bool(match["now"])
        self.day = self.day or match["day"]
        self.loose = self.loose or match["loose"] or match["alone"]
        return True

    def exact_time(self, match: re.Match[str]) -> bool:
        time, text = _time(match["time"]), match["time"]
        introduced = match[0] != text
        numeric = not text.startswith(("noon", "mid"))
        if time is None or not (
            (numeric and _CLEAR.search(text))
            or (introduced and (self.day or self.loose or not numeric))
        ):
            return False
        minute, is_clear = time
        evening = self.loose in ("afternoon", "evening", "night") or self.day == "tonight"
        if not is_clear and (evening or (minute < 8 * 60 and self.loose != "morning")):
            minute = minute % (DAY // 2) + DAY // 2
        self.time = self.time or ("midnight" if minute == DAY else clock(minute))
        return True

    def _only_day(self) -> str | None:
        days = set(re.findall(rf"\b(?:{_DAY})\b", self.found.rest.lower()))
        return days.pop() if len(days) == 1 else None

    def _day(self, word: str | None) -> int | None:
        self.day = self.day or word
        return weekday(word, self.today) if word else None

    def _need(self, window: Window, wording: str) -> None:
        day = "" if window.day is None else f"on {DAY_NAMES[window.day]}"
        self.found.needs.append(open_during(window, f"{day} {wording}".strip()))


def _time(text: str) -> tuple[int, bool] | None:
    """As `read_time`, and also `9 in the evening` and `9 o'clock`."""
    plain = re.sub(rf" {_HALF}| o'?clock", "", text)
    plain = re.sub(rf"\b(?:{_HOUR_WORD})\b", lambda word: str(_NUMBERS[word[0]]), plain)
    time = read_time(plain.replace(" thirty", ":30"))
    if time is None or time[1] or not re.search(_HALF, text):
        return time
    minute = time[0] % (DAY // 2)
    in_the_morning = "morning" in text or ("night" in text and minute < 5 * 60)
    return minute + (0 if in_the_morning else DAY // 2), True
