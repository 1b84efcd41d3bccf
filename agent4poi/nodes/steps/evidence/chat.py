"""Steps 1 and 2 with a chat model, which is shown the passages that bear on the questions."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

import numpy as np

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import Finding, Reading
from agent4poi.models.chat import layout
from agent4poi.models.chat.client import Client
from agent4poi.nodes.steps.citing import cite
from agent4poi.search.passages import VenuePassages
from agent4poi.text.words import mentions


def read_texts(
    client: Client, prompt: str, texts: VenuePassages, affordances: Sequence[Affordance]
) -> list[Reading]:
    def ask(group: list[Affordance]) -> list[list[Finding]]:
        chosen = retrieved(client, texts, group)
        return cite(client, prompt, chosen.passages, group, lambda: most_relevant(chosen, group))

    return [
        Reading(findings=tuple(found), newest=texts.newest)
        for found in layout.in_groups(affordances, ask)
    ]


def retrieved(
    client: Client, texts: VenuePassages, affordances: Sequence[Affordance]
) -> VenuePassages:
    """The best few passages for each question, with as many for step 4's cues and the newest."""
    if client.depth is None or len(texts.passages) <= client.depth * (len(affordances) + 2):
        return texts
    rows = most_relevant(texts, affordances, client.depth)
    kept = {texts.passages[row] for row in rows}
    return texts.where(kept.__contains__)


def most_relevant(
    texts: VenuePassages, affordances: Sequence[Affordance], depth: int | None = None
) -> list[int]:
    """By turns: the best passage for each question, the best for step 4's cues, and the newest."""
    rankings: list[Sequence[int]] = []
    for item in affordances:
        closeness = texts.similarity([*item.queries, *item.counterexamples]).max(axis=1)
        phrases = (*item.words, *item.signs, *item.against)
        named = np.array([bool(mentions(p.text, phrases, item.unless)) for p in texts.passages])
        rankings.append(np.argsort(-closeness - 0.25 * named, kind="stable").tolist())
    if cues := cue_statements(affordances):
        rankings.append(np.argsort(-texts.similarity(cues).max(axis=1), kind="stable").tolist())
    rankings.append(range(len(texts.passages)))
    turns = islice(zip(*rankings, strict=True), depth)
    return list(dict.fromkeys(chain.from_iterable(turns)))


def cue_statements(affordances: Iterable[Affordance]) -> list[str]:
    cues = (cue for item in affordances for rule in item.conclusions for cue in rule.cues)
    return sorted({statement for cue in cues for statement in cue.statements})
