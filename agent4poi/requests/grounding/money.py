"""Reads a sum or a price band."""

import re
from collections.abc import Sequence

from agent4poi.domain.draft import Mention
from agent4poi.domain.reading import Budget
from agent4poi.text.numbers import with_digits
from agent4poi.text.prices import FIGURE, basis_of, currency_in

_BAND = re.compile(r"[$€£]{1,4}")
_PEOPLE = re.compile(
    r"\b(?:for|between|among) (?:the |all )?\d\d?(?: of us| people|$|,)|\d+ nights"
)


def budget_of(mentions: Sequence[Mention], *, is_a_stay: bool, party: int | None) -> Budget | None:
    """With nothing said of what a sum is for, it is for a night at a hotel, and else for each."""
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
    per = basis_of(said) or ("night" if is_a_stay else "person")
    is_shared = (party or 1) > 1 and re.search(r"\b(?:we|our|to spend|got|have)\b", said)
    per = "total" if is_shared and not basis_of(said) and not is_a_stay else per
    return Budget.model_validate(
        {**sums, **bands, "per": per, "currency": currency_in(said) or "$"}
    )
