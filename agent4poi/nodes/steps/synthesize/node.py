"""Step 4: contradictions between the modalities, and conclusions that none supports alone."""

from pathlib import Path

from langgraph.runtime import Runtime

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import Synthesis
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.runner import Job, Step, findings_of, open_affordances, readings_of
from agent4poi.nodes.steps.synthesize.searchable import SearchableFindings

CONCLUSIONS = Path(__file__).parent / "conclusions.yaml"
STEP = Step("synthesize", Synthesis, "Comparing the evidence")


def synthesize(state: State, runtime: Runtime[Run]) -> State:
    run = runtime.context
    if "synthesize" in run.settings.without or run.settings.fusion == "late":
        skipped = {
            v: {item.key: Synthesis() for item in some} for v, some in open_affordances(state)
        }
        return {"syntheses": skipped}
    jobs = (_job(state, run, *venue) for venue in open_affordances(state))
    syntheses, failures = STEP.run(jobs, state, run)
    return {"syntheses": syntheses, "failures": failures}


def _job(state: State, run: Run, venue_id: str, affordances: list[Affordance]) -> Job[Synthesis]:
    every = run.view.passages(venue_id)
    read = {"reviews": every.written(run.settings.reviews), "visual": every.photos}
    texts = tuple(some for step, some in read.items() if venue_id in readings_of(state)[step])
    is_listed = run.settings.use_attributes and venue_id in readings_of(state)["metadata"]
    attributes = run.venues([venue_id])[0].facts(with_attributes=is_listed).attributes
    cases = {
        item.key: SearchableFindings(
            **dict(findings_of(state, venue_id, item.key)), texts=texts, attributes=attributes
        )
        for item in affordances
    }

    def inputs(item: Affordance) -> object:
        may_advise = item.conclusions or item.id is None
        searched = ([some.digest for some in texts], attributes) if may_advise else None
        return cases[item.key], item.conclusions, searched

    return Job(
        venue_id,
        affordances,
        inputs,
        lambda some: run.reasoner.synthesize([(item, cases[item.key]) for item in some]),
        shown={item.question: cases[item.key] for item in affordances},
    )
