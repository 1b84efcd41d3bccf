"""Sums of money in a sentence, and what each is the price of."""

import re
from typing import NamedTuple

from agent4poi.domain.reading import Per
from agent4poi.text.numbers import with_digits

FIGURE = r"(?<![\d.:])\d{1,9}(?:\.\d\d?)?(?![\d:])"
_SIGNS = {"dollar": "$", "buck": "$", "usd": "$", "euro": "€", "eur": "€", "pound": "£"}
_SIGNS |= {"quid": "£", "tenner": "£", "fiver": "£", "yen": "¥"}
_CURRENCY = re.compile(rf"[$€£¥]|(?<![a-z])(?:{'|'.join(_SIGNS)})(?=s?\b)")
_EACH = r"(?:\b(?:an?|per|each)\b|/) ?"
_PER: dict[Per, re.Pattern[str]] = {
    "person": re.compile(
        rf"{_EACH}(?:head|person|adult|guest|diner)|\b(?:each|apiece)\b|(?<![a-z])p\.?p\b"
    ),
    "night": re.compile(rf"{_EACH}(?:night|room)|\bnightly\b"),
    "total": re.compile(
        r"\b(?:total|altogether|all[ -]in|overall|combined|bill|whole|both|between (?:us|the)"
        r"|(?:all|lot) of us|every(?:one|thing)|for (?:the )?(?:[2-9]|1\d)\b)"
    ),
    "item": re.compile(rf"\d\S*(?: \w+)? ?{_EACH}(?!meal|budget|max|bit|little|day)[a-z]+"),
}
_PRICE = re.compile(
    rf"[$€£] ?(?P<signed>{FIGURE})|(?P<named>{FIGURE})"
    r"(?=[ -]?(?:[$€£]|dollar|buck|euro|quid)| (?:a head|per person|pp|each(?= and|[,.!]|$))\b)"
)
_FOR = re.compile(
    r"\bfor (?:the |a party of )?(\d\d?)\b(?= (?:people|of us|adults)|\W*$|[,(]| [wai])"
)
_NO_PRICE = re.compile(
    r"\b(?:park(?:ing|ed)?|valet|cover|tip(?:ped)?|fees?|off|coupon|groupon|gift|discount|extra"
    r"|corkage|minimum|deposit|wi-?fi|cab|taxi|uber|credit|saved?|more|upcharge|delivery)\b"
)
_DEAREST_ITEM, _CHEAPEST_MEAL = 70, 12


class Price(NamedTuple):
    amount: float
    per: Per
    """Never `total`: a bill is divided among those it was for."""


def currency_in(text: str) -> str | None:
    found = _CURRENCY.search(text.lower())
    return _SIGNS.get(found[0], found[0]) if found else None


def basis_of(text: str) -> Per | None:
    """What a text, in lower case and digits, says that its sum is for."""
    return next((per for per, pattern in _PER.items() if pattern.search(text)), None)


def price_in(sentence: str) -> Price | None:
    """What a review's sentence says that something cost. Of several sums, the first."""
    text = with_digits(sentence)
    if not (found := _PRICE.search(text)):
        return None
    amount = float(found["signed"] or found["named"])
    before, after = text[max(0, found.start() - 30) : found.start()], text[found.end() :][:30]
    if not amount or _NO_PRICE.search(f"{re.split('[,;]', before)[-1]} {after[:16]}"):
        return None
    per = basis_of(found[0] + after[:22])
    if per == "person" and (amount >= _CHEAPEST_MEAL or "each" not in after):
        return Price(amount, "person")
    if per == "night":
        return Price(amount, "night")
    if (party := _FOR.search(after) or _FOR.search(before)) and int(party[1]) > 1:
        return Price(amount / int(party[1]), "person")
    is_a_bill = amount > _DEAREST_ITEM or _PER["total"].search(before + after)
    return None if is_a_bill else Price(amount, "item")
