"""One catalogue with its caches."""

from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from agent4poi.domain.base import digest
from agent4poi.errors import InputError, StoreError
from agent4poi.store import database
from agent4poi.store.caches import Caches
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.spending import DailyBudget


class Store(Caches):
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
                super().__init__(results, vectors)
        except OSError as error:
            raise StoreError(
                f"Cannot write the caches in {self.cache_dir}: {error.strerror}. "
                "Set AGENT4POI_CACHE_DIR to another folder."
            ) from None
        self.catalogue = Catalogue(catalogue)
        self.catalogue.after_removal.append(self.forget)

    def daily_budget(self, max_calls: int | None, max_tokens: int | None) -> DailyBudget | None:
        if max_calls is None and max_tokens is None:
            return None
        return DailyBudget(self._engines[1], max_calls, max_tokens)

    def shrink(self) -> None:
        """Gives the room of pruned results back to the disk. PostgreSQL reuses it by itself."""
        for engine in self._engines[1:]:
            database.vacuum(engine)

    def forget(self, venue_ids: set[str]) -> None:
        super().forget(venue_ids)
        for engine in self._engines:
            database.flush_log(engine)
        if self.checkpoints.exists():
            database.empty(self.checkpoints)

    def close(self) -> None:
        for engine in self._engines:
            engine.dispose()
