"""Step 3 with a chat model, which reads the listing where no rule settles the question."""

from collections.abc import Sequence

from agent4poi.bank.rules import HINT, FactRules, attribute_passage, category_passage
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
