"""Step 3: what the category, price and attributes say. Hours are checked in `represent`."""

from langgraph.runtime import Runtime

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import Reading
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.runner import Job, Step, open_affordances

STEP = Step("metadata", Reading, "Reading listings")


def metadata(state: State, runtime: Runtime[Run]) -> State:
    run = runtime.context
    if "metadata" in run.settings.without:
        return {"metadata": {}}
    jobs = (_job(run, *venue) for venue in open_affordances(state))
    readings, failures = STEP.run(jobs, state, run)
    return {"metadata": readings, "failures": failures}


def _job(run: Run, venue_id: str, affordances: list[Affordance]) -> Job[Reading]:
    facts = run.venues([venue_id])[0].facts(with_attributes=run.settings.use_attributes)
    return Job(
        venue_id,
        affordances,
        lambda _: facts,
        lambda some: run.reasoner.metadata(facts, some),
        facts,
    )
