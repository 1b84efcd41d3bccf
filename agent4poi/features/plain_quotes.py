"""A profile shows one quote for a line, so that quote must say it with nothing to explain."""

import re
from collections.abc import Container

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.verdict import Quote, Verdict
from agent4poi.text.language import is_english
from agent4poi.text.terms import DENIED, affirmed, terms
from agent4poi.text.words import mentions, words

_NO_STATEMENT = re.compile(r"\?\W*$|www\.|https?:")
_HEDGE = re.compile(r"\b(?:but|though|although|however|while|if)\b", re.IGNORECASE)


def with_plain_quotes(
    verdict: Verdict, item: Affordance, shown: Container[str], *, are_many: bool
) -> Verdict:
    """People's words come first, led by the plainest that is not `shown` already.

    Those that also say the opposite go. So do those that only hint: where reviews `are_many`,
    since someone will have said it outright, and where one voice is all that their side has.
    """
    voices = {"for": verdict.voices.support, "against": verdict.voices.opposition}

    def obscurity(quote: Quote) -> tuple[bool, ...]:
        telling = item.words if quote.side == "for" else (*item.against, *item.words)
        return (
            quote.modality == "metadata",
            quote.text in shown,
            not mentions(quote.text, (*telling, *item.signs), item.unless),
            bool(_HEDGE.search(quote.text)),
            not mentions(quote.text, telling, item.unless),
        )

    def is_kept(quote: Quote) -> bool:
        if quote.modality == "metadata" or not is_english(quote.text):
            return True
        is_outright = mentions(quote.text, (*item.words, *item.signs, *item.against), item.unless)
        return _is_plain(quote, item) and bool(
            is_outright or not (are_many or voices[quote.side] < 2)
        )

    kept = filter(is_kept, verdict.evidence)
    return verdict.model_copy(update={"evidence": tuple(sorted(kept, key=obscurity))})


def _is_plain(quote: Quote, item: Affordance) -> bool:
    if _NO_STATEMENT.search(quote.text):
        return False
    said = terms(quote.text)
    denied = {term.removeprefix(DENIED) for term in said if term.startswith(DENIED)}

    def affirms(phrases: tuple[str, ...]) -> bool:
        return any(f" {affirmed(phrase)} " in f" {' '.join(said)} " for phrase in phrases)

    def denies(phrases: tuple[str, ...]) -> bool:
        return any(denied.issuperset(words(phrase)) for phrase in phrases)

    if quote.side == "against":
        return affirms(item.against) or denies(item.words) or not affirms(item.words)
    if denies(item.against):  # "not crowded at all"
        return True
    return not (denies(item.words) or affirms(item.against))
