"""What an import did."""

from typing import Any

from agent4poi.domain.base import Value


class Tally(Value):
    added: int = 0
    updated: int = 0
    unchanged: int = 0


class Remark(Value):
    kind: str
    reason: str
    count: int
    example: str | None = None

    def __str__(self) -> str:
        example = f" (such as {self.example})" if self.example else ""
        return f"{self.count:,} {self.kind}: {self.reason.rstrip('.')}{example}"


class Remarks:
    """Counts remarks that are alike, and keeps the first example of each."""

    def __init__(self) -> None:
        self._counted: dict[tuple[str, str], tuple[int, str | None]] = {}

    def add(self, kind: str, reason: str, example: str | None, count: int = 1) -> None:
        before, first = self._counted.get((kind, reason), (0, example))
        self._counted[kind, reason] = before + count, first

    def all(self) -> tuple[Remark, ...]:
        return tuple(
            Remark(kind=kind, reason=reason, count=count, example=example)
            for (kind, reason), (count, example) in self._counted.items()
        )


class DoubtfulMatch(Value):
    """A second source's venue that may be one of the catalogue's. It was not merged."""

    their_id: str
    their_name: str
    venue_id: str
    name: str
    metres: int | None


class Matching(Value):
    venues: int
    """In the catalogue beforehand."""
    matched: int
    """The catalogue's venues that the source also has."""
    unmatched: int
    """The source's venues that the catalogue lacks."""
    gained: dict[str, int]
    """How many venues have reviews, photos, hours and so on from the source."""
    doubtful: tuple[DoubtfulMatch, ...] = ()


class ImportReport(Value):
    read: dict[str, Tally]
    """By kind: venues, reviews, tips, photos, images, descriptions, visits."""
    skipped: tuple[Remark, ...] = ()
    notes: tuple[Remark, ...] = ()
    """Rows that were imported, with something about them to know."""
    removed: dict[str, int] = {}
    sources: tuple[str, ...] = ()
    """The names that `--sync` and `remove source` know the records by."""
    understood: tuple[str, ...] = ()
    """The format, and what each column was taken for."""
    samples: dict[str, list[dict[str, Any]]] = {}
    """In a dry run, the first records of each kind as they would be stored."""
    dry_run: bool = False
    stops: tuple[str, ...] = ()
    """In a dry run, why the import itself would stop."""
    matching: Matching | None = None
