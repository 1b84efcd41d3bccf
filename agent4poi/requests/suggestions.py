"""Phase 1: fills up to K questions from the bank, near the context and apart from each other."""

from collections import Counter

from agent4poi.bank import Bank, Entry
from agent4poi.domain.context import ContextType
from agent4poi.domain.question import Needs, Question


def suggest(bank: Bank, situation: ContextType, needs: Needs, count: int) -> list[Question]:
    claims = [claim for question in needs.questions for claim in question.claims]
    taken = [bank[c.affordance.id] for c in claims if c.affordance.id and c.affordance.id in bank]
    refused = {claim.affordance.id for claim in claims if claim.negated}
    wanted = [entry for entry in taken if entry.id not in refused]
    scenes = {entry.scene for entry in wanted if entry.scene}
    if not scenes and not claims:
        scenes = {"dining"}  # with nothing asked for, an occasion is taken to be a meal or a drink

    merit: Counter[str] = Counter()
    for entry in wanted:
        merit.update({name: 30 - place for place, name in enumerate(entry.goes_with)})
    for entry in bank.values():
        met = [tags for tags in entry.suits if _holds(tags, situation)]
        if met and entry.scene in (None, *scenes) and not (wanted and entry.topic == "meal"):
            merit[entry.id] += max(1 if tags == "any" else 10 + len(tags.split()) for tags in met)

    chosen: list[Entry] = []
    for name in sorted(merit.keys() & bank.keys(), key=lambda name: (-merit[name], name)):
        entry = bank[name]
        fits = "outing" not in scenes or entry.scene != "dining" or "dining" in scenes
        if len(chosen) < count and fits and not any(_overlap(entry, o) for o in taken + chosen):
            chosen.append(entry)
    return [Question.about(entry.affordance, "context") for entry in chosen]


def _holds(tags: str, situation: ContextType) -> bool:
    return tags == "any" or set(tags.split()) <= set(" ".join(situation.tags).split())


def _overlap(a: Entry, b: Entry) -> bool:
    return a.id == b.id or a.id in b.covers or (a.topic is not None and a.topic == b.topic)
