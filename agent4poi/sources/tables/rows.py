"""A table's rows, whatever it is stored in, and which of its columns are which."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Protocol

from agent4poi.errors import InputError
from agent4poi.sources.providers.exports import Provider
from agent4poi.text.words import name_key

HEADER_WITHIN = 50  # rows


@dataclass(frozen=True)
class Row:
    line: int
    known: dict[str, str]
    """The cells that are not empty, by our name for their column."""
    other: dict[str, str]
    """Those of the other columns, by their own heading."""
    raw: Mapping[str, Any]
    """The whole record as the source has it."""
    header: "Header"


class Rows(Protocol):
    """May be read more than once."""

    label: str
    unit: str
    meanings: dict[str, str | None]
    """Each heading met so far, with our name for its column."""

    def __iter__(self) -> Iterator[Row]: ...

    def at(self, row: Row) -> AbstractContextManager[None]:
        """Errors in this block name the row."""


@dataclass(frozen=True)
class Columns:
    aliases: Mapping[str, Sequence[str]]
    """For each of our names, the other headings that mean it, in order of preference."""
    required: Sequence[str]
    mapped: Mapping[str, str] = field(default_factory=dict)
    """Headings that the user chose, by our name."""
    providers: Sequence[tuple[Provider, Mapping[str, str]]] = ()
    """Each with its own headings for these columns."""

    def mapping(self, given: Mapping[str, str]) -> "Columns":
        """`name=Firma` and `Firma=name` mean the same."""
        ours = {name_key(name): name for name in self.aliases}
        mapped = {}
        for left, right in given.items():
            name, heading = (left, right) if name_key(left) in ours else (right, left)
            if name_key(name) not in ours:
                raise InputError(
                    f"Cannot map {left}={right}: one side must be one of {', '.join(self.aliases)}."
                )
            mapped[ours[name_key(name)]] = heading
        return replace(self, mapped=mapped)

    def header(self, headings: Sequence[str], line: int) -> "Header":
        keys, spelled = [name_key(heading) for heading in headings], set(map(_letters, headings))
        marked = (pair for pair in self.providers if _has_marks(pair[0], spelled))
        provider, theirs = next(marked, (None, {}))
        wanted = {name: (heading,) for name, heading in self.mapped.items()}
        usual = {
            name: (*theirs.get(name, "").split(), name, *others)
            for name, others in self.aliases.items()
            if name not in wanted
        }
        places: dict[int, str] = {}
        for name, spellings in (*wanted.items(), *usual.items()):
            found = (keys.index(key) for key in map(name_key, spellings) if key in keys)
            if (place := next((at for at in found if at not in places), None)) is not None:
                places[place] = name
        return Header(headings, places, line, provider)

    def lacking(self, names: Iterable[str | None]) -> list[str]:
        """The headings that must be there, and are not."""
        needed = dict.fromkeys([*self.required, *self.mapped])
        return [self.mapped.get(name, name) for name in needed if name not in set(names)]


class Header:
    """The headings of a grid of cells, such as a CSV file or a sheet."""

    def __init__(
        self,
        headings: Sequence[str],
        places: dict[int, str],
        line: int,
        provider: Provider | None = None,
    ) -> None:
        self.headings, self.places, self.line = list(headings), places, line
        self.provider = provider
        more = set(map(name_key, provider.more_categories.split())) if provider else ()
        self.more_categories = [
            name for at, name in enumerate(headings) if at not in places and name_key(name) in more
        ]

    def is_unused(self, heading: str) -> bool:
        unused = self.provider.unused.lower().split() if self.provider else []
        return heading.lower().replace(" ", "_").startswith(tuple(unused))

    @classmethod
    def best(cls, rows: Iterable[Sequence[str]], columns: Columns) -> "Header | None":
        """The first of the rows that name the most columns, so that a title may stand above."""
        found = (columns.header(cells, line) for line, cells in enumerate(rows, start=1))
        whole = (header for header in found if not columns.lacking(header.places.values()))
        return max(whole, key=lambda header: len(header.places), default=None)

    def meanings(self, label: str) -> dict[str, str | None]:
        named = [name_key(heading) for heading in self.headings if heading]
        if twice := next((name for name in named if named.count(name) > 1), None):
            raise InputError(f"{label} has two columns called {twice}. Rename or remove one.")
        return {name: self.places.get(at) for at, name in enumerate(self.headings) if name}

    def row(self, line: int, cells: Sequence[str], raw: Mapping[str, Any] | None = None) -> Row:
        known, other = {}, {}
        for at, (heading, cell) in enumerate(zip(self.headings, cells, strict=False)):
            if cell and at in self.places:
                known[self.places[at]] = cell
            elif cell and heading:
                other[heading] = cell
        return Row(line, known, other, raw or dict(zip(self.headings, cells, strict=False)), self)


def _has_marks(provider: Provider, spelled: set[str]) -> bool:
    marks = provider.marks.split()
    return any(spelled.issuperset(map(_letters, mark.split("+"))) for mark in marks)


@lru_cache(maxsize=5000)
def _letters(heading: str) -> str:
    """Unlike `name_key`, it tells Overture's `names` from anyone's `name`."""
    return "".join(filter(str.isalnum, heading.lower()))


def no_header(label: str, columns: Columns, hint: str) -> InputError:
    return InputError(
        f"{label} has no header row with the columns {', '.join(columns.lacking(()))}. {hint}"
    )
