"""Requests to fill the empty page with, chosen by what the catalogue holds."""

from collections import Counter
from typing import Literal

import numpy as np

from agent4poi.bank.rules import FactRules
from agent4poi.domain.base import Value
from agent4poi.nodes.run import Run
from agent4poi.text.terms import affirmed

_SEARCHES, _ENOUGH = 6, 2  # examples; venues that must bear one out
_WALK = 1.0  # km. A wider area is often the whole town
# A request, the bank's entry that categories must show, and the one that texts must speak of.
_OCCASIONS = (
    ("A quiet café to work in, with Wi-Fi", "cafe", "wifi"),
    ("Birthday dinner for six, somewhere lively", "restaurant", "celebration"),
    ("A museum that kids will enjoy", "museum", "kids"),
    ("A bar with live music", "bar", "live_music"),
    ("Vegan lunch under $20", "restaurant", "vegan"),
    ("A hotel with a view", "hotel", "view"),
    ("Romantic dinner, not too loud", "restaurant", "romantic"),
    ("Brunch outside, with the dog", "restaurant", "dogs"),
    ("A park for a picnic", "park", "picnic"),
    ("Seafood and a good wine list", "restaurant", "seafood"),
    ("Pizza with friends, nothing fancy", "restaurant", "pizza"),
    ("A clean, quiet hotel", "hotel", "clean"),
    ("A hotel with a pool for the kids", "hotel", "pool"),
    ("A café with good coffee", "cafe", "coffee"),
)
_OUTINGS = (
    ("Dinner on Friday at 7, then drinks nearby", "restaurant", "bar"),
    ("A museum on Saturday at 11, then lunch", "museum", "restaurant"),
    ("Dinner on Friday at 7, then dessert", "restaurant", "restaurant"),
)


class Example(Value):
    call: Literal["recommend", "plan", "profile", "versus"]
    text: str
    venues: tuple[str, ...] = ()


def examples(run: Run) -> list[Example]:
    if run.view.revision is None:
        return []
    table = run.view.table
    listed = Counter(map(tuple, table.categories))
    kinds = {
        name: {
            some for some in listed if FactRules(run.bank[name].affordance).categories(some) == 1
        }
        for name in {kind for _, kind, _ in _OCCASIONS}
    }
    held = {name for name, some in kinds.items() if sum(map(listed.__getitem__, some)) >= _ENOUGH}

    def is_spoken_of(need: str) -> bool:
        counts = run.view.said.counts
        voices = counts.count(counts.using(map(affirmed, run.bank[need].affordance.words)))
        return bool(np.count_nonzero(voices) >= _ENOUGH)

    texts = [text for text, kind, need in _OCCASIONS if kind in held and is_spoken_of(need)]
    categories = Counter(name for some in table.categories for name in some)
    texts = texts or [name for name, _ in categories.most_common(_SEARCHES)]
    del texts[_SEARCHES:]
    areas = [place for place in run.view.places.search("") if 0 < (place.radius_km or 0) <= _WALK]
    if areas and "restaurant" in held:
        texts[_SEARCHES - 1 :] = [f"Somewhere to eat near {areas[0].name}"]
    plans = [text for text, *stops in _OUTINGS if held.issuperset(stops)]
    return [
        *(Example(call="recommend", text=text) for text in texts),
        *(Example(call="plan", text=text) for text in plans[:1]),
        *_about_venues(run),
    ]


def _about_venues(run: Run) -> list[Example]:
    """The one that most people have written of, and the next of its kind."""
    table = run.view.table
    authors = run.view.said.counts.authors
    rows = [row for row in np.argsort(-authors, kind="stable")[:200] if not table.closed[row]]
    if not (rows := [row for row in rows if authors[row]]):
        return []
    kinds = set(table.categories[rows[0]])
    rivals = sorted(rows[1:], key=lambda row: -len(kinds.intersection(table.categories[row])))
    first, *second = run.venues([table.ids[row] for row in (rows[0], *rivals[:1])])
    return [
        Example(call="profile", text=first.name, venues=(first.id,)),
        *(
            Example(
                call="versus", text=f"{first.name} or {other.name}?", venues=(first.id, other.id)
            )
            for other in second
        ),
    ]
