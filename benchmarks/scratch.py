"""A catalogue and caches that last for one benchmark."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory
from typing import Any

from agent4poi import Agent4POI
from agent4poi.admin import CatalogueAdmin
from agent4poi.sources.importing import Source


@contextmanager
def scratch_agent(source: Source, model: str) -> Iterator[Agent4POI]:
    with (
        TemporaryDirectory() as folder,
        Agent4POI.open(Path(folder, "scratch.db"), model, create=True, cache_dir=folder) as agent,
    ):
        agent.load(source, index=False)
        yield agent


@contextmanager
def with_empty_cache(db: str, model: Any = None, **settings: Any) -> Iterator[Agent4POI]:
    """With the word index and no result. The catalogue's own caches stay as they are."""
    with TemporaryDirectory() as folder:
        with CatalogueAdmin.open(db) as own, CatalogueAdmin.open(db, cache_dir=folder) as empty:
            words, target = own.store.cache_dir / "words.db", empty.store.cache_dir
        copy(words, target)
        with Agent4POI.open(db, model, cache_dir=folder, **settings) as agent:
            yield agent


def position(text: str) -> tuple[float, float]:
    lat, lon = map(float, text.split(","))
    return lat, lon
