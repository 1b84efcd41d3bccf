"""Reads a venue's attributes and categories in code, by the rules that an affordance carries."""

from collections.abc import Iterable
from functools import lru_cache

from agent4poi.domain.affordance import Affordance, AttributeValues
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Finding
from agent4poi.domain.venue import Facts
from agent4poi.text.words import name_key, spans, words

HINT = 0.5  # the strength of a fact that makes an affordance likely or unlikely
LEAN = 0.45  # moves the probability, but is too weak to quote, and so to decide by
_DOUBT = 0.3  # too weak to quote: a noise level of "average" does not show that a place is loud


def category_passage(categories: Iterable[str]) -> Passage:
    return Passage(modality="metadata", text=f"Category: {', '.join(categories)}")


def attribute_passage(name: str, value: str) -> Passage:
    return Passage(modality="metadata", text=f"{name}: {value}")


class FactRules:
    """One affordance's rules, prepared so that they can be run over a whole catalogue.

    A rule's result is a signed strength: ±1 settles the question, and anything less leans.
    """

    def __init__(self, affordance: Affordance) -> None:
        self._affordance = affordance
        self._values: dict[str, dict[str, float]] = {}
        self._otherwise = {name_key(name): -HINT for name in affordance.listed}
        # A need that the bank lacks is settled by an attribute or a category of its own name.
        own_name = () if affordance.id or affordance.as_typed else affordance.words
        flags = (*affordance.flags, *own_name)
        self._add(dict.fromkeys(flags, ("yes", "true", "only", "free")), 1)
        self._add(dict.fromkeys(flags, ("no", "false", "none")), -1)
        self._add(affordance.listed, 1)
        self._add(affordance.yes_if, 1)
        self._add(affordance.no_if, -1)
        self._add(affordance.likely_if, HINT)
        self._add(affordance.unlikely_if, -_DOUBT)
        self._settling = (*affordance.categories, *own_name)
        self.names = self._values.keys()
        """The `name_key` of each attribute that a rule speaks of."""

    def attributes(self, attributes: dict[str, str]) -> list[tuple[str, float]]:
        """Each attribute that a rule speaks of, with the rule's result."""
        results = []
        for name, value in attributes.items():
            if rules := self._values.get(name_key(name)):
                found = [rules[item] for item in _items(value) if item in rules]
                if result := max(found, default=self._otherwise.get(name_key(name), 0.0)):
                    results.append((name, result))
        return results

    def categories(self, categories: tuple[str, ...]) -> float:
        if _count(categories, self._settling, self._affordance.unless):
            return 1.0
        likely = _count(categories, self._affordance.likely, self._affordance.unless)
        unlikely = _count(categories, self._affordance.unlikely, ())
        if likely or unlikely:
            return HINT * (likely - unlikely) / (likely + unlikely)
        specific = len(categories) - _count(categories, self._affordance.broad, ())
        return -HINT if self._affordance.is_kind and specific else 0.0

    def findings(self, facts: Facts) -> list[Finding]:
        """Attributes come first, since they are more specific than a category; yes before no."""
        results = sorted(self.attributes(facts.attributes), key=lambda item: -item[1])
        found = [(attribute_passage(name, facts.attributes[name]), r) for name, r in results]
        leaning = self.categories(facts.categories)
        quoted = facts.categories
        if leaning > 0:
            quoted = tuple(name for name in quoted if self.categories((name,)) > 0)
        category = category_passage(quoted)
        found.append((category, leaning))
        return [
            Finding(
                passage=passage,
                stance="for" if result > 0 else "against",
                strength=self._strength(abs(result), passage is category),
                settles=self._strength(abs(result), passage is category) == 1,
                guess=passage is category
                and abs(result) < 1
                and not (result < 0 and self._affordance.is_kind),
            )
            for passage, result in found
            if result
        ]

    def _strength(self, result: float, is_category: bool) -> float:
        is_loose = self._affordance.graded and (is_category or result < 1)
        return min(result, LEAN) if is_loose or self._affordance.as_typed else result

    def _add(self, rules: AttributeValues, result: float) -> None:
        for name, values in rules.items():
            for value in values:
                self._values.setdefault(name_key(name), {}).setdefault(name_key(value), result)


@lru_cache(maxsize=10_000)
def _items(value: str) -> tuple[str, ...]:
    """A database writes yes and no as 1 and 0."""
    return tuple(name_key(item) for item in {"1": "yes", "0": "no"}.get(value, value).split(","))


def _count(categories: Iterable[str], names: tuple[str, ...], unless: tuple[str, ...]) -> int:
    return sum(_is_one_of(category, names, unless) for category in categories) if names else 0


@lru_cache(maxsize=200_000)
def _is_one_of(category: str, names: tuple[str, ...], unless: tuple[str, ...]) -> bool:
    """`bar` matches `Wine Bars`; `=bar` matches `Bars` alone."""
    folded = words(category)
    if any(any(spans(folded, words(idiom))) for idiom in unless):
        return False
    return any(
        folded == words(name) if name.startswith("=") else any(spans(folded, words(name)))
        for name in names
    )


def listing_passages(facts: Facts) -> list[Passage]:
    """The whole listing as text, for what reads it without rules."""
    stated = (attribute_passage(name, value) for name, value in facts.attributes.items())
    name = Passage(modality="metadata", text=facts.name)
    return [name, category_passage(facts.categories), *stated]
