"""Has a chat model cite passages by number, so that it cannot invent a quotation."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel

from agent4poi.bank.rules import HINT
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Finding
from agent4poi.models.chat import layout
from agent4poi.models.chat.client import Client, tokens_in
from agent4poi.models.chat.failures import Overflow
from agent4poi.models.chat.schema import Bounds
from agent4poi.prompts.replies import Citation, Lower, for_each, up_to

_STRENGTHS = {"strong": 0.9, "weak": HINT}
MOST_CITED = 8  # passages for one question
_SHRINKS = (1, 2, 4)  # where the server finds the prompt too long after all


class FindingReply(BaseModel):
    passage: Citation
    stance: Annotated[Literal["for", "against", "context"], Lower]
    strength: Annotated[Literal["strong", "weak"], Lower]


FindingsReply = Annotated[list[FindingReply], up_to(MOST_CITED)]


def cite(
    client: Client,
    prompt: str,
    passages: Sequence[Passage],
    affordances: list[Affordance],
    priority: Callable[[], Sequence[int]],
) -> list[list[Finding]]:
    replies, shown = ask_about(client, prompt, FindingsReply, passages, affordances, priority)
    return [cited_findings(cited, shown) for cited in replies]


def ask_about(
    client: Client,
    prompt: str,
    kind: Any,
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
                prompt, values, for_each(kind, len(affordances)), Bounds(passages=len(shown))
            )
        except Overflow as error:
            overflow = error
        else:
            return [each for _, each in reply], shown
    raise overflow


def _fitting(priority: Sequence[int], costs: Sequence[int], room: int) -> list[int]:
    spent = np.cumsum([costs[row] for row in priority])
    return sorted(row for row, total in zip(priority, spent, strict=True) if total <= room)


def cited_findings(cited: list[FindingReply], shown: Sequence[Passage]) -> list[Finding]:
    first = {item.passage: item for item in reversed(cited)}
    return [
        Finding(passage=shown[number - 1], stance=item.stance, strength=_STRENGTHS[item.strength])
        for number, item in sorted(first.items())
    ]
