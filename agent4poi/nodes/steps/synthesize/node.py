"""Step 4: contradictions between the modalities, and conclusions that none supports alone."""

from langgraph.runtime import Runtime

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import Synthesis
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.runner import Job, dossier, open_affordances, run_step


def synthesize(state: State, runtime: Runtime[Run]) -> State:
    run = runtime.context
    if "synthesize" in run.settings.without or run.settings.fusion == "late":
        skipped = {
            v: {item.key: Synthesis() for item in some} for v, some in open_affordances(state)
        }
        return {"syntheses": skipped}
    jobs = (_job(state, run, *venue) for venue in open_affordances(state))
    syntheses, failures = run_step("synthesize", Synthesis, jobs, state, run)
    return {"syntheses": syntheses, "failures": failures}


def _job(state: State, run: Run, venue_id: str, affordances: list[Affordance]) -> Job[Synthesis]:
    dossiers = {item.key: dossier(state, venue_id, item.key) for item in affordances}
    return Job(
        venue_id,
        affordances,
        lambda item: dossiers[item.key],
        lambda some: run.reasoner.synthesize([(item, dossiers[item.key]) for item in some]),
    )
