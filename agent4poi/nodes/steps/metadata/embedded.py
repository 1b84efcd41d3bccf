"""Step 3: attributes and categories are read in code; the judge sees only what no rule covers."""

from collections.abc import Sequence

from agent4poi.bank.rules import HINT, FactRules, attribute_passage, category_passage
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Finding, Reading
from agent4poi.domain.venue import Facts
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.text.words import mentions

_CLOSE = 0.5  # the cosine from which a fact is worth the judge's time
_BELIEVED = 0.6
_NAME = 0.9  # a Museum of Modern Art is a museum, though a Park Tavern is no park


def read(
    judge: PassageJudge, index: EmbeddingIndex, facts: Facts, affordances: Sequence[Affordance]
) -> list[Reading]:
    return [Reading(findings=tuple(_findings(judge, index, facts, item))) for item in affordances]


def _findings(
    judge: PassageJudge, index: EmbeddingIndex, facts: Facts, affordance: Affordance
) -> list[Finding]:
    found = FactRules(affordance).findings(facts)
    if any(finding.settles for finding in found):
        return found
    if affordance.id is None:
        found += _unmapped(judge, index, facts, affordance)
    ruled_out = any(finding.stance == "against" for finding in found)
    if not ruled_out and mentions(facts.name, affordance.words, affordance.unless):
        name = Passage(modality="metadata", text=f"Name: {facts.name}")
        found.append(Finding(passage=name, stance="for", strength=_NAME))
    return found


def _unmapped(
    judge: PassageJudge, index: EmbeddingIndex, facts: Facts, affordance: Affordance
) -> list[Finding]:
    """The category and the attribute closest to a need that the bank has no rules for."""
    readings = [
        (name, f"The place is listed under {name}.", category_passage([name]))
        for name in facts.categories
    ]
    for name, value in facts.attributes.items():
        wording = {"yes": f"The place has {name}.", "no": f"The place has no {name}."}
        said = wording.get(value, f"The place's {name} is {value}.")
        topic = name if value in wording else f"{name} {value}"
        readings.append((topic, said, attribute_passage(name, value)))
    if not readings:
        return []
    topics = index.texts([topic for topic, _, _ in readings])
    closeness = topics @ index.texts([affordance.label])[0]
    if closeness.max() < _CLOSE:
        return []
    closest = int(closeness.argmax())
    _, said, passage = readings[closest]
    is_attribute = closest >= len(facts.categories)
    denied = is_attribute and passage.text.endswith(": no")
    statement = affordance.opposite if denied else affordance.statement
    if statement is None or judge.entails([(said, statement)])[0] < _BELIEVED:
        return []
    settles = is_attribute and bool(mentions(passage.text, affordance.words))
    stance = "against" if denied else "for"
    return [
        Finding(
            passage=passage,
            stance=stance,
            strength=1 if settles else HINT,
            settles=settles,
            guess=not settles,
        )
    ]
