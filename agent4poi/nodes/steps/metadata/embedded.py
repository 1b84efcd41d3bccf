"""Step 3: attributes and categories are read in code; the judge sees only what no rule covers."""

from collections.abc import Sequence

from agent4poi.bank.rules import HINT, LEAN, FactRules, attribute_passage, category_passage
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Finding, Reading
from agent4poi.domain.venue import Facts
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.models.vectors import cosines
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.text.words import NEGATORS, mentions, words

_CLOSE = 0.5  # the cosine from which a fact is worth the judge's time
_BELIEVED = 0.7
_NAME = 0.9  # a Museum of Modern Art is a museum, though a Park Tavern is no park


def read(
    judge: PassageJudge, index: EmbeddingIndex, facts: Facts, affordances: Sequence[Affordance]
) -> list[Reading]:
    return [
        Reading(
            findings=tuple(_findings(judge, index, facts, item)),
            signals=_kinship(index, facts, item),
        )
        for item in affordances
    ]


def _kinship(index: EmbeddingIndex, facts: Facts, affordance: Affordance) -> dict[str, float]:
    """How much more its categories are like those that have it than like those that do not."""
    having, lacking = affordance.kinds_with, affordance.kinds_without
    if not (facts.categories and having and lacking):
        return {}
    own = index.texts(facts.categories)
    near, far = (cosines(own, index.texts(kinds)).max(axis=1).mean() for kinds in (having, lacking))
    return {"kinship": round(float(near - far), 3)}


def _findings(
    judge: PassageJudge, index: EmbeddingIndex, facts: Facts, affordance: Affordance
) -> list[Finding]:
    found = FactRules(affordance).findings(facts)
    if any(finding.settles for finding in found):
        return found
    if affordance.id is None:
        found += _unmapped(judge, index, facts, affordance)
    ruled_out = any(finding.stance == "against" for finding in found)
    is_more_than_a_name = affordance.graded or affordance.as_typed
    if not (ruled_out or is_more_than_a_name) and mentions(
        facts.name, affordance.words, affordance.unless
    ):
        name = Passage(modality="metadata", text=f"Name: {facts.name}")
        found.append(Finding(passage=name, stance="for", strength=_NAME))
    return found


def _unmapped(
    judge: PassageJudge, index: EmbeddingIndex, facts: Facts, affordance: Affordance
) -> list[Finding]:
    """The category or the attribute closest to a need that the bank has no rules for."""
    asked = set(words(affordance.label))
    whole = [name for name in facts.categories if asked == set(words(name))]
    if whole and NEGATORS.isdisjoint(words(affordance.question)):
        return [Finding(passage=category_passage(whole), stance="for", strength=1, settles=True)]
    readings = [
        (name, f"The place is listed under {name}.", category_passage([name]))
        for name in (() if affordance.as_typed else facts.categories)
    ]
    categories = len(readings)
    for name, value in facts.attributes.items():
        wording = {"yes": f"The place has {name}.", "no": f"The place has no {name}."}
        said = wording.get(value, f"The place's {name} is {value}.")
        topic = name if value in wording else f"{name} {value}"
        readings.append((topic, said, attribute_passage(name, value)))
    if not readings:
        return []
    topics = index.texts([topic for topic, _, _ in readings])
    closeness = cosines(topics, index.texts([affordance.label])[0])
    if closeness[closest := int(closeness.argmax())] < _CLOSE:
        return []
    _, said, passage = readings[closest]
    [(yes, no)] = judge.weigh([(affordance, said)])
    if max(yes, no) < _BELIEVED or (closest < categories and no > yes):
        return []
    # "Outdoor seating" is about a part of "heated outdoor seating", and so cannot settle it.
    is_whole = asked <= set(words(passage.text))
    settles = closest >= categories and is_whole
    strength = 1 if settles else LEAN if affordance.as_typed else HINT
    stance = "for" if yes > no else "against"
    return [
        Finding(
            passage=passage, stance=stance, strength=strength, settles=settles, guess=not settles
        )
    ]
