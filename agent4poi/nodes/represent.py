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
    run.store.verdicts.put_models(
        {
            run.judgment_key(v, key): judgments[v.id][key]
            for v in venues
            for key in state["wave"][v.id]
        }
    )
    verdicts = {
        venue.id: [
            representation.represent(
                question,
                venue if run.settings.use_attributes else venue.without_hours(),
                judgments[venue.id],
                day=context.day_at(venue),
                alpha=run.settings.alpha,
            )
            for question in state["questions"]
        ]
        for venue in venues
    }
    return {"verdicts": verdicts, "visual": {}, "reviews": {}, "metadata": {}, "syntheses": {}}
