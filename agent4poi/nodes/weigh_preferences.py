"""Phase 4's weights: today's questions, put to where the user went in contexts like this one."""

from langgraph.runtime import Runtime

from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking.preferences import MIN_VISITS, preference_weights, uniform

_LATEST_VENUES = 20  # each costs as much to judge as a candidate


def weigh_preferences(state: State, runtime: Runtime[Run]) -> State:
    run, context = runtime.context, state["context"]
    even: State = {"weights": uniform(len(state["questions"]))}
    visits = run.store.catalogue.visits(context.user) if context.user else []
    if len(visits) < MIN_VISITS or not state["candidates"]:
        return even
    matching = [visit.venue_id for visit in reversed(visits) if context.type.matches(visit)]
    latest = list(dict.fromkeys(matching))[:_LATEST_VENUES]
    judged = run.judge(
        {"context": context, "questions": state["questions"], "pending": latest}, run
    )
    verdicts = judged["verdicts"]
    rows = [
        [v.adjusted for v in verdicts[venue_id]] for venue_id in matching if venue_id in verdicts
    ]
    update: State = (
        {"weights": preference_weights(rows, run.settings.preference_temperature)} if rows else even
    )
    if failed := len(judged["failures"]):
        note = f"The preference weights leave out {failed} visited venues that could not be judged."
        update["warnings"] = [*state["warnings"], note]
    return update
