"""A sixth step, for barriers that people mention in passing.

agent4poi ask --demo --config examples/accessibility.py the-copper-sextant "Is it step-free?"
"""

import re
from collections.abc import Iterator

from agent4poi import Configuration, Finding, Inquiry

BARRIER = re.compile(r"\b(stairs|steps (lead|descend)|steep steps|no (ramp|lift|elevator))\b", re.I)
LEVEL = re.compile(r"\b(a ramp|step-free|flat paved)\b", re.I)


def accessibility(inquiry: Inquiry) -> Iterator[Finding]:
    if inquiry.affordance.id != "wheelchair":
        return
    for passage in inquiry.passages:
        if BARRIER.search(passage.text):
            yield Finding(passage=passage, stance="against", strength=1, settles=True)
        elif LEVEL.search(passage.text):
            yield Finding(passage=passage, stance="for", strength=0.9)


step_free = Configuration("step-free").add_step("accessibility", accessibility)
