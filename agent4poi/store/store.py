"""One catalogue with its caches."""

from pathlib import Path
from typing import Any

from filelock import FileLock

from agent4poi.domain.base import digest
from agent4poi.domain.verdict import Judgment, Verdict
from agent4poi.errors import InputError, StoreError
from agent4poi.store.cache import Cache
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.database import connect, database_url, empty, flush_log, migrate
from agent4poi.store.memory import Memory

_VENUES_KEPT = 30_000  # each for one set of questions, at some 10 kB
_QUESTION_SETS_KEPT = 1000


class Store:
    """The caches are files of their own, in `NAME.cache/`, so an import never blocks a request."""

    def __init__(self, location: str | Path, cache_root: Path | None, *, create: bool) -> None:
        url = database_url(location)
        self.path = Path(url.database or "")
        if not self.path.is_file() and not create:
            raise InputError(
                f"There is no catalogue at {location}. Make one with `agent4poi import`, "
                "or try the sample town with --demo."
            )
        if self.path.is_dir() or not self.path.parent.is_dir():
            raise InputError(f"{location} must be a file in a folder that exists.")
        self.cache_dir = self.path.with_name(f"{self.path.name}.cache")
        if cache_root is not None:
            self.cache_dir = cache_root / f"{self.path.stem}-{digest(str(self.path))[:8]}"
        self.checkpoints = self.cache_dir / "checkpoints.db"
        catalogue = connect(url)
        results = connect(database_url(self.cache_dir / "results.db"), durable=False)
        vectors = connect(database_url(self.cache_dir / "vectors.db"), durable=False)
        self._engines = (catalogue, results, vectors)
        try:
            self.cache_dir.mkdir(parents=True, exist_ok=True)
            with FileLock(self.cache_dir / "setup.lock"):
                migrate(catalogue)
                self.steps = Cache(results, "steps")
                self.judgments = Cache(results, "judgments")
                self.verdicts = Cache(results, "verdicts")
                self.passage_vectors = Cache(vectors, "passages")
                self.text_vectors = Cache(vectors, "texts")
        except OSError as error:
            raise StoreError(
                f"Cannot write the caches in {self.cache_dir}: {error.strerror}. "
                "Set AGENT4POI_CACHE_DIR to another folder."
            ) from None
        self.catalogue = Catalogue(catalogue)
        self.represented: Memory[tuple[dict[str, Judgment], list[Verdict]]] = Memory(_VENUES_KEPT)
        self.questions: Memory[Any] = Memory(_QUESTION_SETS_KEPT)
        self.catalogue.after_removal.append(self._forget)

    def _forget(self, venue_ids: set[str]) -> None:
        for cache in (self.steps, self.judgments, self.verdicts, self.passage_vectors):
            cache.forget(venue_ids)
        self.represented.clear()
        for engine in self._engines:
            flush_log(engine)
        if self.checkpoints.exists():  # they quote evidence, and name their user
            empty(self.checkpoints)

    def close(self) -> None:
        for engine in self._engines:
            engine.dispose()
