"""Step 5: the model's answer and confidence, as a signal that calibration can correct."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import (
    BaseModel,
    Field,
    ValidationInfo,
    WrapValidator,
)

from agent4poi.domain.calibration import Calibration, logit
from agent4poi.domain.findings import Assessment, Case, CaseFindings
from agent4poi.models.chat import layout
from agent4poi.models.chat.client import Client
from agent4poi.models.chat.schema import Bounds
from agent4poi.nodes.steps.verdict.decide import COMMIT
from agent4poi.prompts.replies import (
    Lower,
    for_each,
)

# Takes the model at its word until `agent4poi calibrate` has been run.
CALIBRATION = Calibration(weights={"stated": 1.0, "silent": -0.6, "prominence": 0.3})
SILENT = Assessment(signals={"silent": 1})


def _as_share(given: object, number: Callable[[object], float], info: ValidationInfo) -> float:
    """The prompt asks for 0 to 100, so 1 is one in a hundred unless it is plainly a fraction."""
    written = str(given).strip()
    value = number(written.removesuffix("%") if isinstance(given, str) else given)
    others = (info.context or {}).get("reply", {}).values()
    beside_fractions = any(
        isinstance(each, dict) and re.fullmatch(r"0?\.\d*[1-9]", str(each.get("confidence")))
        for each in others
    )
    is_fraction = value <= 1 and "%" not in written and ("." in written or beside_fractions)
    return value if is_fraction else value / 100


class VerdictReply(BaseModel):
    answer: Annotated[Literal["yes", "no", "uncertain"], Lower]
    confidence: Annotated[
        float,
        Field(ge=0, le=100, json_schema_extra={"type": "integer"}),  # llama.cpp bounds only these
        WrapValidator(_as_share),
    ]


def assess(client: Client, cases: Sequence[Case]) -> list[Assessment]:
    """Silence, and a stated fact that nothing contradicts, cost no call."""
    undecided = [case for case in cases if needs_weighing(case[1])]
    replies = layout.in_groups(undecided, lambda group: _ask(client, group))
    found = {
        affordance.key: reply for (affordance, _), reply in zip(undecided, replies, strict=True)
    }
    return [found.get(affordance.key, SILENT) for affordance, _ in cases]


def needs_weighing(held: CaseFindings) -> bool:
    return bool(
        held.synthesis.conflict or (held.findings("for", "against") and not held.settled_by)
    )


def _ask(client: Client, cases: list[Case]) -> list[Assessment]:
    blocks = []
    for number, (affordance, held) in enumerate(cases, start=1):
        lines = [layout.question_line(number, affordance.question)]
        lines += [
            layout.finding_line(n, f)
            for n, f in enumerate(held.findings("for", "against"), start=1)
        ]
        if conflict := held.synthesis.conflict:
            lines.append(f"Conflict: {layout.quoted(conflict)}")
        blocks.append("\n".join(lines))
    reply = client.ask(
        "verdict", {"cases": "\n\n".join(blocks)}, for_each(VerdictReply, len(cases)), Bounds()
    )
    return [assessment(stated, held) for (_, stated), (_, held) in zip(reply, cases, strict=True)]


def assessment(reply: VerdictReply, held: CaseFindings) -> Assessment:
    return Assessment(signals={"stated": round(logit(_probability(reply, held)), 4)})


def _probability(reply: VerdictReply, held: CaseFindings) -> float:
    """Of yes. Where the number and the answer disagree, the answer wins."""
    if reply.answer != "uncertain":
        sure = max(reply.confidence, 0.5)
        return sure if reply.answer == "yes" else 1 - sure
    if held.synthesis.conflict:  # which keeps the verdict uncertain by itself
        return reply.confidence
    return min(max(reply.confidence, 1.01 - COMMIT), COMMIT - 0.01)
