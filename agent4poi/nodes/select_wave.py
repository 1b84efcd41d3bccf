"""Takes the next few venues, and looks up what has been judged of them before."""

from langgraph.runtime import Runtime

from agent4poi.domain.question import affordances_of
from agent4poi.domain.verdict import Judgment
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.settings import FIVE_STEPS

WAVE = 32  # venues; bounds the evidence held in memory and the size of a checkpoint


def select_wave(state: State, runtime: Runtime[Run]) -> State:
    run = runtime.context
    run.materials.clear()
    update = remembered(state, run)
    wanted = [item.key for item in affordances_of(state["questions"])]
    keys = {
        venue.id: {item: run.judgment_key(venue, item) for item in wanted}
        for venue in run.venues(update["pending"][:WAVE])
    }
    known = {}
    if keys and run.settings.refresh.isdisjoint(FIVE_STEPS):
        every_key = (key for some in keys.values() for key in some.values())
        known = run.store.verdicts.get_models(every_key, Judgment)
    run.meter.add(cache_hits=len(known))
    return update | {
        "pending": update["pending"][WAVE:],
        "wave": {
            v: [item for item, key in some.items() if key not in known] for v, some in keys.items()
        },
        "judgments": update["judgments"]
        | {
            v: {item: known[key] for item, key in some.items() if key in known}
            for v, some in keys.items()
        },
    }


def remembered(state: State, run: Run) -> State:
    """Settles the pending venues whose verdicts are in memory, which need no wave."""
    venues = run.venues(state["pending"]) if run.settings.refresh.isdisjoint(FIVE_STEPS) else []
    found = {
        venue.id: entry
        for venue, key in zip(venues, run.memory_keys(venues, state), strict=True)
        if (entry := run.store.represented.get(key))
    }
    run.meter.add(cache_hits=sum(len(judgments) for judgments, _ in found.values()))
    return {
        "pending": [venue_id for venue_id in state["pending"] if venue_id not in found],
        "judgments": state.get("judgments", {}) | {v: entry[0] for v, entry in found.items()},
        "verdicts": {v: list(entry[1]) for v, entry in found.items()},
    }
