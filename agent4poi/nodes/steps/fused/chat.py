"""The five steps in one call. Code checks the reply as it checks those of the steps."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel

from agent4poi.bank.rules import FactRules
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import CaseFindings, Fusion, Reading
from agent4poi.domain.venue import Facts
from agent4poi.models.chat import layout
from agent4poi.models.chat.client import Client
from agent4poi.nodes.steps.citing import FindingReply, ask_about, cited_findings
from agent4poi.nodes.steps.evidence import chat as reading
from agent4poi.nodes.steps.metadata.chat import listing_lines, settling
from agent4poi.nodes.steps.synthesize import chat as synthesis
from agent4poi.nodes.steps.verdict import chat as verdict
from agent4poi.prompts.replies import (
    up_to,
)
from agent4poi.search.passages import VenuePassages


class _Cited(BaseModel):
    findings: Annotated[list[FindingReply], up_to(6)]


class FusedReply(verdict.VerdictReply, synthesis.SynthesisReply, _Cited):
    """Its fields come in the order of the steps, so that the verdict is written last."""


def judge(
    client: Client, texts: VenuePassages, facts: Facts, affordances: Sequence[Affordance]
) -> list[Fusion]:
    listing = listing_lines(facts)

    def ask(group: list[Affordance]) -> list[Fusion]:
        chosen = reading.retrieved(client, texts, group)
        passages = [*listing, *chosen.passages]

        def priority() -> list[int]:
            texts = reading.most_relevant(chosen, group) if chosen.passages else []
            return [*range(len(listing)), *(len(listing) + row for row in texts)]

        language = layout.quoted(group[0].language)
        replies, shown = ask_about(
            client, "fused", FusedReply, passages, group, priority, language=language
        )
        return [
            _fusion(reply, shown, item, facts, texts.newest)
            for reply, item in zip(replies, group, strict=True)
        ]

    return layout.in_groups(affordances, ask)


def _fusion(
    reply: FusedReply, shown: list[Passage], item: Affordance, facts: Facts, newest: str | None
) -> Fusion:
    cited = cited_findings(reply.findings, shown)
    listed = FactRules(item).findings(facts)
    if not any(finding.settles for finding in listed):
        lines = [finding for finding in cited if finding.passage.modality == "metadata"]
        listed = settling(lines, item)
    readings = {
        step: Reading(
            findings=tuple(f for f in cited if f.passage.modality in kinds), newest=newest
        )
        for step, kinds in (("visual", ["photo"]), ("reviews", ["review", "description"]))
    }
    held = CaseFindings(readings=readings | {"metadata": Reading(findings=tuple(listed))})
    # The reply numbers passages, where step 4's numbers findings.
    basis = {shown[number - 1] for number in reply.basis}
    numbers = [n for n, f in enumerate(held.findings(), start=1) if f.passage in basis]
    drawn = synthesis.checked(reply.model_copy(update={"basis": numbers}), held)
    held = held.model_copy(update={"synthesis": drawn})
    weighed = verdict.needs_weighing(held)
    return Fusion(
        dossier=held,
        assessment=verdict.assessment(reply, held) if weighed else verdict.SILENT,
    )
