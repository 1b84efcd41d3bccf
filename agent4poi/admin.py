"""The half of Agent4POI that fills, shows and empties its catalogue."""

import shutil
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

from agent4poi.domain.geo import Position, check_position, distance_km
from agent4poi.domain.query import MAX_ID
from agent4poi.domain.venue import Venue
from agent4poi.errors import InputError
from agent4poi.models.encoder import Encoder
from agent4poi.progress import Progress
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.search.word_search import WordSearch
from agent4poi.settings import Settings
from agent4poi.sources import archive
from agent4poi.sources.importing import Import, ImportReport, Source, run_import
from agent4poi.sources.matching.merging import Merging
from agent4poi.sources.sample import sample_path, sample_town
from agent4poi.store import backups, inventory, removal
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.store import Store
from agent4poi.store.writer import Writer

if TYPE_CHECKING:
    from agent4poi.sources.photos.describing import Described


class CatalogueAdmin:
    """Commands that reason about nothing open this alone, and need not wait for LangGraph."""

    def __init__(
        self, store: Store, settings: Settings, model: Any = None, progress: Progress | None = None
    ) -> None:
        self.store = store
        self.settings = settings
        self.progress = progress or Progress()
        self.index = EmbeddingIndex(store, Encoder(settings.embedder, settings.home, self.progress))
        self.words = WordSearch(store.words, self.index.encoder, store.word_figures)

    @classmethod
    def open(cls, db: str | Path, model: Any = None, **options: Any) -> Self:
        """`options` are `create`, `preset`, `progress` and the fields of `Settings`."""
        return cls._opened(cls, db, model, **options)

    @classmethod
    def _opened(
        cls,
        make: Callable[..., Self],
        db: str | Path,
        model: Any,
        *,
        preset: str | None = None,
        create: bool = False,
        progress: Progress | None = None,
        **settings: Any,
    ) -> Self:
        named = isinstance(model, str)
        loaded = Settings.load(preset, model=model if named else None, **settings)
        store = Store(db, loaded.cache_dir, create=create, progress=progress)
        try:
            return make(store, loaded, None if named else model, progress)
        except BaseException:
            store.close()
            raise

    @classmethod
    def demo(cls, model: Any = None, **options: Any) -> Self:
        """Open Larkhaven, the invented sample town. Takes what `open` takes."""
        path = sample_path(Settings.load(home=options.get("home")).home)
        agent = cls.open(path, model, create=True, **options)
        if agent.store.catalogue.revision() is None:
            agent.load(sample_town, name="Larkhaven")
        return agent

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self.close()

    def load(
        self,
        source: Source,
        *,
        index: bool = True,
        name: str | None = None,
        sync: bool = False,
        force: bool = False,
        dry_run: bool = False,
    ) -> ImportReport:
        """Import all of a source or nothing. Without `index`, the next request indexes it.

        `sync` also removes what the source, or an earlier one of that `name`, no longer has.
        `force` goes on where an import would stop for what it removes or overwrites.
        """
        return self._import(source, index, name=name, sync=sync, force=force, dry_run=dry_run)

    def enrich(
        self,
        *sources: Source,
        matches: Mapping[str, str] | None = None,
        add: bool = False,
        index: bool = True,
        **options: Any,
    ) -> ImportReport:
        """Add a second source's reviews, photos, hours and other missing facts to known venues.

        Give its venues first. `matches` settles doubts, from its id to the catalogue's, and `add`
        also imports the venues that have no match. `options` are those of `load`.
        """

        def each(job: Import) -> None:
            for source in sources:
                source(job)

        start = partial(Merging, matches=matches or {}, add=add)
        return self._import(each, index, start=start, **options)

    def fetch(
        self,
        place: str | None = None,
        *,
        near: Position | None = None,
        radius: float | None = None,
        matches: Mapping[str, str] | None = None,
        add: bool = True,
        sync: bool = False,
        force: bool = False,
        dry_run: bool = False,
        index: bool = True,
    ) -> ImportReport:
        """Import an area from OpenStreetMap and Wikivoyage. Without `add`, it only enriches."""
        from agent4poi.sources.open_data.fetching import download

        saved = self.store.cache_dir / "fetch"
        source = download(place, near, radius, self.settings, saved, self.progress)
        report = self.enrich(
            source, matches=matches, add=add, sync=sync, force=force, dry_run=dry_run, index=index
        )
        if not dry_run:
            shutil.rmtree(saved, ignore_errors=True)
        return report

    def describe(
        self,
        model: Any = None,
        *,
        limit: int | None = None,
        index: bool = True,
        only: Collection[str] | None = None,
    ) -> "Described":
        """Describe each image that has no description yet. It resumes where it stopped.

        `model` is `local` (the default), a name such as `openai:gpt-4o`, or a LangChain model.
        `only` holds the checksums of the images to choose from.
        """
        from agent4poi.sources.photos.describing import describe_photos, make_describer

        describer = make_describer(model, self.settings, self.progress)
        described = describe_photos(self.store.catalogue, describer, limit, self.progress, only)
        if index:
            self.catch_up()
        return described

    def catch_up(self) -> None:
        """Index the words of what was imported with `index=False`, or the next request will."""
        self.store.words.catch_up(self.progress)

    def venue(self, id_or_name: str) -> Venue:
        """The venue with that id or, failing that, the only one whose name fits."""
        return find_venue(self.store.catalogue, id_or_name)

    def venues(
        self,
        search: str = "",
        *,
        category: str | None = None,
        near: Position | None = None,
        limit: int | None = None,
    ) -> list[Venue]:
        """The venue with that id, or those with these words: the nearest first, or by name."""
        catalogue = self.store.catalogue
        found = list(catalogue.venues([search]).values())
        found = found or list(inventory.search(catalogue, search, category))
        found.sort(key=lambda v: (v.name.casefold() != search.casefold(), v.name.casefold(), v.id))
        if near is not None:
            here = check_position(*near)
            found.sort(key=lambda v: distance_km(here, v.position) if v.position else float("inf"))
        return found[:limit]

    def stats(self) -> inventory.Stats:
        """How many venues have each kind of evidence and fact, and what each source holds."""
        return inventory.stats(self.store.catalogue)

    def export(self, folder: str | Path) -> dict[str, int]:
        """Write the whole catalogue to a new folder, which `load(Export(folder))` reads."""
        return archive.export(self.store.catalogue, Path(folder))

    def backup(self, path: str | Path, *, force: bool = False) -> dict[str, int]:
        """Copy the catalogue, as of one moment, to a file. `force` replaces one that is there."""
        return backups.backup(self.store.catalogue, Path(path).expanduser(), force=force)

    def restore(
        self, path: str | Path, *, dry_run: bool = False, index: bool = True
    ) -> backups.Restored:
        """Make the catalogue what it was at that backup. All that has come since goes."""
        catalogue = self.store.catalogue
        report = backups.restore(catalogue, Path(path).expanduser(), dry_run=dry_run)
        if index and not dry_run:
            self.catch_up()
        return report

    def remove_venue(self, id_or_name: str, *, dry_run: bool = False) -> dict[str, int]:
        """With its evidence and visits. Like the other two, it counts what went, by kind."""
        venue = self.venue(id_or_name)
        if id_or_name != venue.id and id_or_name.casefold() != venue.name.casefold():
            raise InputError(f"Do you mean {venue.name}? Give its whole name, or {venue.id}.")
        return self._remove(lambda writer: removal.remove_venue(writer, venue.id), dry_run)

    def remove_source(self, name: str, *, dry_run: bool = False) -> dict[str, int]:
        """All that it alone holds, and whatever other sources have added to those venues."""
        origins = removal.origins_called(name, inventory.origins(self.store.catalogue))
        return self._remove(lambda writer: removal.remove_origins(writer, origins), dry_run)

    def remove_user(self, user: str, *, dry_run: bool = False) -> dict[str, int]:
        """Their visits, reviews and photos, and the cached results that quote them."""
        removed = self._remove(lambda writer: removal.remove_user(writer, user), dry_run)
        if not removed:
            raise InputError(f"The catalogue holds nothing about the user {user!r}.")
        return removed

    def _remove(self, remove: Callable[[Writer], None], dry_run: bool) -> dict[str, int]:
        with self.store.catalogue.writing(dry_run=dry_run) as writer:
            remove(writer)
        return dict(writer.removed)

    def _import(self, source: Source, index: bool, **options: Any) -> ImportReport:
        catalogue = self.store.catalogue
        report = run_import(catalogue, source, self.progress, **options)
        if index and not report.dry_run:
            self.catch_up()
        return report


def find_venue(catalogue: Catalogue, id_or_name: str) -> Venue:
    if len(id_or_name) > MAX_ID:
        raise InputError(f"A venue's id or name has at most {MAX_ID} characters.")
    if found := catalogue.venues([id_or_name]):
        return found[id_or_name]
    named = catalogue.named(id_or_name) if id_or_name.strip() else []
    named = [v for v in named if v.name.casefold() == id_or_name.casefold()] or named
    if len(named) == 1:
        return named[0]
    if not named:
        raise InputError(f"There is no venue with the id or name {id_or_name!r}.")
    choices = "".join(f"\n  {v.id}  {v.name}, {v.address or 'no address'}" for v in named)
    raise InputError(f"Several venues are called {id_or_name!r}. Give one's id:{choices}")
