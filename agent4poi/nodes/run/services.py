"""What a run works with and never changes, and what it may spend."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from agent4poi.bank import Bank
from agent4poi.domain.calibration import Calibration
from agent4poi.models.meter import Meter
from agent4poi.nodes.reasoners.protocol import Reasoner
from agent4poi.nodes.state import State
from agent4poi.progress import Progress
from agent4poi.requests.marking import Marker
from agent4poi.requests.reader import RequestReader
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.settings import Settings
from agent4poi.store.store import Store


class Changes(Protocol):
    """As much of a Configuration as nodes need to know."""

    name: str
    changes: tuple[Any, ...]

    @property
    def version(self) -> str: ...

    @property
    def keeps_scoring(self) -> bool: ...

    @property
    def wave(self) -> tuple[str, ...]: ...

    def versions(self, nodes: Iterable[str]) -> list[str]: ...

    def step_version(self, step: str) -> str: ...


@dataclass(frozen=True)
class Services:
    store: Store
    index: EmbeddingIndex
    reasoner: Reasoner
    reader: RequestReader | None
    """In place of the reasoner's own reading of requests."""
    marker: Marker
    """Finds the names, times and sums for a reader that gives only needs."""
    bank: Bank
    settings: Settings
    configuration: Changes
    calibration: Calibration
    warnings: tuple[str, ...]
    """For every answer."""
    progress: Progress
    judge: Callable[[State, Any], State]
    """Takes `pending` venues through the five steps, outside the main graph's own waves."""


@dataclass
class Budget:
    """One for each request."""

    meter: Meter
    stops_early: bool = False
    """At a limit of the meter, rank what there is and raise nothing."""
    cut_short: str | None = None
    """The limit that was reached."""
    stopped: BaseException | None = None
    """Set to make the steps in other threads give up too."""
    pause: Callable[[], None] | None = None
    """Of a run in the background: blocks while others should go first."""
