"""One catalogue with its caches."""

import threading
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from sqlalchemy import Engine

from agent4poi.domain.base import digest
from agent4poi.errors import DamagedError, InputError, StoreError
from agent4poi.progress import Progress
from agent4poi.store import database, erasures
from agent4poi.store.caches import Caches
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.disk_cache import Cache
from agent4poi.store.spending import DailyBudget
from agent4poi.store.swapping import FileWatch
from agent4poi.store.word_index import WordIndex


class Store(Caches):
    """With SQLite the caches are files of their own, so an import never blocks a request."""

    def __init__(
        self,
        location: str | Path,
        cache_root: Path | None,
        *,
        create: bool,
        progress: Progress | None = None,
    ) -> None:
        self._progress = progress or Progress()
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
        results, vectors, words = (
            database.connect(
                database.database_url(self.cache_dir / file) if local else url, durable=False
            )
            for file in ("results.db", "vectors.db", "words.db")
        )
        self._engines = (catalogue, results, vectors, words)
        self.catalogue = Catalogue(catalogue)
        self.words = WordIndex(words, self.catalogue, self._mend)
        super().__init__(results, vectors, self._mend)
        self._followed = Cache(results, "followed", self._mend)
        self._latest: str | None = None
        self._following, self._mending = threading.Lock(), threading.RLock()
        self._budgets: list[DailyBudget] = []
        self.after_erasure: list[Callable[[], object]] = []
        """Each drops what it remembers of a catalogue that may have been restored or replaced."""
        try:
            self.cache_dir.mkdir(parents=True, exist_ok=True)
            with FileLock(self.cache_dir / "setup.lock"):
                database.migrate(catalogue)
                self._ensure_tables()
                self._check_checkpoints()
        except OSError as error:
            raise StoreError(
                f"Cannot write the caches in {self.cache_dir}: {error.strerror}. "
                "Set AGENT4POI_CACHE_DIR to another folder."
            ) from None
        if local:
            FileWatch(catalogue)
        self.catalogue.after_removal.append(self.follow)
        self.follow()

    def daily_budget(self, max_calls: int | None, max_tokens: int | None) -> DailyBudget | None:
        if max_calls is None and max_tokens is None:
            return None
        self._budgets.append(DailyBudget(self._engines[1], max_calls, max_tokens))
        return self._budgets[-1]

    def shrink(self) -> None:
        """Gives the room of pruned results back to the disk. PostgreSQL reuses it by itself."""
        for engine in self._engines[1:]:
            try:
                database.vacuum(engine)
            except DamagedError:
                self._mend(engine)

    def follow(self, just_erased: set[str] | None = None) -> None:
        """Drops what rests on text that has left the catalogue, whichever process took it out."""
        if self.catalogue.document(erasures.LATEST) == self._latest:
            return
        with self._following:
            log = self.catalogue.document(erasures.LOG)
            if just_erased and log[-1][1] is None:  # they were too many for the log
                log[-1][1] = list(just_erased)
            followed = self._followed.get([erasures.LATEST]).get(erasures.LATEST, b"").decode()
            if followed != log[-1][0]:
                if followed or log[1:]:
                    self.forget(erasures.since(log, followed or None))
                self._followed.put({erasures.LATEST: log[-1][0].encode()})
            self._latest = log[-1][0]
            self.verdict_rows.clear()
            for drop in self.after_erasure:
                drop()

    def forget(self, venue_ids: set[str] | None) -> None:
        super().forget(venue_ids)
        self.words.drop_removed()
        for engine in self._engines[1:]:
            database.flush_log(engine)
        self._check_checkpoints()
        if self.checkpoints.exists():
            database.empty(self.checkpoints)

    def close(self) -> None:
        for engine in self._engines:
            engine.dispose()

    def _ensure_tables(self) -> None:
        for cache in (*self.caches.values(), self._followed):
            cache.ensure()
        self.words.ensure()
        for budget in self._budgets:
            budget.ensure()

    def _mend(self, engine: Engine) -> None:
        with self._mending:
            engine.dispose()
            self._discard(Path(engine.url.database or ""))
            self._ensure_tables()

    def _check_checkpoints(self) -> None:
        if self.checkpoints.exists():
            engine = database.connect(database.database_url(self.checkpoints), durable=False)
            try:
                database.has_catalogue(engine)
            except DamagedError:
                self._discard(self.checkpoints)
            finally:
                engine.dispose()

    def _discard(self, cache: Path) -> None:
        for file in database.files_of(cache):
            file.unlink(missing_ok=True)
        self._progress.say(f"The cache {cache} was damaged, so it is rebuilt. No data is lost.")
