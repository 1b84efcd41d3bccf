"""LangGraph's runtime context: what nodes work with but never checkpoint."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from agent4poi.bank import Bank
from agent4poi.domain.calibration import Calibration
from agent4poi.domain.trace import Span
from agent4poi.domain.venue import Venue, Visit
from agent4poi.models.meter import Meter
from agent4poi.nodes.reasoners.protocol import Reasoner
from agent4poi.nodes.run.keys import CacheKeys
from agent4poi.nodes.run.services import Budget, Changes, Services
from agent4poi.nodes.run.trained import Trained
from agent4poi.nodes.run.view import CatalogueView
from agent4poi.nodes.state import State
from agent4poi.progress import Progress
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.settings import Settings
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.store import Store

T = TypeVar("T")


class _From(Generic[T]):
    """Forwards a name to one of the run's parts. Setting it replaces a part that is frozen."""

    def __init__(self, part: str, name: str = "") -> None:
        self._part, self._name = part, name

    def __set_name__(self, _: type, name: str) -> None:
        self._name = self._name or name

    def __get__(self, run: Any, _: type) -> T:
        found: Any = self if run is None else getattr(getattr(run, self._part), self._name)
        return found  # type: ignore[no-any-return]

    def __set__(self, run: "Run", value: T) -> None:
        if self._part == "budget":
            setattr(run.budget, self._name, value)
        else:
            setattr(run, self._part, replace(getattr(run, self._part), **{self._name: value}))


@dataclass(eq=False, repr=False)
class Run:
    """One for each request: its `services`, its `budget`, its `view` and its cache `keys`."""

    services: Services
    budget: Budget
    view: CatalogueView
    recalls: bool = True
    """False takes finished verdicts through the steps again, and through their caches."""
    watcher: Callable[[Span, State], None] | None = None
    """Is told of each node that has run, with the state after it."""
    traced: bool = False
    """The watcher also gets every prompt and reply."""
    invocation: str | None = None
    """Of `Agent4POI.graph`, for which this run has been prepared."""

    def __post_init__(self) -> None:
        self._keys = CacheKeys(self.services, self.view)

    @property
    def keys(self) -> CacheKeys:
        if self._keys.services is not self.services or self._keys.view is not self.view:
            self._keys = CacheKeys(self.services, self.view)
        return self._keys

    @property
    def uses_verdicts(self) -> bool:
        """Whether finished verdicts may be taken as they are."""
        return self.recalls and not self.keys.refreshes("fused")

    def changed(self, **changes: Any) -> Self:
        """A copy that shares this one's meter, and has read nothing yet."""
        other = copy(self)
        other.budget, other.view = copy(self.budget), replace(self.view)
        for name, value in changes.items():
            setattr(other, name, value)
        return other

    def with_settings(self, **changes: Any) -> Self:
        return self.changed(settings=self.settings.model_copy(update=changes))

    store = _From[Store]("services")
    index = _From[EmbeddingIndex]("services")
    reasoner = _From[Reasoner]("services")
    bank = _From[Bank]("services")
    settings = _From[Settings]("services")
    configuration = _From[Changes]("services")
    calibration = _From[Calibration]("services")
    progress = _From[Progress]("services")
    judge = _From[Callable[[State, Any], State]]("services")

    meter = _From[Meter]("budget")
    stops_early = _From[bool]("budget")
    cut_short = _From[str | None]("budget")
    stopped = _From[BaseException | None]("budget")
    pause = _From[Callable[[], None] | None]("budget")

    catalogue = _From[Catalogue]("view")
    snapshot = _From[Catalogue | None]("view")
    trained = _From[Trained]("view")
    revision = _From[str | None]("view")
    venues = _From[Callable[[Sequence[str]], list[Venue]]]("view")
    visits = _From[Callable[[str | None], list[Visit]]]("view")

    # Released names, for users' own nodes.
    directory, material = _From[Any]("view", "table"), _From[Any]("view", "passages")
    materials = _From[Any]("view", "held_passages")
    version, refreshes, pipeline = _From[Any]("keys"), _From[Any]("keys"), _From[Any]("keys")
    judgment_key, memory_keys = _From[Any]("keys"), _From[Any]("keys")
