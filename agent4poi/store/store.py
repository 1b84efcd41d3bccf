"""One catalogue with its caches."""

from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from agent4poi.domain.base import digest
from agent4poi.domain.verdict import Judgment, Verdict
from agent4poi.errors import InputError, StoreError
from agent4poi.store import database
from agent4poi.store.cache import Cache
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.claims import Claims
from agent4poi.store.memory import Memory
from agent4poi.store.spending import DailyBudget

_VENUES_KEPT = 30_000  # each for one set of questions, at some 10 kB
_QUESTION_SETS_KEPT = 1000


class Store:
    """With SQLite the caches are files of their own, so an import never blocks a request."""

    def __init__(self, location: str | Path, cache_root: Path | None, *, create: bool) -> None:
        self.url = url = database.database_url(location)
        self.path = Path(url.database or "")
        name, local = database.name_of(url), database.is_sqlite(url)
        catalogue = database.connect(url)
        if not create and not (self.path.is_file() if local else database.has_catalogue(catalogue)):
            catalogue.dispose()
            raise InputError(
                f"There is no catalogue at {location if local else name}. Make one with "
                "`agent4poi import`, or try the sample town with --demo."
            )
        if local and (self.path.is_dir() or not self.path.parent.is_dir()):
            raise InputError(f"{location} must be a file in a folder that exists.")
        if cache_root is None and local:
            self.cache_dir = self.path.with_name(f"{self.path.name}.cache")
        else:
            root = cache_root or user_cache_path("agent4poi", appauthor=False)
            self.cache_dir = root / f"{self.path.stem}-{digest(name)[:8]}"
        self.checkpoints = self.cache_dir / "checkpoints.db"
        """For callers who run `Agent4POI.graph` themselves."""
        results, vectors = (
            database.connect(
                database.database_url(self.cache_dir / file) if local else url, durable=False
            )
            for file in ("results.db", "vectors.db")
        )
        self._engines = (catalogue, results, vectors)
        try:
            self.cache_dir.mkdir(parents=True, exist_ok=True)
            with FileLock(self.cache_dir / "setup.lock"):
                database.migrate(catalogue)
                self.steps = Cache(results, "steps")
                self.judgments = Cache(results, "judgments")
                self.verdicts = Cache(results, "verdicts")
                self.unfinished = Cache(results, "checkpoints")
                self.passage_vectors = Cache(vectors, "passages")
                self.text_vectors = Cache(vectors, "texts")
        except OSError as error:
            raise StoreError(
                f"Cannot write the caches in {self.cache_dir}: {error.strerror}. "
                "Set AGENT4POI_CACHE_DIR to another folder."
            ) from None
        self.catalogue = Catalogue(catalogue)
        self.claims = Claims()
        self.represented: Memory[tuple[dict[str, Judgment], list[Verdict | None]]] = Memory(
            _VENUES_KEPT
        )
        self.questions: Memory[Any] = Memory(_QUESTION_SETS_KEPT)
        self.catalogue.after_removal.append(self._forget)

    @property
    def caches(self) -> dict[str, Cache]:
        return {
            "steps": self.steps,
            "judgments": self.judgments,
            "verdicts": self.verdicts,
            "checkpoints": self.unfinished,
            "passages": self.passage_vectors,
            "texts": self.text_vectors,
        }

    def daily_budget(self, max_calls: int | None, max_tokens: int | None) -> DailyBudget | None:
        if max_calls is None and max_tokens is None:
            return None
        return DailyBudget(self._engines[1], max_calls, max_tokens)

    def shrink(self) -> None:
        """Gives the room of pruned results back to the disk. PostgreSQL reuses it by itself."""
        for engine in self._engines[1:]:
            database.vacuum(engine)

    def _forget(self, venue_ids: set[str]) -> None:
        for cache in (self.steps, self.judgments, self.verdicts, self.passage_vectors):
            cache.forget(venue_ids)
        self.represented.clear()
        self.unfinished.prune()  # checkpoints quote evidence, and name their user
        for engine in self._engines:
            database.flush_log(engine)
        if self.checkpoints.exists():
            database.empty(self.checkpoints)

    def close(self) -> None:
        for engine in self._engines:
            engine.dispose()
