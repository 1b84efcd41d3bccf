"""Counts the people who are named."""

import re
from collections.abc import Sequence

from agent4poi.domain.company import Company
from agent4poi.domain.draft import Mention
from agent4poi.text.numbers import with_digits

_COMPANY: dict[str, Company] = {
    "children": "family",
    "family": "family",
    "colleagues": "colleagues",
    "friends": "friends",
    "partner": "partner",
    "alone": "solo",
}
_IN_ALL = re.compile(
    r"(\d+) (?:of us|in (?:all|total)|total|people|persons?|ppl|pax|guests|heads|covers|top\b"
    r"|including)"
    r"|\b(?:(?:party|group|family|team|table|total) of|we(?:['’]?re| are|['’]ll be| will be)) (\d+)"
)
_AGE = re.compile(r"(?:aged? )?\d+(?:(?:,| and) \d+)*[ -]?(?:year|yr|month)s?[ -]old|aged? \d+.*")
_GROWN_AGE = re.compile(r"(?:['’]m| am|(?<!count)(?<!party)(?<!group) is|^im) [2-9]\d\b")
_BETWEEN = re.compile(r"[,&+;]|\b(?:and|plus|with|n)\b|\bw/|(?<=[a-z]) (?<!my )(?<!our )(?=\d)")
_SPEAKER = re.compile(r"\b(?:me|i|myself|im)\b")
_TWO = re.compile(r"\b(?:parents|twins|grandparents|laws|folks|couple|both)\b")
_UNCOUNTED = re.compile(
    r"(?<!s)(?<!['’])s$|\b(?:we|team|family|fam|group|gang|crew|squad|office|class|club|children"
    r"|people|party|everyone|few|some|several|bunch|lot|work|staff|department|men|women)\b"
)
_FILLER = re.compile(r"\b(?:for|just|only|about|around|the|table|taking)\b")


def company_of(mentions: Sequence[Mention]) -> Company | None:
    """A wife and children make a family."""
    meant = {mention.meaning for mention in mentions}
    return next((company for name, company in _COMPANY.items() if name in meant), None)


def count(mentions: Sequence[Mention]) -> int | None:
    """With the speaker. None where some are not counted: "my friends"."""
    text = with_digits(", ".join(mention.text for mention in mentions))
    text = _AGE.sub("child", _GROWN_AGE.sub("", text)).replace("childs", "children")
    if (whole := _IN_ALL.search(text)) and not re.search(r"\b(?:plus|and \w)|\+", text):
        return int((whole[1] or whole[2])[:9]) or None
    items = [plain for item in _BETWEEN.split(text) if (plain := _FILLER.sub("", item).strip())]
    others = [item for item in items if not _SPEAKER.fullmatch(re.sub(r"['’]m$", "", item))]
    counts = [*map(_size, others)]
    if not any(map(str.isdecimal, text)) and company_of(mentions) == "solo":
        return 1
    if None in counts or not items:
        bare = [int(item[:9]) for item in items if item.isdecimal()]
        return bare[0] or None if len(bare) == 1 else None
    is_beside = re.search(r"\b(?:my|our|with|plus)\b|\bw/", text) or not re.search(r"\d", text)
    is_among = re.search(r"\b(?:of us|adults|couple)\b", text) and not _SPEAKER.search(text)
    speaker = (len(others) < len(items) or bool(is_beside)) and not is_among
    return sum(filter(None, counts)) + speaker or None


def _size(item: str) -> int | None:
    if number := re.search(r"\d{1,9}", item):
        return int(number[0]) * (2 if re.search(r"\b(?:couples?|pairs?)\b", item) else 1)
    return 2 if _TWO.search(item) else None if _UNCOUNTED.search(item) else 1
