"""Steps 1 to 3: the model cites passages by number, so it cannot invent a quotation."""

from collections.abc import Callable, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from agent4poi.bank.rules import HINT, FactRules, attribute_passage, category_passage
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Finding, Reading
from agent4poi.domain.venue import Facts
from agent4poi.models.chat import layout
from agent4poi.models.chat.client import Client, tokens_in
from agent4poi.models.chat.failures import Overflow
from agent4poi.models.chat.schema import Bounds
from agent4poi.prompts.replies import FindingReply, reply_type
from agent4poi.search.passages import VenuePassages
from agent4poi.text.words import mentions

_STRENGTHS = {"strong": 0.9, "weak": HINT}
_SHRINKS = (1, 2, 4)  # where the server finds the prompt too long after all


def read_texts(
    client: Client, prompt: str, material: VenuePassages, affordances: Sequence[Affordance]
) -> list[Reading]:
    def ask(group: list[Affordance]) -> list[list[Finding]]:
        chosen = retrieved(client, material, group)
        return _cite(client, prompt, chosen.passages, group, lambda: most_relevant(chosen, group))

    return [
        Reading(findings=tuple(found), newest=material.newest)
        for found in layout.in_groups(affordances, ask)
    ]


def retrieved(
    client: Client, material: VenuePassages, affordances: Sequence[Affordance]
) -> VenuePassages:
    """The best few passages for each question, with as many for step 4's cues and the newest."""
    if client.depth is None or len(material.passages) <= client.depth * (len(affordances) + 2):
        return material
    rows = most_relevant(material, affordances, client.depth)
    kept = {material.passages[row] for row in rows}
    return material.where(kept.__contains__)


def read_listing(client: Client, facts: Facts, affordances: Sequence[Affordance]) -> list[Reading]:
    """What the bank's rules settle costs no call."""
    found = {item.key: FactRules(item).findings(facts) for item in affordances}
    unsettled = [item for item in affordances if not any(f.settles for f in found[item.key])]
    lines = listing_lines(facts)
    cited = layout.in_groups(
        unsettled, lambda group: _cite(client, "metadata", lines, group, lambda: range(len(lines)))
    )
    for item, findings in zip(unsettled, cited, strict=True):
        found[item.key] = settling(findings, lines[0])
    return [Reading(findings=tuple(found[item.key])) for item in affordances]


def listing_lines(facts: Facts) -> list[Passage]:
    return [
        attribute_passage("Name", facts.name),
        *([category_passage(facts.categories)] if facts.categories else []),
        *(attribute_passage(name, value) for name, value in facts.attributes.items()),
    ]


def settling(findings: Sequence[Finding], name: Passage) -> list[Finding]:
    """A line of the listing that takes a side outright settles the question. The name does not."""
    outright = (f.strength > HINT and f.stance != "context" and f.passage != name for f in findings)
    return [f.model_copy(update={"settles": x}) for f, x in zip(findings, outright, strict=True)]


def _cite(
    client: Client,
    prompt: str,
    passages: Sequence[Passage],
    affordances: list[Affordance],
    priority: Callable[[], Sequence[int]],
) -> list[list[Finding]]:
    replies, shown = ask_about(client, prompt, passages, affordances, priority)
    return [cited_findings(cited, shown) for cited in replies]


def ask_about(
    client: Client,
    prompt: str,
    passages: Sequence[Passage],
    affordances: list[Affordance],
    priority: Callable[[], Sequence[int]],
    **more: str,
) -> tuple[list[Any], list[Passage]]:
    """The reply for each affordance, and the passages that there was room to show."""
    questions = "\n".join(
        layout.question_line(n, a.question) for n, a in enumerate(affordances, start=1)
    )
    costs = [tokens_in(f"{layout.origin(p)}:\n{layout.passage_line(100, p)}\n") for p in passages]
    room = min(sum(costs), client.room(prompt, more | {"questions": questions, "passages": ""}))
    overflow = Overflow("The questions leave no room for evidence. Raise AGENT4POI_CONTEXT_TOKENS.")
    for shrink in _SHRINKS:
        rows = (
            range(len(passages))
            if sum(costs) <= room // shrink
            else _fitting(priority(), costs, room // shrink)
        )
        if not (shown := [passages[row] for row in rows]):
            break
        values = more | {"questions": questions, "passages": layout.passage_lines(shown)}
        try:
            reply = client.ask(
                prompt, values, reply_type(prompt, len(affordances)), Bounds(passages=len(shown))
            )
        except Overflow as error:
            overflow = error
        else:
            return [each for _, each in reply], shown
    raise overflow


def _fitting(priority: Sequence[int], costs: Sequence[int], room: int) -> list[int]:
    spent = np.cumsum([costs[row] for row in priority])
    return sorted(row for row, total in zip(priority, spent, strict=True) if total <= room)


def most_relevant(
    material: VenuePassages, affordances: Sequence[Affordance], depth: int | None = None
) -> list[int]:
    """By turns: the best passage for each question, the best for step 4's cues, and the newest."""
    rankings: list[Sequence[int]] = []
    for item in affordances:
        closeness = material.similarity([*item.queries, *item.counterexamples]).max(axis=1)
        phrases = (*item.words, *item.signs, *item.against)
        named = np.array([bool(mentions(p.text, phrases, item.unless)) for p in material.passages])
        rankings.append(np.argsort(-closeness - 0.25 * named, kind="stable").tolist())
    if cues := sorted(
        {s for a in affordances for rule in a.conclusions for c in rule.cues for s in c.statements}
    ):
        rankings.append(np.argsort(-material.similarity(cues).max(axis=1), kind="stable").tolist())
    rankings.append(range(len(material.passages)))
    turns = islice(zip(*rankings, strict=True), depth)
    return list(dict.fromkeys(chain.from_iterable(turns)))


def cited_findings(cited: list[FindingReply], shown: Sequence[Passage]) -> list[Finding]:
    first = {item.passage: item for item in reversed(cited)}
    return [
        Finding(passage=shown[number - 1], stance=item.stance, strength=_STRENGTHS[item.strength])
        for number, item in sorted(first.items())
    ]
