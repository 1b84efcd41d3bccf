"""Step 4: the model compares the findings, and code checks that what it reports has a basis."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel

from agent4poi.domain.findings import Case, CaseFindings, Finding, Synthesis
from agent4poi.models.chat import layout
from agent4poi.models.chat.client import Client
from agent4poi.models.chat.schema import Bounds
from agent4poi.nodes.steps.weighing import is_lopsided, sides
from agent4poi.prompts.replies import (
    Citation,
    Sentence,
    for_each,
    up_to,
)


class SynthesisReply(BaseModel):
    conflict: Sentence
    emergent: Sentence
    basis: Annotated[list[Citation], up_to(4)] = []


def synthesize(client: Client, cases: Sequence[Case]) -> list[Synthesis]:
    """Findings of one modality that agree leave nothing to compare, and cost no call."""
    worthwhile = [
        case for case in cases if _has_two_sides(case[1]) or _spans_modalities(case[1].findings())
    ]
    replies = layout.in_groups(worthwhile, lambda group: _ask(client, group))
    found = {
        affordance.key: reply for (affordance, _), reply in zip(worthwhile, replies, strict=True)
    }
    return [found.get(affordance.key, Synthesis()) for affordance, _ in cases]


def _ask(client: Client, cases: list[Case]) -> list[Synthesis]:
    blocks = []
    for number, (affordance, held) in enumerate(cases, start=1):
        lines = (
            layout.finding_line(n, finding) for n, finding in enumerate(held.findings(), start=1)
        )
        blocks.append("\n".join([layout.question_line(number, affordance.question), *lines]))
    values = {"cases": "\n\n".join(blocks), "language": layout.quoted(cases[0][0].language)}
    bounds = Bounds(passages=max(len(held.findings()) for _, held in cases))
    reply = client.ask("synthesize", values, for_each(SynthesisReply, len(cases)), bounds)
    return [checked(found, held) for (_, found), (_, held) in zip(reply, cases, strict=True)]


def checked(reply: SynthesisReply, held: CaseFindings) -> Synthesis:
    basis = [finding for n, finding in enumerate(held.findings(), start=1) if n in reply.basis]
    is_emergent = reply.emergent is not None and _spans_modalities(basis)
    return Synthesis(
        conflict=reply.conflict if _has_two_sides(held) else None,
        emergent=reply.emergent if is_emergent else None,
        basis=tuple(finding.passage for finding in basis) if is_emergent else (),
    )


def _has_two_sides(held: CaseFindings) -> bool:
    """Not where a few are outvoted by many who are no older."""
    few, many = sorted(sides(held), key=len)
    latest = [max((f.passage.date or "" for f in side), default="") for side in (few, many)]
    is_outvoted = is_lopsided(len(few), len(many)) and latest[0] <= latest[1]
    return bool(few) and (not is_outvoted or any(finding.settles for finding in few))


def _spans_modalities(findings: Sequence[Finding]) -> bool:
    return len({finding.passage.modality for finding in findings}) > 1
