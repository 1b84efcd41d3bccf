"""What every system in `eval visits` is given, and what it must give back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from numpy.typing import ArrayLike

from agent4poi.domain.evidence import Evidence
from agent4poi.errors import InputError
from agent4poi.progress import Progress
from agent4poi.ranking.learned.atlas import Atlas
from agent4poi.ranking.learned.log import Flags, Floats, Time, Visits


@dataclass(frozen=True)
class Training:
    atlas: Atlas
    """The split's venues. Everywhere else a venue is its row in `atlas.venues`."""
    visits: Visits
    validation: Visits
    """For early stopping. Empty while the validation part itself is being scored."""
    seed: int
    embed: Callable[[Sequence[str]], Floats]
    """A unit vector for each text."""
    evidence: Callable[[int], Sequence[Evidence]] = lambda _: ()
    """A venue's reviews, descriptions and captions, newest first, without those of any case."""
    folder: Path | None = None
    """For checkpoints. Other systems and seeds share it."""
    progress: Progress = field(default_factory=Progress)


@dataclass(frozen=True)
class Case:
    """One visit to predict. It does not hold the answer."""

    user: str
    history: Visits
    """The user's earlier visits, oldest first. It may be empty."""
    candidates: Flags
    """For each venue, whether it may be ranked. The scores of the others are ignored."""
    _time: Time | None = None
    company: str | None = None
    """Read from the visit's own review, and only in runs that are labelled as leaking."""

    @property
    def time(self) -> Time:
        if self._time is None:
            raise InputError("A ranker that reads `case.time` must set `sees_time = True`.")
        return self._time


class Ranker(ABC):
    sees_time = False
    """Whether it is told when the visit took place. Reports say so."""
    notes: Sequence[str] = ()
    """For the report, each in words that can follow the system's name."""
    failures = 0
    """How many venues it has left out of its rankings so far, because a model failed."""

    @abstractmethod
    def fit(self, training: Training) -> None: ...

    @abstractmethod
    def score(self, case: Case) -> ArrayLike:
        """A score for each venue, higher for likelier. NaN leaves a venue unranked."""
