"""Steps 1 and 2 with a chat model, which is shown the passages that bear on the questions."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

import numpy as np

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import CaseFindings, Finding, Reading
from agent4poi.models.chat import layout
from agent4poi.models.chat.client import Client
from agent4poi.models.encoder import Vectors
from agent4poi.nodes.steps.citing import MOST_CITED, cite
from agent4poi.nodes.steps.weighing import is_lopsided, sides
from agent4poi.search.passages import FEW, VenuePassages

_IN_DISPUTE = 8  # more passages for a question on which the first ones disagree


def read_texts(
    client: Client, prompt: str, texts: VenuePassages, affordances: Sequence[Affordance]
) -> list[Reading]:
    def ask(chosen: VenuePassages, group: list[Affordance]) -> list[list[Finding]]:
        return cite(client, prompt, chosen.passages, group, lambda: most_relevant(chosen, group))

    def read(group: list[Affordance]) -> list[list[Finding]]:
        chosen = retrieved(client, texts, group)
        found = ask(chosen, group)
        for item, findings in zip(group, found, strict=True):
            is_left = len(chosen.passages) < len(texts.passages) or len(findings) >= MOST_CITED
            if is_left and _is_in_doubt(findings) and (rest := _unheard(texts, findings)).passages:
                rows = np.argsort(-np.maximum(*rest.relevance(item)), kind="stable")[:_IN_DISPUTE]
                findings += ask(_only(rest, rows.tolist()), [item])[0]
        return found

    return [
        Reading(findings=tuple(found), newest=texts.newest)
        for found in layout.in_groups(affordances, read)
    ]


def _is_in_doubt(findings: list[Finding]) -> bool:
    case = CaseFindings(readings={"": Reading(findings=tuple(findings))})
    support, opposition = map(len, sides(case))
    return bool(support and opposition) and not is_lopsided(support, opposition)


def _unheard(texts: VenuePassages, findings: list[Finding]) -> VenuePassages:
    heard = {finding.passage.speaker for finding in findings}
    return texts.where(lambda passage: passage.speaker not in heard)


def _only(texts: VenuePassages, rows: Sequence[int]) -> VenuePassages:
    return texts.where({texts.passages[row] for row in rows}.__contains__)


def retrieved(
    client: Client, texts: VenuePassages, affordances: Sequence[Affordance]
) -> VenuePassages:
    """The best few passages for each question, with as many for step 4's cues and the newest."""
    if client.depth is None or len(texts.passages) <= client.depth * (len(affordances) + 2):
        return texts
    return _only(texts, most_relevant(texts, affordances, client.depth))


def most_relevant(
    texts: VenuePassages, affordances: Sequence[Affordance], depth: int | None = None
) -> list[int]:
    """By turns: the best on each side of each question, the best for step 4's cues, the newest."""

    def best(*scores: Vectors) -> list[int]:
        orders = (np.argsort(-some, kind="stable").tolist() for some in scores)
        return list(dict.fromkeys(chain.from_iterable(zip(*orders, strict=True))))

    rankings: list[Sequence[int]] = [best(*texts.relevance(item)) for item in affordances]
    if cues := cue_statements(affordances):
        rankings.append(best(texts.closest(cues, FEW)))
    rankings.append(range(len(texts.passages)))
    turns = islice(zip(*rankings, strict=True), depth)
    return list(dict.fromkeys(chain.from_iterable(turns)))


def cue_statements(affordances: Iterable[Affordance]) -> list[str]:
    cues = (cue for item in affordances for rule in item.conclusions for cue in rule.cues)
    return sorted({statement for cue in cues for statement in cue.queries})
