"""What people write around their opening hours: holidays, asides, seasons and parts of a venue."""

import re
from itertools import pairwise

_MONTHS = (
    "jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?",
    "aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?",
)  # fmt: skip
_MONTH = rf"\b(?:{'|'.join(_MONTHS)})\b\.?"
_DAY_OF_MONTH = r"\d\d?(?:st|nd|rd|th)?\b(?![:.]\d|\s*[ap]\.?m)"
_FEAST = (
    r"(?:(?:all|most|major|public|bank|federal|national)\s+)*holidays|\bph\b|"
    r"(?:thanksgiving|christmas|xmas|easter|new\s+year'?s?|boxing|labou?r|memorial|independence)"
    rf"(?:\s+(?:day|eve))?|{_MONTH}\s*{_DAY_OF_MONTH}(?!\s*-)"
    rf"(?:,\s*{_DAY_OF_MONTH}(?!\s*-))*"
)
_FEASTS = rf"(?:{_FEAST})(?:[\s,&]+(?:and\s+)?(?:{_FEAST}))*"
_CLOCK = r"\d\d?(?:[:.]\d\d)?\s*(?:[ap]\.?m\.?)?"
_SPAN = rf"{_CLOCK}\s*-\s*{_CLOCK}"
_SIDELINE = r"(?:kitchen|grill|food|last\s+\w+)"

# A week of hours cannot hold single dates, and these asides do not move the doors' times.
_REMARKS = re.compile(
    rf"""(?:closed|except)\s+(?:on\s+)?{_FEASTS}
    |(?:^|(?<=;))\s*{_FEASTS}\s*:?\s*(?:off|closed|{_SPAN})\s*(?=;|$)
    |(?:\band|[,&/])\s*(?:(?:public|bank)\s+)?(?:holidays|ph)\b|\bph,
    |\(\s*{_SIDELINE}\b[^()]*\)
    |happy\s+hour:?\s*{_SPAN}(?:\s+daily)?
    |^(?:we|(?:[a-z']+\s+){{1,3}}?)\s*(?:is|are)\s+(?=open\b)
    |\b(?:all\s+)?year[\s-]a?round\b|\b(?:the\s+)?next\s+day\b
    |[.;]\s*(?:please\s+)?(?:call|see|check)\b(?!.*(?:summer|winter|season))[^\d;]*$""",
    re.VERBOSE,
)
_HOLIDAY_HOURS = re.compile(
    rf"(?<=[\dm.])(?:,|\s+and)\s*(?!school|summer|winter)(?:[a-z]+\s+holidays?|{_FEASTS})"
    rf"\s*:?\s*(?:{_SPAN}|off|closed)"
)
_BREAK = re.compile(rf"-\s*({_CLOCK})\s*\(closed\s+(?:from\s+)?({_CLOCK})\s*-\s*({_CLOCK})\)")

_DATE = rf"(?:(?:early|mid|late)[\s-]+)?{_MONTH}(?:\s*{_DAY_OF_MONTH})?|(?:labor|memorial)\s+day"
_RANGE = rf"(?:{_DATE})\s*(?:-|to|through)\s*(?:{_DATE})"
_OTHERWISE = r"rest\s+of\s+the\s+year|(?:most\s+|all\s+)?other\s+times|otherwise"
_SEASON = re.compile(rf"(?:in\s+)?({_RANGE}|summer|winter|{_OTHERWISE})")
_NTH = r"(?:first|second|third|fourth|last|final|1st|2nd|3rd|4th)"
_OCCASION = re.compile(
    rf"""(?:on\s+)?(?:the\s+)?{_NTH}(?:\s+(?:or|and)\s+{_NTH})?\s+(?:full\s+)?(?P<day>[a-z]+)
    \s+(?:in|of)\s+(?:{_MONTH}|(?:each|every|the)\s+month)
    |easter|(?:end\s+of\s+)?(?:{_DATE})(?:\s*(?:-|to|through|and|or|,|/)\s*(?:{_DATE}))*""",
    re.VERBOSE,
)
_LABEL = re.compile(r"(?:^|(?<=[;.])|(?<=\d[ap]m))\s*[a-z][a-z ]{2,24}:(?!\d)")
_PART = re.compile(
    r"\b(?:bar|pub|lounge|restaurant|dining\s+room|kitchen|caf[eé]|bistro|bakery|deli|shop|store"
    r"|museum|gallery|exhibitions?|library|gardens?|grounds|park|patio|terrace)\b"
)


def without_remarks(text: str) -> str:
    text = _BREAK.sub(r"-\2, \3-\1", text)
    return _REMARKS.sub(" ", _HOLIDAY_HOURS.sub(" ", text))


def seasons(text: str) -> list[str]:
    """The text of each season, if together they make up the year."""
    before, *pieces = _SEASON.split(text)
    names, texts = pieces[::2], pieces[1::2]
    if len(names) < 2 or not _cover_the_year(names):
        return []
    if re.search(r"\d", before):  # each name follows its hours
        before, texts = texts[-1], [before, *texts[:-1]]
    if not re.fullmatch(r"(?:\W|open|daily|hours)*", before):
        return []
    named = list(zip(names, texts, strict=True))
    return [";".join(text for n, text in named if n == name) for name in dict.fromkeys(names)]


def occasion(text: str) -> tuple[str, str] | None:
    """For hours that hold on some dates only: the day that the dates name, and the hours."""
    if match := _OCCASION.match(text):
        return match["day"] or "", text.replace(match[0], " ")
    return None


def parts(text: str) -> list[str]:
    """The text of each part of a venue, such as its bar and its kitchen."""
    texts = [piece for piece in _PART.split(text) if re.sub(r"\W|hours", "", piece)]
    return texts if len(texts) > 1 else []


def labelled(text: str) -> list[str]:
    """The same where the parts have any names, as in "Oyster counter: 7AM-4PM"."""
    first, *texts = _LABEL.split(text)
    seasonal = re.search(rf"spring|summer|autumn|fall|winter|season|{_MONTH}", text)
    return texts if len(texts) > 1 and not (first.strip() or seasonal) else []


def _cover_the_year(names: list[str]) -> bool:
    if any(re.fullmatch(_OTHERWISE, name) for name in names) or {"summer", "winter"} <= set(names):
        return True
    covered = set()
    for name in names:
        months = [
            next(n for n, month in enumerate(_MONTHS) if re.match(month, word))
            for word in re.findall(_MONTH, name)
        ]
        for first, last in pairwise(months):
            covered |= {(first + step) % 12 for step in range((last - first) % 12 + 1)}
    return len(covered) == 12
