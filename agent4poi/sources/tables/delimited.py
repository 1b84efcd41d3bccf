"""Reads a delimited table as people save it: any usual separator, a title, empty rows."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path

from agent4poi.errors import InputError
from agent4poi.sources.files import located, read_lines
from agent4poi.sources.tables.cells import MAX_FIELD
from agent4poi.sources.tables.rows import HEADER_WITHIN, Columns, Header, Row, no_header

__all__ = ["DelimitedTable", "Row"]

_SEPARATORS = ",;\t|"


class DelimitedTable:
    """`columns` maps each of our names to the headings that mean it, in order of preference.

    `headless` gives the columns of a format that may come without a header.
    """

    unit = "line"

    def __init__(
        self,
        path: Path,
        columns: Mapping[str, Sequence[str]],
        required: Sequence[str],
        encoding: str | None = None,
        headless: Sequence[str] = (),
        wanted: Columns | None = None,
    ) -> None:
        self.path, self.label = path, str(path)
        self._encoding = encoding or "utf-8-sig"
        wanted = wanted or Columns(columns, required)
        top = list(islice(read_lines(path, self._encoding), HEADER_WITHIN))
        found = {
            mark: header
            for mark in _SEPARATORS
            if (header := Header.best((_split(line, mark) for line in top), wanted))
        }
        first = next((line for line in top if line.strip()), "")
        found = found or {
            mark: Header(headless, dict(enumerate(headless)), 0)
            for mark in _SEPARATORS
            if len(_split(first, mark)) == len(headless) > 0
        }
        if not found:
            raise no_header(
                self.label,
                wanted,
                (f"Without a header, it needs {len(headless)} columns. " if headless else "")
                + (f"It starts with: {first.strip()[:200]!r}" if first else "It is empty."),
            )
        self._separator = max(found, key=lambda mark: (len(found[mark].places), -found[mark].line))
        self._header = found[self._separator]
        self.meanings = self._header.meanings(self.label)

    def has(self, column: str) -> bool:
        return column in self.meanings.values()

    def at(self, row: Row) -> AbstractContextManager[None]:
        return located(self.path, row.line)

    def __iter__(self) -> Iterator[Row]:
        header = self._header
        lines = islice(read_lines(self.path, self._encoding), header.line, None)
        reader = csv.reader(lines, delimiter=self._separator, strict=True, skipinitialspace=True)
        line = header.line + 1
        try:
            for raw in reader:
                cells = [cell.strip() for cell in raw]
                if any(cells[len(header.headings) :]):
                    raise InputError(
                        f"{self.path}, line {line}: more cells than the header has columns. "
                        f"Text that contains {self._separator!r} needs quotes around it."
                    )
                if any(cells) and cells != header.headings:
                    yield header.row(line, cells)
                line = header.line + reader.line_num + 1
        except csv.Error as error:
            cause = f"{error}. Is the file cut off?"
            if "end of data" in cause:
                cause = "a quoted field is never closed. Is the file cut off?"
            elif "expected after" in cause:
                cause = (
                    "a cell goes on after its closing quote. Put quotes around the whole cell, "
                    'and double those inside it: """Best"" pizza".'
                )
            elif "field limit" in cause:
                cause = f"a field is longer than {MAX_FIELD:,} characters, or a quote is unclosed."
            raise InputError(f"{self.path}, line {line}: {cause}") from None


def _split(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []
    return [cell.strip() for cell in cells]
