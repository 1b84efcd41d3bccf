"""Step 5: yes, no or uncertain, with a calibrated probability."""

from langgraph.runtime import Runtime

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.answer import Failure
from agent4poi.domain.findings import Assessment, CaseFindings
from agent4poi.domain.verdict import Judgment, averaged, decide
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.runner import Job, dossier, open_affordances, readings_of, run_step

Dossiers = dict[str, dict[str, CaseFindings]]
Judged = tuple[dict[str, dict[str, Judgment]], dict[str, Failure]]


def verdict(state: State, runtime: Runtime[Run]) -> State:
    run = runtime.context
    syntheses = state.get("syntheses", {})
    dossiers = {
        v: {a.key: dossier(state, v, a.key, syntheses.get(v, {}).get(a.key)) for a in some}
        for v, some in open_affordances(state)
    }
    if "conflicts" in run.settings.without:
        dossiers = {v: {k: d.pooled() for k, d in some.items()} for v, some in dossiers.items()}
    judge = _judge_each_modality if run.settings.fusion == "late" else _judge
    judged, failures = judge(dossiers, state, run)
    judgments = state["judgments"] | {v: state["judgments"][v] | new for v, new in judged.items()}
    return {"judgments": judgments, "failures": failures}


def _judge(dossiers: Dossiers, state: State, run: Run) -> Judged:
    jobs = (_job(run, v, some, dossiers[v]) for v, some in open_affordances(state) if v in dossiers)
    assessments, failures = run_step("verdict", Assessment, jobs, state, run)
    judgments = {
        v: {key: decide(dossiers[v][key], found, run.calibration) for key, found in some.items()}
        for v, some in assessments.items()
    }
    return judgments, failures


def _judge_each_modality(dossiers: Dossiers, state: State, run: Run) -> Judged:
    apart = []
    failures: dict[str, Failure] = {}
    for step, read in readings_of(state).items():
        alone = {
            v: {key: CaseFindings(readings={step: read[v][key]}) for key in some if key in read[v]}
            for v, some in dossiers.items()
            if v in read
        }
        judged, failed = _judge(alone, state, run)
        apart.append(judged)
        failures |= failed
    judgments = {
        v: {key: averaged([j[v][key] for j in apart if key in j.get(v, ())]) for key in some}
        for v, some in dossiers.items()
        if v not in failures
    }
    return judgments, failures


def _job(
    run: Run, venue_id: str, affordances: list[Affordance], dossiers: dict[str, CaseFindings]
) -> Job[Assessment]:
    return Job(
        venue_id,
        [item for item in affordances if item.key in dossiers],
        lambda item: dossiers[item.key],
        lambda some: run.reasoner.verdict([(item, dossiers[item.key]) for item in some]),
    )
