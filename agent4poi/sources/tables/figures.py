"""Reads ratings, counts and prices as pages and spreadsheets write them. None is not understood."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

from agent4poi.domain.venue import CURRENCIES
from agent4poi.sources.tables.cells import as_digits

_NUMBER = r"(\d+(?:[.,]\d+)?(?:[eE]\+\d\d)?|[.,]\d+)"
_RATING = re.compile(
    rf"(?i)(?:rated )?[★⭐]? ?{_NUMBER}(?: ?(?:/|out of|of) ?(\d+))? ?"
    r"(?:stars?|bubbles?|[★⭐*]\ufe0f?)?"
)
_STARS = re.compile(r"([★⭐*]{1,5})(½?)☆*")
_COUNT = re.compile(
    r"(?i)\(?(\d[\d.,' ]*?(?:e\+\d\d)?) ?([km]?)\+?(?: (?:review|rating|vote)s?)?\)?"
)
_GROUPED = re.compile(r"\d{1,3}([.,' ])\d{3}(?:\1\d{3})*")
_AMOUNT = re.compile(rf"[{CURRENCIES}]? ?{_NUMBER} ?[{CURRENCIES}]?")
_BAND = re.compile(r"[1-4](?:[.,]0+)?")
_SIGNS = re.compile(rf"[{CURRENCIES}]{{1,4}}")
_MOST_COUNTED = 10**9
_TELLING = 3  # ratings, from which a column's scale can be told


@lru_cache(maxsize=5000)
def read_rating(cell: str, scale: int = 5) -> float | None:
    """Out of five. `scale` is that of a bare number."""
    if stars := _STARS.fullmatch(cell.replace("\ufe0f", "").replace(" ", "")):
        return min(5, len(stars[1]) + len(stars[2]) / 2)
    if not (match := _RATING.fullmatch(as_digits(cell))):
        return None
    value, best = _number(match[1]), int(match[2] or scale)
    if not best or value > best:
        return None
    return value if best == 5 else round(5 * value / best, 2)


def rating_scale(cells: Iterable[str]) -> int:
    """5, unless most of a column's numbers are only possible out of 10 or 100."""
    values = [_number(cell) for cell in cells if re.fullmatch(_NUMBER, cell)]
    for scale, above in ((100, 10), (10, 5)):
        beyond = sum(above < value <= scale for value in values)
        if beyond >= _TELLING and 2 * beyond > len(values):
            return scale
    return 5


@lru_cache(maxsize=5000)
def read_count(cell: str) -> int | None:
    if not (match := _COUNT.fullmatch(normalize("NFKC", cell))):
        return None
    digits, times = match[1], {"": 1, "k": 1000, "m": 10**6}[match[2].lower()]
    if times == 1 and _GROUPED.fullmatch(digits):
        digits = re.sub(r"\D", "", digits)
    if not re.fullmatch(_NUMBER, digits):
        return None
    count = round(_number(digits) * times, 6)
    return int(count) if count < _MOST_COUNTED and count.is_integer() else None


@lru_cache(maxsize=5000)
def read_price(cell: str | None) -> str | None:
    """A band as dollar signs. Any other price is left in its own words."""
    if cell and _BAND.fullmatch(cell):
        return "$" * int(cell[0])
    return "$" * len(cell) if cell and _SIGNS.fullmatch(cell) else cell


def holds_amounts(cells: Iterable[str]) -> bool:
    """Whether the 4 in a column of prices is a sum of money. Bands may run from 0, or to 5."""
    amounts = (cell for cell in cells if _AMOUNT.fullmatch(cell))
    return any(not re.fullmatch(r"[0-5]([.,]0+)?", cell) for cell in amounts)


def _number(text: str) -> float:
    return float(text.replace(",", "."))
