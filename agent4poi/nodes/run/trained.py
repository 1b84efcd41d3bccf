"""What was trained on a catalogue: stored in it, and kept in memory until either changes."""

import threading
from typing import Protocol

from agent4poi.domain.base import digest
from agent4poi.ranking.learned.atlas import Atlas
from agent4poi.ranking.learned.crowd import Crowd
from agent4poi.ranking.learned.log import Visits
from agent4poi.ranking.learned.network import Network
from agent4poi.ranking.learned.ranker import Learned, TreeRanker
from agent4poi.store.catalogue import Catalogue

_RANKER, _NETWORK, _VERSION = "ranker", "preference-network", "training"


class Trained(Protocol):
    def ranker(self) -> TreeRanker | None: ...

    def network(self) -> Network | None: ...


class GivenModels:
    """Models that are in no catalogue, such as those of an evaluation."""

    def __init__(self, ranker: TreeRanker | None = None, network: Network | None = None) -> None:
        self._ranker, self._network = ranker, network

    def ranker(self) -> TreeRanker | None:
        return self._ranker

    def network(self) -> Network | None:
        return self._network


class CatalogueModels:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._lock = threading.Lock()
        self._ranker: tuple[object, TreeRanker | None] | None = None

    def ranker(self) -> TreeRanker | None:
        """Its crowd is the log as it is now, so new visits count without training again."""
        catalogue = self._catalogue
        if (version := training_version(catalogue)) is None:
            return None
        key = version, catalogue.revision()
        with self._lock:
            if self._ranker is None or self._ranker[0] != key:
                learned = Learned(**catalogue.document(_RANKER))
                self._ranker = (
                    key,
                    TreeRanker(learned, read_crowd(catalogue)) if learned.heads else None,
                )
            return self._ranker[1]

    def network(self) -> Network | None:
        stored = self._catalogue.document(_NETWORK)
        return Network(**stored) if stored else None

    def save(self, learned: Learned, network: Network | None) -> None:
        """An earlier network is kept unless there is a new one."""
        with self._catalogue.writing() as writer:
            writer.put_document(_RANKER, learned.model_dump())
            writer.put_document(_VERSION, digest(learned, network))
            if network:
                writer.put_document(_NETWORK, network.model_dump())


def training_version(catalogue: Catalogue) -> str | None:
    version: str | None = catalogue.document(_VERSION)
    return version


def read_crowd(catalogue: Catalogue) -> Crowd:
    atlas = Atlas(catalogue.every_venue())
    return Crowd(atlas, Visits.of(catalogue.visit_log(), atlas.rows))
