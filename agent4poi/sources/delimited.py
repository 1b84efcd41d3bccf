"""Reads a delimited table as people save it: any usual separator, a title, empty rows."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from agent4poi.domain.words import name_key
from agent4poi.errors import InputError
from agent4poi.sources.files import read_lines

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # lines


@dataclass(frozen=True)
class Row:
    line: int
    known: dict[str, str]
    """The cells that are not empty, by our name for their column."""
    other: dict[str, str]
    """Those of the other columns, by their own heading."""


class DelimitedTable:
    """`columns` maps each of our names to the headings that mean it, in order of preference.

    `headless` gives the columns of a format that may come without a header.
    """

    def __init__(
        self,
        path: Path,
        columns: Mapping[str, Sequence[str]],
        required: Sequence[str],
        encoding: str | None = None,
        headless: Sequence[str] = (),
    ) -> None:
        self.path = path
        self._encoding = encoding or "utf-8-sig"
        top = list(islice(read_lines(path, self._encoding), _HEADER_WITHIN))
        best = 0
        for number, line in enumerate(top, start=1):
            for separator in _SEPARATORS:
                headings = [cell.strip() for cell in _split(line, separator)]
                places = _match(headings, columns)
                if set(required) <= set(places.values()) and len(places) > best:
                    best, self._header_line, self._separator = len(places), number, separator
                    self._headings, self._places = headings, places
        first = next((line for line in top if line.strip()), "")
        fitting = [mark for mark in _SEPARATORS if len(_split(first, mark)) == len(headless) > 0]
        if not best and fitting:
            self._header_line, self._separator = 0, fitting[0]
            self._headings, self._places = list(headless), dict(enumerate(headless))
        elif not best:
            raise InputError(
                f"{path} has no header row with the columns {', '.join(required)}. "
                + (f"Without a header, it needs {len(headless)} columns. " if headless else "")
                + (f"It starts with: {top[0].strip()[:80]!r}" if top else "It is empty.")
            )
        named = [name_key(heading) for heading in self._headings if heading]
        if twice := next((name for name in named if named.count(name) > 1), None):
            raise InputError(f"{path} has two columns called {twice}. Rename or remove one.")

    def has(self, column: str) -> bool:
        return column in self._places.values()

    def __iter__(self) -> Iterator[Row]:
        lines = islice(read_lines(self.path, self._encoding), self._header_line, None)
        reader = csv.reader(lines, delimiter=self._separator, strict=True, skipinitialspace=True)
        line = self._header_line + 1
        try:
            for raw in reader:
                cells = [cell.strip() for cell in raw]
                if any(cells) and cells != self._headings:
                    yield self._row(line, cells)
                line = self._header_line + reader.line_num + 1
        except csv.Error as error:
            cause = "a quoted field is never closed" if "end of data" in str(error) else error
            raise InputError(f"{self.path}, line {line}: {cause}. Is the file cut off?") from None

    def _row(self, line: int, cells: list[str]) -> Row:
        if any(cells[len(self._headings) :]):
            raise InputError(
                f"{self.path}, line {line}: more cells than the header has columns. "
                f"Text that contains {self._separator!r} needs quotes around it."
            )
        filled = [(place, cell) for place, cell in enumerate(cells) if cell]
        return Row(
            line=line,
            known={self._places[at]: cell for at, cell in filled if at in self._places},
            other={
                self._headings[at]: cell
                for at, cell in filled
                if at not in self._places and self._headings[at]
            },
        )


def _split(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _match(headings: list[str], columns: Mapping[str, Sequence[str]]) -> dict[int, str]:
    keys = [name_key(heading) for heading in headings]
    places: dict[int, str] = {}
    for name, others in columns.items():
        found = (keys.index(key) for key in map(name_key, (name, *others)) if key in keys)
        if (place := next((at for at in found if at not in places), None)) is not None:
            places[place] = name
    return places
