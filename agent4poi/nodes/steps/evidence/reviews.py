"""Step 2: what the reviews, and any description, say."""

from collections.abc import Sequence

from langgraph.runtime import Runtime

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import Reading
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.evidence import prices
from agent4poi.nodes.steps.evidence.allergens import with_foods_served
from agent4poi.nodes.steps.evidence.unlisted import worth_reading_for
from agent4poi.nodes.steps.runner import Job, Step
from agent4poi.search.passages import VenuePassages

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
        lambda some: _read(texts, some, run),
        shown=texts.passages,
    )


def _read(texts: VenuePassages, affordances: Sequence[Affordance], run: Run) -> list[Reading]:
    """Sums are compared, and allergens found, in code, whatever the model."""
    others = [item for item in affordances if not item.spend]
    read = list(run.reasoner.reviews(texts, others)) if others else []
    for place, item in enumerate(affordances):
        if item.spend:
            read.insert(place, prices.read(texts, item))
        elif item.safety and place < len(read):
            read[place] = with_foods_served(Reading.model_validate(read[place]), texts, item)
    return read
