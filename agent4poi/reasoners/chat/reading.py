"""Steps 1 to 3: the model cites passages by number, so it cannot invent a quotation."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.evidence import Passage
from agent4poi.domain.facts import HINT, FactRules, attribute_passage, category_passage
from agent4poi.domain.findings import Finding, Reading
from agent4poi.domain.venue import Facts
from agent4poi.domain.words import mentions
from agent4poi.prompts.replies import FindingReply, reply_type
from agent4poi.reasoners.chat import layout
from agent4poi.reasoners.chat.client import Client, tokens_in
from agent4poi.reasoners.chat.failures import Overflow
from agent4poi.reasoners.chat.schema import Bounds
from agent4poi.reasoners.material import Material

_STRENGTHS = {"strong": 0.9, "weak": HINT}
_SHRINKS = (1, 2, 4)  # where the server finds the prompt too long after all


def read_texts(
    client: Client, prompt: str, material: Material, affordances: Sequence[Affordance]
) -> list[Reading]:
    def ask(group: list[Affordance]) -> list[list[Finding]]:
        return _cite(client, prompt, material.passages, group, lambda: _by_promise(material, group))

    return [
        Reading(findings=tuple(found), newest=material.newest)
        for found in layout.in_groups(affordances, ask)
    ]


def read_listing(client: Client, facts: Facts, affordances: Sequence[Affordance]) -> list[Reading]:
    """What the bank's rules settle costs no call."""
    found = {item.key: FactRules(item).findings(facts) for item in affordances}
    unsettled = [item for item in affordances if not any(f.settles for f in found[item.key])]
    lines = [
        attribute_passage("Name", facts.name),
        *([category_passage(facts.categories)] if facts.categories else []),
    ]
    lines += [attribute_passage(name, value) for name, value in facts.attributes.items()]
    cited = layout.in_groups(
        unsettled, lambda group: _cite(client, "metadata", lines, group, lambda: range(len(lines)))
    )
    for item, findings in zip(unsettled, cited, strict=True):
        found[item.key] = [
            f.model_copy(
                update={
                    "settles": f.strength > HINT and f.stance != "context" and f.passage != lines[0]
                }
            )
            for f in findings
        ]
    return [Reading(findings=tuple(found[item.key])) for item in affordances]


def _cite(
    client: Client,
    prompt: str,
    passages: Sequence[Passage],
    affordances: list[Affordance],
    priority: Callable[[], Sequence[int]],
) -> list[list[Finding]]:
    questions = "\n".join(
        layout.question_line(n, a.question) for n, a in enumerate(affordances, start=1)
    )
    costs = [tokens_in(f"{layout.origin(p)}:\n{layout.passage_line(100, p)}\n") for p in passages]
    room = min(sum(costs), client.room(prompt, {"questions": questions, "passages": ""}))
    overflow = Overflow("The questions leave no room for evidence. Raise AGENT4POI_CONTEXT_TOKENS.")
    for shrink in _SHRINKS:
        rows = (
            range(len(passages))
            if sum(costs) <= room // shrink
            else _fitting(priority(), costs, room // shrink)
        )
        if not (shown := [passages[row] for row in rows]):
            break
        values = {"questions": questions, "passages": layout.passage_lines(shown)}
        try:
            reply = client.ask(
                prompt, values, reply_type(prompt, len(affordances)), Bounds(passages=len(shown))
            )
        except Overflow as error:
            overflow = error
        else:
            return [_findings(cited, shown) for _, cited in reply]
    raise overflow


def _fitting(priority: Sequence[int], costs: Sequence[int], room: int) -> list[int]:
    spent = np.cumsum([costs[row] for row in priority])
    return sorted(row for row, total in zip(priority, spent, strict=True) if total <= room)


def _by_promise(material: Material, affordances: Sequence[Affordance]) -> list[int]:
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
    return list(dict.fromkeys(chain.from_iterable(zip(*rankings, strict=True))))


def _findings(cited: list[FindingReply], shown: Sequence[Passage]) -> list[Finding]:
    first = {item.passage: item for item in reversed(cited)}
    return [
        Finding(passage=shown[number - 1], stance=item.stance, strength=_STRENGTHS[item.strength])
        for number, item in sorted(first.items())
    ]
