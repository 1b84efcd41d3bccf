"""The five steps in one call. Code checks the reply as it checks those of the steps."""

from collections.abc import Sequence

from agent4poi.bank.rules import FactRules
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import CaseFindings, Fusion, Reading
from agent4poi.domain.venue import Facts
from agent4poi.models.chat import layout
from agent4poi.models.chat.client import Client
from agent4poi.nodes.steps.evidence import chat as reading
from agent4poi.nodes.steps.synthesize import chat as synthesis
from agent4poi.nodes.steps.verdict import chat as verdict
from agent4poi.prompts.replies import FusedReply
from agent4poi.search.passages import VenuePassages


def judge(
    client: Client, material: VenuePassages, facts: Facts, affordances: Sequence[Affordance]
) -> list[Fusion]:
    listing = reading.listing_lines(facts)

    def ask(group: list[Affordance]) -> list[Fusion]:
        chosen = reading.retrieved(client, material, group)
        passages = [*listing, *chosen.passages]

        def priority() -> list[int]:
            texts = reading.most_relevant(chosen, group) if chosen.passages else []
            return [*range(len(listing)), *(len(listing) + row for row in texts)]

        language = layout.quoted(group[0].language)
        replies, shown = reading.ask_about(
            client, "fused", passages, group, priority, language=language
        )
        return [
            _fusion(reply, shown, item, facts, material.newest)
            for reply, item in zip(replies, group, strict=True)
        ]

    return layout.in_groups(affordances, ask)


def _fusion(
    reply: FusedReply, shown: list[Passage], item: Affordance, facts: Facts, newest: str | None
) -> Fusion:
    cited = reading.cited_findings(reply.findings, shown)
    listed = FactRules(item).findings(facts)
    if not any(finding.settles for finding in listed):
        lines = [finding for finding in cited if finding.passage.modality == "metadata"]
        listed = reading.settling(lines, reading.listing_lines(facts)[0])
    readings = {
        step: Reading(
            findings=tuple(f for f in cited if f.passage.modality in kinds), newest=newest
        )
        for step, kinds in (("visual", ["photo"]), ("reviews", ["review", "description"]))
    }
    dossier = CaseFindings(readings=readings | {"metadata": Reading(findings=tuple(listed))})
    # The reply numbers passages, where step 4's numbers findings.
    basis = {shown[number - 1] for number in reply.basis}
    numbers = [n for n, f in enumerate(dossier.findings(), start=1) if f.passage in basis]
    drawn = synthesis.checked(reply.model_copy(update={"basis": numbers}), dossier)
    dossier = dossier.model_copy(update={"synthesis": drawn})
    weighed = verdict.needs_weighing(dossier)
    return Fusion(
        dossier=dossier,
        assessment=verdict.assessment(reply, dossier) if weighed else verdict.SILENT,
    )
