"""Larkhaven, the invented sample town."""

from pathlib import Path

from agent4poi.domain.base import digest
from agent4poi.errors import StoreError
from agent4poi.sources.importing import Import
from agent4poi.sources.tables.sources import Kind, Table

_FOLDER = Path(__file__).parent / "sample_town"
_KINDS: tuple[Kind, ...] = ("venues", "reviews", "photos", "visits")


def sample_town(job: Import) -> None:
    for kind in _KINDS:
        Table(kind, _FOLDER / f"{kind}.csv")(job)


def sample_path(home: Path) -> Path:
    """Where its catalogue is kept. The name follows the files, so an upgrade opens no old copy."""
    version = digest([(_FOLDER / f"{kind}.csv").read_text(encoding="utf-8") for kind in _KINDS])
    try:
        home.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"Cannot create {home}: {error.strerror}. Set AGENT4POI_HOME.") from None
    return home / f"larkhaven-{version[:8]}.db"
