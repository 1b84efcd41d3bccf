"""What many venues' metadata says of an affordance, reading only the venues that it concerns."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from agent4poi.bank.rules import FactRules
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.venue import Facts, price_bands
from agent4poi.ranking.scores import Scores
from agent4poi.store.venue_table import VenueTable
from agent4poi.text.words import mentions, name_key, words


class Listings:
    def __init__(self, facts: Sequence[Facts]) -> None:
        self._facts = facts
        self._kinds = {kind: n for n, kind in enumerate({item.categories for item in facts})}
        self._kind_of = [self._kinds[item.categories] for item in facts]
        self.categories = sorted({name for kind in self._kinds for name in kind})
        self._stating: dict[str, list[int]] = defaultdict(list)
        self._named: dict[str, list[int]] = defaultdict(list)
        for row, item in enumerate(facts):
            for name in item.attributes:
                self._stating[name].append(row)
            for word in words(item.name):
                self._named[word].append(row)

    def signal(self, affordance: Affordance) -> Scores:
        """For each venue: ±1 where its metadata settles the question, and less where it leans."""
        rules = FactRules(affordance)
        signals: Scores = np.array(list(map(rules.categories, self._kinds))).take(self._kind_of)
        concerned = [rows for name, rows in self._stating.items() if name_key(name) in rules.names]
        concerned += [self._named[word] for name in affordance.words for word in words(name)[:1]]
        for row in {row for rows in concerned for row in rows}:
            item = self._facts[row]
            results = sorted((r for _, r in rules.attributes(item.attributes)), reverse=True)
            results.append(float(signals[row]))
            is_named = bool(mentions(item.name, affordance.words, affordance.unless))
            leaning = max(-0.9, min(0.9, sum(results) + 0.5 * is_named))
            signals[row] = next((r for r in results if abs(r) == 1), leaning)
        return signals

    def best(self, by_category: Mapping[str, float]) -> Scores:
        """For each venue, the highest figure of any of its categories, or zero."""
        highest = [
            max((by_category.get(n, 0.0) for n in kind), default=0.0) for kind in self._kinds
        ]
        return np.array(highest).take(self._kind_of)


def has_bands(table: VenueTable) -> bool:
    """Whether a filter on the price band would know of at least half of the venues."""
    counts = Counter(table.prices)
    return 2 * sum(n for price, n in counts.items() if price_bands(price or "")) >= len(table.ids)
