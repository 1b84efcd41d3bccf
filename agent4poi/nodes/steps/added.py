"""A step that a configuration adds beside steps 1 to 3."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from langgraph.runtime import Runtime

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Finding, Reading
from agent4poi.domain.venue import Venue
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.runner import Job, Step, open_affordances


@dataclass(frozen=True)
class Inquiry:
    """One venue, and one thing that it may offer."""

    venue: Venue
    affordance: Affordance
    run: Run

    @property
    def passages(self) -> tuple[Passage, ...]:
        """The sentences of its photo descriptions, then of its texts, newest first."""
        return self.run.view.passages(self.venue.id).passages


def added_step(
    name: str, read: Callable[[Inquiry], Iterable[Finding]], state: State, runtime: Runtime[Run]
) -> State:
    run = runtime.context

    def reading(venue: Venue, affordance: Affordance) -> Reading:
        found = read(Inquiry(venue, affordance, run)) or ()
        marked = (
            f.model_copy(update={"passage": f.passage.model_copy(update={"step": name})})
            for f in found
        )
        return Reading(findings=tuple(marked))

    def job(venue_id: str, affordances: list[Affordance]) -> Job[Reading]:
        [venue] = run.venues([venue_id])
        inputs = venue.id, run.catalogue.content_key(venue), run.settings.use_attributes
        if not run.settings.use_attributes:
            venue = venue.without_hours().model_copy(update={"attributes": {}, "price": None})
        return Job(
            venue_id,
            affordances,
            lambda _: inputs,
            lambda some: [reading(venue, item) for item in some],
            shown=venue.facts(),
        )

    jobs = (job(*venue) for venue in open_affordances(state))
    readings, failures = Step(name, Reading, name).run(jobs, state, run)
    # Where it found nothing, steps 4 and 5 get what they would without it, and so find it cached.
    found = {v: {k: r for k, r in some.items() if r.findings} for v, some in readings.items()}
    return {"added": {name: found}, "failures": failures}
