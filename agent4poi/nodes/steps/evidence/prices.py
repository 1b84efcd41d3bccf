"""Step 2 for a sum of money: the prices that reviews give are compared with it in code."""

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import Finding, Reading
from agent4poi.search.passages import VenuePassages
from agent4poi.text.prices import price_in
from agent4poi.text.words import mentions

STATED, SUGGESTED = 0.9, 0.55
"""The strength of the very price that was asked about, and of a dish's for a meal's."""
_NEWEST = 12
_MARKS = ("$", "€", "£", "dollar", "buck", "euro", "quid", "a head", "per person", "each", "pp")


def read(texts: VenuePassages, item: Affordance) -> Reading:
    assert item.spend
    spend = item.spend
    stated: list[Finding] = []
    suggested: list[Finding] = []
    for passage in texts.passages:
        lower = passage.text.lower()
        if not (any(mark in lower for mark in _MARKS) and (price := price_in(passage.text))):
            continue
        is_it = price.per == spend.per and (not spend.of or mentions(passage.text, spend.of))
        is_a_dish = (price.per, spend.per) == ("item", "person")
        if is_it or (is_a_dish and spend.high is not None and price.amount >= spend.high / 3):
            finding = Finding(
                passage=passage,
                stance="for" if spend.allows(price.amount) else "against",
                strength=STATED if is_it else SUGGESTED,
            )
            (stated if is_it else suggested).append(finding)
    return Reading(findings=tuple((stated or suggested)[:_NEWEST]), newest=texts.newest)
