"""Larkhaven, the invented sample town."""

from pathlib import Path

from agent4poi.domain.base import digest
from agent4poi.sources.importing import Import
from agent4poi.sources.tables import Kind, Table

_FOLDER = Path(__file__).parent / "sample_town"
_KINDS: tuple[Kind, ...] = ("venues", "reviews", "photos", "visits")


def sample_town(job: Import) -> None:
    for kind in _KINDS:
        Table(kind, _FOLDER / f"{kind}.csv")(job)


def sample_version() -> str:
    """Changes with the town's files, so that an upgrade never opens an old copy of it."""
    return digest([(_FOLDER / f"{kind}.csv").read_text(encoding="utf-8") for kind in _KINDS])[:8]
