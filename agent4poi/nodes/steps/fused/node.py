"""The five steps in one call to a chat model."""

from langgraph.runtime import Runtime

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import Fusion
from agent4poi.nodes.reasoners.chat import ChatReasoner
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.runner import Job, Step, affordances_by_key, open_affordances
from agent4poi.nodes.steps.verdict.decide import decide

STEP = Step("fused", Fusion, "Reading and judging")


def fused(state: State, runtime: Runtime[Run]) -> State:
    run = runtime.context
    jobs = (_job(run, *venue) for venue in open_affordances(state))
    found, failures = STEP.run(jobs, state, run)
    asked = affordances_by_key(state)
    judgments = {
        v: state["judgments"][v]
        | {k: decide(asked[k], f.dossier, f.assessment, run.calibration) for k, f in some.items()}
        for v, some in found.items()
    }
    return {"judgments": state["judgments"] | judgments, "failures": failures}


def _job(run: Run, venue_id: str, affordances: list[Affordance]) -> Job[Fusion]:
    reasoner, texts = run.reasoner, run.view.passages(venue_id)
    assert isinstance(reasoner, ChatReasoner)  # checked when the agent was opened
    if run.settings.reviews == "recent":
        texts = texts.recent()
    facts = run.venues([venue_id])[0].facts(with_attributes=run.settings.use_attributes)
    return Job(
        venue_id,
        affordances,
        lambda _: (texts.digest, facts),
        lambda some: reasoner.fused(texts, facts, some),
        shown=texts.passages or facts,
    )
