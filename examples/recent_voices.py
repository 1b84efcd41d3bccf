"""Step 4 without old evidence, as in docs/tutorial.md."""

from agent4poi import Configuration

SINCE = "2025"


def recent(reading):
    kept = tuple(f for f in reading.findings if (f.passage.date or SINCE) >= SINCE)
    return reading.model_copy(update={"findings": kept})


def without_old_findings(node, state, runtime):
    readings = {
        step: {
            venue: {key: recent(reading) for key, reading in found.items()}
            for venue, found in state[step].items()
        }
        for step in ("visual", "reviews")
    }
    return node(state | readings, runtime)


recent_voices = Configuration("recent").wrap("synthesize", without_old_findings)
