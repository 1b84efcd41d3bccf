"""Opens a file as rows, by the end of its name."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agent4poi.errors import InputError
from agent4poi.sources.files import read_bytes, read_json_lines
from agent4poi.sources.tables import workbooks
from agent4poi.sources.tables.delimited import DelimitedTable
from agent4poi.sources.tables.documents import is_json_lines, read_document, unwrapped
from agent4poi.sources.tables.records import RecordTable, as_records_if_flattened
from agent4poi.sources.tables.rows import Columns, Rows

_JSON_LINES = (".jsonl", ".ndjson", ".geojsonl", ".geojsonseq")


def suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def open_rows(
    path: Path, kind: str, columns: Columns, encoding: str | None, sheet: str | None
) -> Rows:
    ending, text = suffix(path), encoding or "utf-8-sig"
    if ending in workbooks.SUFFIXES:
        return as_records_if_flattened(workbooks.Sheet(path, columns, sheet, kind), columns)
    if ending in (".parquet", ".pq", ".geoparquet"):
        return RecordTable(str(path), lambda: enumerate(_parquet(path), start=1), columns, "row")
    if ending in _JSON_LINES or (ending == ".json" and is_json_lines(path, text)):
        return RecordTable(
            str(path),
            lambda: ((line, unwrapped(record)) for line, record in read_json_lines(path, text)),
            columns,
            "line",
        )
    if ending in (".json", ".geojson"):
        records = read_document(path, text, kind)
        return RecordTable(str(path), lambda: enumerate(records, start=1), columns)
    table = DelimitedTable(path, columns.aliases, columns.required, encoding, (), columns)
    return as_records_if_flattened(table, columns)


def _parquet(path: Path) -> Iterator[dict[str, Any]]:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    packed = path.suffix.lower() == ".gz"
    try:
        with ParquetFile(io.BytesIO(read_bytes(path)) if packed else path) as file:
            for batch in file.iter_batches(2000):
                yield from batch.to_pylist(maps_as_pydicts="lossy")
    except (ArrowException, OSError) as error:
        raise InputError(f"Cannot read the Parquet file {path}: {error}") from None
