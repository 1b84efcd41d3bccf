"""Step 3 with a chat model, which reads the listing where no rule settles the question."""

from collections.abc import Sequence

from agent4poi.bank.rules import HINT, LEAN, FactRules, attribute_passage, category_passage
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Finding, Reading
from agent4poi.domain.venue import Facts
from agent4poi.models.chat import layout
from agent4poi.models.chat.client import Client
from agent4poi.nodes.steps.citing import cite


def read_listing(client: Client, facts: Facts, affordances: Sequence[Affordance]) -> list[Reading]:
    """What the bank's rules settle costs no call."""
    found = {item.key: FactRules(item).findings(facts) for item in affordances}
    unsettled = [item for item in affordances if not any(f.settles for f in found[item.key])]
    lines = listing_lines(facts)
    cited = layout.in_groups(
        unsettled, lambda group: cite(client, "metadata", lines, group, lambda: range(len(lines)))
    )
    for item, findings in zip(unsettled, cited, strict=True):
        found[item.key] = settling(findings, item)
    return [Reading(findings=tuple(found[item.key])) for item in affordances]


def listing_lines(facts: Facts) -> list[Passage]:
    return [
        attribute_passage("Name", facts.name),
        *([category_passage(facts.categories)] if facts.categories else []),
        *(attribute_passage(name, value) for name, value in facts.attributes.items()),
    ]


def settling(findings: Sequence[Finding], affordance: Affordance) -> list[Finding]:
    """A line of the listing that takes a side outright settles the question.

    The name never does, nor does the category say how good, how dear or how safe a place is.
    """

    def checked(finding: Finding) -> Finding:
        line = finding.passage.text.partition(": ")[0]
        is_loose = line in ("Name", "Category") or finding.strength <= HINT
        if is_loose and (affordance.graded or affordance.safety):
            return finding.model_copy(update={"strength": LEAN, "guess": True})
        if line == "Category" and affordance.as_typed:
            return finding.model_copy(update={"strength": HINT, "guess": True})
        outright = finding.strength > HINT and finding.stance != "context" and line != "Name"
        return finding.model_copy(update={"settles": outright})

    return [*map(checked, findings)]
