"""The keys under which a run's results are cached."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import digest
from agent4poi.domain.venue import Venue
from agent4poi.nodes.run.services import Services
from agent4poi.nodes.run.view import CatalogueView
from agent4poi.nodes.state import State
from agent4poi.settings import FIVE_STEPS


@dataclass(frozen=True)
class CacheKeys:
    services: Services
    view: CatalogueView

    def version(self, step: str) -> str:
        reasoner = self.services.reasoner
        theirs = reasoner.version(step) if step in (*FIVE_STEPS, "questions", "fused") else None
        ours = self.services.configuration.step_version(step)
        return digest(step, reasoner.identity, theirs, ours)

    def refreshes(self, step: str) -> bool:
        steps = FIVE_STEPS if step == "fused" else [step]
        return not self.services.settings.refresh.isdisjoint(steps)

    @cached_property
    def pipeline(self) -> str:
        """Everything but the venue and the question that a judgment depends on."""
        settings, changed = self.services.settings, self.services.configuration
        versions = [self.version(step) for step in (["fused"] if settings.fused else FIVE_STEPS)]
        versions += changed.versions(changed.wave)
        reading = settings.reviews, settings.use_attributes, sorted(settings.without)
        return digest(versions, self.services.calibration, reading, settings.fusion)

    def judgment_key(self, venue: Venue, affordance_key: str) -> str:
        """Finds a finished judgment without reading the evidence that it came from."""
        return digest(self.pipeline, self._content(venue), affordance_key)

    def judgment_of(self, venue: Venue, item: Affordance) -> str:
        """The same, with what the other venues' reviews add to it."""
        prominence = self.prominence(venue.id, item)
        return self.judgment_key(venue, f"{item.key} {prominence}" if prominence else item.key)

    def prominence(self, venue_id: str, item: Affordance) -> float:
        """The one input of step 5 that does not come from the venue alone."""
        if not self.services.settings.counts_reviews:
            return 0.0
        return self.view.said.in_verdict(venue_id, item)

    def memory_keys(self, venues: Sequence[Venue], state: State) -> list[Hashable]:
        """Find each venue's verdicts on all of the questions at once."""
        wording = [
            (q.text, [[(c.affordance.key, c.negated) for c in option] for option in q.options])
            for q in state["questions"]
        ]
        asked = digest(self.pipeline, self.services.settings.alpha, wording)
        said, day_at = self.view.said, state["context"].day_at
        return [
            (
                asked,
                self._content(v),
                v.hours and day_at(v),
                said.is_counted(v.id) and said.counts.key,
            )
            for v in venues
        ]

    def _content(self, venue: Venue) -> str:
        """A configuration's own nodes may tell apart venues that are alike to ours."""
        content = self.view.catalogue.content_key(venue)
        return f"{content} {venue.id}" if self.services.configuration.changes else content
