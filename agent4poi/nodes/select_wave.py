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
    wanted = [item.key for item in affordances_of(state["questions"])]
    keys = {
        venue.id: {item: run.judgment_key(venue, item) for item in wanted}
        for venue in run.venues(state["pending"][:WAVE])
    }
    known = {}
    if run.settings.refresh.isdisjoint(FIVE_STEPS):
        every_key = (key for some in keys.values() for key in some.values())
        known = run.store.verdicts.get_models(every_key, Judgment)
    run.meter.add(cache_hits=len(known))
    return {
        "pending": state["pending"][WAVE:],
        "wave": {
            v: [item for item, key in some.items() if key not in known] for v, some in keys.items()
        },
        "judgments": state.get("judgments", {})
        | {
            v: {item: known[key] for item, key in some.items() if key in known}
            for v, some in keys.items()
        },
    }
