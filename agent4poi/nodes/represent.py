"""Phase 3: each venue's verdict on each question, with the hours applied outside every cache."""

from langgraph.runtime import Runtime

from agent4poi.domain import representation
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State


def represent(state: State, runtime: Runtime[Run]) -> State:
    run, context, judgments = runtime.context, state["context"], state["judgments"]
    venues = run.venues(
        [venue_id for venue_id in state["wave"] if venue_id not in state["failures"]]
    )
    fresh = {run.judgment_key(v, key): (v.id, key) for v in venues for key in state["wave"][v.id]}
    run.store.verdicts.put_models(
        {name: judgments[venue_id][key] for name, (venue_id, key) in fresh.items()},
        {name: venue_id for name, (venue_id, _) in fresh.items()},
    )
    sees_hours = run.settings.use_attributes and "metadata" not in run.settings.without
    verdicts = {
        venue.id: [
            representation.represent(
                question,
                venue if sees_hours else venue.without_hours(),
                judgments[venue.id],
                day=context.day_at(venue),
                alpha=run.settings.alpha,
            )
            for question in state["questions"]
        ]
        for venue in venues
    }
    for venue, key in zip(venues, run.memory_keys(venues, state), strict=True):
        run.store.represented.put(key, (judgments[venue.id], verdicts[venue.id]))
    return {"verdicts": verdicts, "visual": {}, "reviews": {}, "metadata": {}, "syntheses": {}}
