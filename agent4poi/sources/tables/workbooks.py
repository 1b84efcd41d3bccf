"""Reads one sheet of an Excel or OpenDocument workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from agent4poi.errors import InputError
from agent4poi.sources.files import MAX_DOCUMENT, located, read_bytes
from agent4poi.sources.tables.cells import cell_text
from agent4poi.sources.tables.rows import HEADER_WITHIN, Columns, Header, Row, no_header
from agent4poi.text.words import name_key

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_MAX_CELLS = 50_000_000
_SPARE_CELLS, _EMPTY_PER_FILLED = 2_000_000, 50
_FILLED_CELL = re.compile(rb'<c [^>]*?r="([A-Z]+)(\d+)"[^>]*(?<!/)>')


class Sheet:
    """The sheet that is `chosen`, or named `usual`, or else the only one with the columns."""

    unit = "row"

    def __init__(self, path: Path, columns: Columns, chosen: str | None, usual: str) -> None:
        sheets = _read(path, chosen)
        found = {
            name: header
            for name, rows in sheets.items()
            if (header := Header.best((_texts(row) for row in rows[:HEADER_WITHIN]), columns))
        }
        names = [name for name in found if name_key(name) == name_key(usual)] or list(found)
        if not names:
            first = next((row for rows in sheets.values() for row in rows if any(row)), None)
            start = f"It starts with: {', '.join(_texts(first))[:200]}" if first else "It is empty."
            raise no_header(str(path), columns, start)
        if len(names) > 1:
            raise InputError(
                f"Several sheets of {path} could be meant: {', '.join(names)}. Give one as --sheet."
            )
        self.label = f"{path}, sheet {names[0]}"
        self._header, self._rows = found[names[0]], sheets[names[0]]
        self.meanings = self._header.meanings(self.label)

    def at(self, row: Row) -> AbstractContextManager[None]:
        return located(self.label, row.line, self.unit)

    def __iter__(self) -> Iterator[Row]:
        header = self._header
        for line, row in enumerate(self._rows[header.line :], start=header.line + 1):
            cells = _texts(row)
            if any(cells) and cells != header.headings:
                yield header.row(line, cells)


def _texts(row: list[object]) -> list[str]:
    return [cell_text(cell) for cell in row]


def _read(path: Path, chosen: str | None) -> dict[str, list[list[object]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    content = io.BytesIO(read_bytes(path))
    try:
        if zipfile.is_zipfile(content):
            _check_size(zipfile.ZipFile(content), path)
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        names = [n for n in book.sheet_names if not chosen or name_key(n) == name_key(chosen)]
        if not names:
            raise InputError(f"{path} has no sheet {chosen!r}, only {', '.join(book.sheet_names)}.")
        return {
            name: [list(row) for row in book.get_sheet_by_name(name).to_python(False)]
            for name in names
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"Cannot read the workbook {path}: {error}.") from None


def _check_size(archive: zipfile.ZipFile, path: Path) -> None:
    """The reader allocates the whole rectangle, so one stray cell could exhaust the memory."""
    if sum(item.file_size for item in archive.infolist()) > MAX_DOCUMENT:
        raise InputError(f"{path} unpacks to over {MAX_DOCUMENT >> 20} MB. Save it as CSV.")
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and (
            cells := _FILLED_CELL.findall(archive.read(name))
        ):
            column = max((letters for letters, _ in cells), key=lambda text: (len(text), text))
            width = sum((letter - 64) * 26**n for n, letter in enumerate(reversed(column)))
            height = max(int(row) for _, row in cells)
            if width * height > min(_MAX_CELLS, _SPARE_CELLS + _EMPTY_PER_FILLED * len(cells)):
                raise InputError(
                    f"{path} has cells as far out as column {column.decode()} and row {height:,}, "
                    f"but only {len(cells):,} are filled. Delete the stray ones, or save it as CSV."
                )
