"""A step 4 for which one objection is a conflict, as in docs/tutorial.md."""

from agent4poi import Configuration


def objecting(node, state, runtime):
    update = node(state, runtime)
    for venue, syntheses in update["syntheses"].items():
        for key, reading in state["reviews"].get(venue, {}).items():
            stances = {finding.stance for finding in reading.findings if finding.strength >= 0.5}
            if {"for", "against"} <= stances and not syntheses[key].conflict:
                syntheses[key] = syntheses[key].model_copy(update={"conflict": "Someone objects."})
    return update


any_objection = Configuration("strict").wrap("synthesize", objecting)
