"""Step 5: yes, no or uncertain, with a calibrated probability."""

from langgraph.runtime import Runtime

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import Assessment, Dossier
from agent4poi.domain.verdict import decide
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.step import Job, dossier, open_affordances, run_step


def verdict(state: State, runtime: Runtime[Run]) -> State:
    run = runtime.context
    dossiers = {
        venue_id: {key: dossier(state, venue_id, key, found) for key, found in syntheses.items()}
        for venue_id, syntheses in state["syntheses"].items()
    }
    jobs = (
        _job(run, venue_id, some, dossiers[venue_id]) for venue_id, some in open_affordances(state)
    )
    assessments, failures = run_step("verdict", Assessment, jobs, state, run)
    judgments = dict(state["judgments"])
    for venue_id, assessed in assessments.items():
        judgments[venue_id] = judgments[venue_id] | {
            key: decide(dossiers[venue_id][key], assessment, run.calibration)
            for key, assessment in assessed.items()
        }
    return {"judgments": judgments, "failures": failures}


def _job(
    run: Run, venue_id: str, affordances: list[Affordance], dossiers: dict[str, Dossier]
) -> Job[Assessment]:
    return Job(
        venue_id,
        affordances,
        lambda item: dossiers[item.key],
        lambda some: run.reasoner.verdict([(item, dossiers[item.key]) for item in some]),
    )
