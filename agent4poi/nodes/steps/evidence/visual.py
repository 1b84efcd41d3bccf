"""Step 1: what the photo descriptions show."""

from langgraph.runtime import Runtime

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import Reading
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.evidence.unlisted import worth_reading_for
from agent4poi.nodes.steps.runner import Job, Step

STEP = Step("visual", Reading, "Reading photos")


def visual(state: State, runtime: Runtime[Run]) -> State:
    run = runtime.context
    if "visual" in run.settings.without:
        return {"visual": {}}
    jobs = filter(None, (_job(run, *venue) for venue in worth_reading_for(state, run)))
    readings, failures = STEP.run(jobs, state, run)
    return {"visual": readings, "failures": failures}


def _job(run: Run, venue_id: str, affordances: list[Affordance]) -> Job[Reading] | None:
    photos = run.view.passages(venue_id).photos
    affordances = [item for item in affordances if not item.spend]
    if not (photos.passages and affordances):
        return None
    return Job(
        venue_id,
        affordances,
        lambda _: photos.digest,
        lambda some: run.reasoner.visual(photos, some),
        shown=photos.passages,
    )
