"""Step 2 for an allergy: that a kitchen uses the food is a warning, however well it is praised."""

import re

import numpy as np

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import Finding, Reading
from agent4poi.search.passages import VenuePassages
from agent4poi.text.terms import terms
from agent4poi.text.words import mentions, spans, words

_STRENGTH = 0.75
_OF_THE_MENU = 0.05  # the share of authors from which a food is more than a stray dish
_QUOTED = 3
_NO_DISH = ("gluten", "celiac", "coeliac", "diabetic", "diabetes", "lactose", "dairy", "sugar")
_OF_CARE = re.compile(r"allerg|intoleran|co?eliac|\bsafe|free\b|vegan|separate|dedicated", re.I)
_NOT_THAT_FOOD = (
    "peanut butter", "almond milk", "oat milk", "soy milk", "coconut milk", "coconut cream",
    "oyster mushroom", "almond flour", "rice flour", "go nuts", "drive me nuts",
)  # fmt: skip


def with_foods_served(reading: Reading, texts: VenuePassages, item: Affordance) -> Reading:
    """Sentences that speak of allergies or of leaving a food out are the model's to weigh."""
    foods = [food for food in item.words if food not in _NO_DISH]
    idioms = [idiom for idiom in _NOT_THAT_FOOD if words(idiom)[0] not in foods]
    naming = (
        texts.passages[row] for row in np.flatnonzero(texts.using(tuple(foods), tuple(idioms)))
    )
    served = [p for p in naming if not _OF_CARE.search(p.text) and _affirms(p.text, foods)]
    is_used = len({p.speaker for p in served}) >= _OF_THE_MENU * len(texts.posts)
    warnings = [Finding(passage=p, stance="against", strength=_STRENGTH) for p in served[:_QUOTED]]
    kept = [f for f in reading.findings if f.passage not in served]
    return reading.model_copy(update={"findings": (*kept, *warnings * is_used)})


def is_about_it(finding: Finding, item: Affordance) -> bool:
    """The judge finds any complaint a little unsafe."""
    text = finding.passage.text
    return bool(mentions(text, (*item.words, *item.signs)) or "allerg" in text.lower())


def _affirms(text: str, foods: list[str]) -> bool:
    said = terms(text)
    return any(any(spans(said, words(food))) for food in foods)
