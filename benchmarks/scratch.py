"""A catalogue and caches that last for one benchmark."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from agent4poi import Agent4POI
from agent4poi.sources.importing import Source


@contextmanager
def scratch_agent(source: Source, model: str) -> Iterator[Agent4POI]:
    with (
        TemporaryDirectory() as folder,
        Agent4POI.open(Path(folder, "scratch.db"), model, create=True, cache_dir=folder) as agent,
    ):
        agent.load(source, index=False)
        yield agent
