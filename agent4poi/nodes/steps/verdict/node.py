"""Step 5: yes, no or uncertain, with a calibrated probability."""

from langgraph.runtime import Runtime

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.answer import Failure
from agent4poi.domain.findings import Assessment, CaseFindings
from agent4poi.domain.verdict import Judgment
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.runner import (
    Job,
    Step,
    affordances_by_key,
    findings_of,
    open_affordances,
    readings_of,
)
from agent4poi.nodes.steps.verdict.decide import averaged, decide

Cases = dict[str, dict[str, CaseFindings]]
Judged = tuple[dict[str, dict[str, Judgment]], dict[str, Failure]]

STEP = Step("verdict", Assessment, "Reaching verdicts")


def verdict(state: State, runtime: Runtime[Run]) -> State:
    run = runtime.context
    syntheses = state.get("syntheses", {})
    cases = {
        v: {a.key: findings_of(state, v, a.key, syntheses.get(v, {}).get(a.key)) for a in some}
        for v, some in open_affordances(state)
    }
    if "conflicts" in run.settings.without:
        cases = {v: {k: d.pooled() for k, d in some.items()} for v, some in cases.items()}
    judge = _judge_each_modality if run.settings.fusion == "late" else _judge
    judged, failures = judge(cases, state, run)
    judgments = state["judgments"] | {v: state["judgments"][v] | new for v, new in judged.items()}
    return {"judgments": judgments, "failures": failures}


def _judge(cases: Cases, state: State, run: Run) -> Judged:
    jobs = (_job(run, v, some, cases[v]) for v, some in open_affordances(state) if v in cases)
    assessments, failures = STEP.run(jobs, state, run)
    asked = affordances_by_key(state)

    def decided(venue_id: str, key: str, found: Assessment) -> Judgment:
        item, case = asked[key], cases[venue_id][key]
        if "reviews" in case.readings and (prominence := run.keys.prominence(venue_id, item)):
            found = found.model_copy(update={"signals": found.signals | {"prominence": prominence}})
        return decide(item, case, found, run.calibration)

    judgments = {
        v: {key: decided(v, key, found) for key, found in some.items()}
        for v, some in assessments.items()
    }
    return judgments, failures


def _judge_each_modality(cases: Cases, state: State, run: Run) -> Judged:
    apart = []
    failures: dict[str, Failure] = {}
    for step, read in readings_of(state).items():
        alone = {
            v: {key: CaseFindings(readings={step: read[v][key]}) for key in some if key in read[v]}
            for v, some in cases.items()
            if v in read
        }
        judged, failed = _judge(alone, state, run)
        apart.append(judged)
        failures |= failed
    asked = affordances_by_key(state)
    judgments = {
        v: {k: averaged([j[v][k] for j in apart if k in j.get(v, ())], asked[k]) for k in some}
        for v, some in cases.items()
        if v not in failures
    }
    return judgments, failures


def _job(
    run: Run, venue_id: str, affordances: list[Affordance], cases: dict[str, CaseFindings]
) -> Job[Assessment]:
    return Job(
        venue_id,
        [item for item in affordances if item.key in cases],
        lambda item: cases[item.key],
        lambda some: run.reasoner.verdict([(item, cases[item.key]) for item in some]),
    )
