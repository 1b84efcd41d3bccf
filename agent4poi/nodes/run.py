"""LangGraph's runtime context: what nodes work with but never checkpoint."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from agent4poi.bank import Bank
from agent4poi.domain.base import digest
from agent4poi.domain.calibration import Calibration
from agent4poi.domain.trace import Span
from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import BusyError
from agent4poi.graph.configuration import DEFAULT, Configuration
from agent4poi.models.meter import Meter
from agent4poi.nodes.phases.trained import GivenModels, Trained
from agent4poi.nodes.reasoners.protocol import Reasoner
from agent4poi.nodes.state import State
from agent4poi.nodes.versions import node_version
from agent4poi.progress import Progress
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.search.passages import VenuePassages
from agent4poi.settings import FIVE_STEPS, Settings
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.store import Store
from agent4poi.store.venue_table import VenueTable


@dataclass
class Run:
    """One for each request."""

    store: Store
    index: EmbeddingIndex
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
    materials: dict[str, VenuePassages] = field(default_factory=dict)
    _venues: dict[str, Venue] = field(default_factory=dict)
    trained: Trained = field(default_factory=GivenModels)
    snapshot: Catalogue | None = None
    """Stands in for the catalogue: a logged visit's past, or venues that came with the request."""
    configuration: Configuration = DEFAULT
    stops_early: bool = False
    """At a limit of the meter, rank what there is and raise nothing."""
    cut_short: str | None = None
    """The limit that was reached."""
    recalls: bool = True
    """False takes finished verdicts through the steps again, and through their caches."""
    watcher: Callable[[Span, State], None] | None = None
    """Is told of each node that has run, with the state after it."""
    traced: bool = False
    """The watcher also gets every prompt and reply."""
    pause: Callable[[], None] | None = None
    """Of a run in the background: blocks while others should go first."""

    @property
    def catalogue(self) -> Catalogue:
        return self.snapshot or self.store.catalogue

    @cached_property
    def revision(self) -> str | None:
        return self.catalogue.revision()

    @cached_property
    def directory(self) -> VenueTable:
        return self.catalogue.table(self.revision)

    def visits(self, user: str | None) -> list[Visit]:
        if user and user not in self._visits:
            self._visits[user] = self.catalogue.visits(user)
        return self._visits[user] if user else []

    @cached_property
    def _visits(self) -> dict[str, list[Visit]]:
        return {}

    def venues(self, ids: Sequence[str]) -> list[Venue]:
        if missing := [venue_id for venue_id in ids if venue_id not in self._venues]:
            self._venues |= self.catalogue.venues_at(self.revision, missing)
            if any(venue_id not in self._venues for venue_id in missing):
                raise BusyError("A venue was removed while this request ran. Try again.")
        return [self._venues[venue_id] for venue_id in ids]

    def material(self, venue_id: str) -> VenuePassages:
        """Read once for steps 1 and 2."""
        if venue_id not in self.materials:
            material = VenuePassages.of_venue(venue_id, self.catalogue, self.index)
            self.materials.setdefault(venue_id, material)
        return self.materials[venue_id]

    def version(self, step: str) -> str:
        own = self.configuration.versions([step], wrappers=False)
        if step not in (*FIVE_STEPS, "questions", "fused"):
            return digest(step, self.reasoner.identity, own)
        code = self.reasoner.version(step), node_version(step)
        return digest(step, self.reasoner.identity, *code, *own)

    def refreshes(self, step: str) -> bool:
        steps = FIVE_STEPS if step == "fused" else [step]
        return not self.settings.refresh.isdisjoint(steps)

    @cached_property
    def uses_verdicts(self) -> bool:
        """Whether finished verdicts may be taken as they are."""
        return self.recalls and self.settings.refresh.isdisjoint(FIVE_STEPS)

    def judgment_key(self, venue: Venue, affordance_key: str) -> str:
        """Finds a finished judgment without reading the evidence that it came from."""
        return digest(self.pipeline, self._content(venue), affordance_key)

    def memory_keys(self, venues: Sequence[Venue], state: State) -> list[Hashable]:
        """Find each venue's verdicts on all of the questions at once."""
        wording = [
            (q.text, [[(c.affordance.key, c.negated) for c in option] for option in q.options])
            for q in state["questions"]
        ]
        asked, context = digest(self.pipeline, self.settings.alpha, wording), state["context"]
        return [(asked, self._content(v), v.hours and context.day_at(v)) for v in venues]

    def _content(self, venue: Venue) -> str:
        """A configuration's own nodes may tell apart venues that are alike to ours."""
        content = self.catalogue.content_key(venue)
        return f"{content} {venue.id}" if self.configuration.changes else content

    @cached_property
    def pipeline(self) -> str:
        """Everything but the venue and the question that a judgment depends on."""
        settings, changed = self.settings, self.configuration
        versions = [self.version(step) for step in (["fused"] if settings.fused else FIVE_STEPS)]
        versions += changed.versions([*changed.readers, *changed.concluding])
        reading = settings.reviews, settings.use_attributes, sorted(settings.without)
        return digest(versions, self.calibration, reading, settings.fusion)
