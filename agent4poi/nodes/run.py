"""LangGraph's runtime context: what nodes work with but never checkpoint."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from agent4poi.domain.bank import Bank
from agent4poi.domain.base import digest
from agent4poi.domain.calibration import Calibration
from agent4poi.domain.venue import Venue
from agent4poi.nodes.state import State
from agent4poi.nodes.trained import Held, Trained
from agent4poi.nodes.versions import node_version
from agent4poi.progress import Progress
from agent4poi.reasoners.base import Reasoner
from agent4poi.reasoners.index import Index
from agent4poi.reasoners.material import Material
from agent4poi.reasoners.meter import Meter
from agent4poi.settings import FIVE_STEPS, Settings, Step
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.store import Store


@dataclass
class Run:
    """One for each request."""

    store: Store
    index: Index
    reasoner: Reasoner
    bank: Bank
    settings: Settings
    calibration: Calibration
    progress: Progress
    judge: Callable[[State, "Run"], State]
    """Takes `pending` venues through the five steps, outside the main graph's own waves."""
    meter: Meter = field(default_factory=Meter)
    stopped: BaseException | None = None
    """Set to make the steps in other threads give up too."""
    materials: dict[str, Material] = field(default_factory=dict)
    _venues: dict[str, Venue] = field(default_factory=dict)
    trained: Trained = field(default_factory=Held)
    snapshot: Catalogue | None = None
    """Stands in for the catalogue while a logged visit is replayed."""

    @property
    def catalogue(self) -> Catalogue:
        return self.snapshot or self.store.catalogue

    def venues(self, ids: Sequence[str]) -> list[Venue]:
        if missing := [venue_id for venue_id in ids if venue_id not in self._venues]:
            self._venues |= self.catalogue.venues(missing)
        return [self._venues[venue_id] for venue_id in ids]

    def material(self, venue_id: str) -> Material:
        """Read once for steps 1 and 2."""
        if venue_id not in self.materials:
            material = Material.of_venue(venue_id, self.catalogue, self.index)
            self.materials.setdefault(venue_id, material)
        return self.materials[venue_id]

    def version(self, step: Step) -> str:
        return digest(step, self.reasoner.identity, self.reasoner.version(step), node_version(step))

    def judgment_key(self, venue: Venue, affordance_key: str) -> str:
        """Finds a finished judgment without reading the evidence that it came from."""
        return digest(self.pipeline, self.catalogue.content_key(venue), affordance_key)

    def memory_keys(self, venues: Sequence[Venue], state: State) -> list[Hashable]:
        """Find each venue's verdicts on all of the questions at once."""
        wording = [
            (q.text, [[(c.affordance.key, c.negated) for c in option] for option in q.options])
            for q in state["questions"]
        ]
        asked, context = digest(self.pipeline, self.settings.alpha, wording), state["context"]
        content = self.catalogue.content_key
        return [(asked, content(v), v.hours and context.day_at(v)) for v in venues]

    @cached_property
    def pipeline(self) -> str:
        """Everything but the venue and the question that a judgment depends on."""
        versions = [self.version(step) for step in FIVE_STEPS]
        settings = self.settings
        reading = settings.reviews, settings.use_attributes, sorted(settings.without)
        return digest(versions, self.calibration, reading, settings.fusion)
