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
    cached = run.settings.refresh.isdisjoint(FIVE_STEPS)
    wanted = [item.key for item in affordances_of(state["questions"])]
    venues = run.venues(state["pending"])
    remembered = {
        venue.id: found
        for venue, key in zip(venues, run.memory_keys(venues, state), strict=True)
        if cached and (found := run.store.represented.get(key))
    }
    waiting = [venue for venue in venues if venue.id not in remembered]
    keys = {v.id: {item: run.judgment_key(v, item) for item in wanted} for v in waiting[:WAVE]}
    known = {}
    if cached and keys:
        every_key = (key for some in keys.values() for key in some.values())
        known = run.store.verdicts.get_models(every_key, Judgment)
    run.meter.add(cache_hits=len(known) + len(remembered) * len(wanted))
    return {
        "pending": [venue.id for venue in waiting[WAVE:]],
        "wave": {
            v: [item for item, key in some.items() if key not in known] for v, some in keys.items()
        },
        "judgments": state.get("judgments", {})
        | {v: judgments for v, (judgments, _) in remembered.items()}
        | {
            v: {item: known[key] for item, key in some.items() if key in known}
            for v, some in keys.items()
        },
        "verdicts": {v: list(verdicts) for v, (_, verdicts) in remembered.items()},
    }
