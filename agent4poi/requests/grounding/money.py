"""Reads a sum or a price band."""

import re
from collections.abc import Sequence

from agent4poi.domain.draft import Mention
from agent4poi.domain.reading import Budget, Per
from agent4poi.text.numbers import with_digits
from agent4poi.text.prices import FIGURE, basis_of, currency_in

_DEAREST_DRINK = 18
_BAND = re.compile(r"[$€£]{1,4}")
_SHARED = re.compile(r"\b(?:for|between|among) (?:the |all )?([1-9]\d?)(?: of us| people|$)")
_TOTAL = re.compile(
    r"\b(?:in total|altogether|the (?:whole )?bill|(?:between|for) the \d+ of us)\b"
)
_PEOPLE = re.compile(
    r"\b(?:for|between|among) (?:the |all )?\d\d?(?: of us| people|$|,)|\d+ nights"
)


def budget_of(mentions: Sequence[Mention], usual: Per, party: int | None) -> Budget | None:
    """`usual` is what a sum is for where nothing is said: a night at a hotel, a drink at a bar."""
    sums: dict[str, float] = {}
    bands: dict[str, int] = {}
    said = with_digits(" ".join(mention.text for mention in mentions))
    for mention in mentions:
        text = with_digits(mention.text).replace("tenner", "10").replace("fiver", "5")
        signs = re.sub(r"([1-4]) (?:dollar|pound|euro) signs?", lambda n: "$" * int(n[1]), text)
        figures = [float(x) for x in re.findall(FIGURE, _PEOPLE.sub("", signs))]
        ends = figures or [len(band) for band in _BAND.findall(signs)]
        found = {"low": min(ends), "high": max(ends)} if len(set(ends)) > 1 else {}
        if ends and not found:
            found = {"low" if mention.meaning == "floor" else "high": ends[0]}
        if figures:
            sums |= found
        else:
            bands |= {
                "min_band" if end == "low" else "max_band": int(x) for end, x in found.items()
            }
    if not sums:
        return Budget.model_validate(bands) if bands else None
    per = basis_of(said)
    is_shared = (party or 1) > 1 and re.search(r"\b(?:we|our|to spend|got|have)\b", said)
    if usual == "item" and max(sums.values()) > _DEAREST_DRINK:
        usual = "person"
    if per is None:
        per = "total" if is_shared and usual != "night" else usual
    elif (per, usual) == ("person", "item") and not party and re.search(r"each|apiece", said):
        per = "item"
    return Budget.model_validate(
        {**sums, **bands, "per": per, "currency": currency_in(said) or "$"}
    )


def speaks_of_a_total(request: str) -> bool:
    return bool(_TOTAL.search(with_digits(request)))


def shared_by(mentions: Sequence[Mention]) -> int | None:
    """The party that a sum names: "$90 between the three of us"."""
    found = _SHARED.search(with_digits(" ".join(mention.text for mention in mentions)))
    return int(found[1]) if found else None
