"""Step 2: what the reviews, and any description, say."""

from langgraph.runtime import Runtime

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import Reading
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.evidence.unlisted import worth_reading_for
from agent4poi.nodes.steps.runner import Job, Step

STEP = Step("reviews", Reading, "Reading reviews")


def reviews(state: State, runtime: Runtime[Run]) -> State:
    run = runtime.context
    if "reviews" in run.settings.without:
        return {"reviews": {}}
    jobs = filter(None, (_job(run, *venue) for venue in worth_reading_for(state, run)))
    readings, failures = STEP.run(jobs, state, run)
    return {"reviews": readings, "failures": failures}


def _job(run: Run, venue_id: str, affordances: list[Affordance]) -> Job[Reading] | None:
    texts = run.view.passages(venue_id).written(run.settings.reviews)
    if not texts.passages:
        return None
    return Job(
        venue_id,
        affordances,
        lambda _: texts.digest,
        lambda some: run.reasoner.reviews(texts, some),
        shown=texts.passages,
    )
