"""Reads numbers and dates as they are typed into tables, and never guesses between readings."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

from dateutil import parser

from agent4poi.errors import InputError

DateOrder = Literal["day-first", "month-first"]

MAX_FIELD = 131_072  # characters; the csv module's own limit

_NUMERIC_DATE = re.compile(r"\b(\d{1,2})[./-](\d{1,2})[./-](?:\d{4}|\d\d)\b")
# As databases, spreadsheets and data frames write an empty cell. `Nan` and `Nat` are names.
_NULL = frozenset([
    "", "NULL", "Null", "null", "(null)", "(NULL)", "[NULL]", "<null>", "<NULL>", "\\N", "N/A",
    "n/a", "NA", "<NA>", "NaN", "nan", "NaT", "None", "nil", "undefined", "#N/A", "#REF!",
    "#VALUE!", "#NAME?", "#DIV/0!", "#NULL!", "#NUM!", "#ERROR!", "-", "--", "–", "—",
])  # fmt: skip
_NO_VALUE = {*map(str.lower, _NULL), "?"}
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?")
_ISO_DAY = re.compile(r"[0-9]{4}-(0[1-9]|1[0-2])-[0-9]{2}")
_UNIX = re.compile(r"(1\d{9})(\d{3})?(\.\d+)?")  # seconds or milliseconds, from 2001 to 2033
_SERIAL = re.compile(r"[34]\d{4}(?:([.,]0*[1-9]\d*)|[.,]0+)?")  # a spreadsheet's days, 1982 to 2036
_DAY_ZERO = datetime(1899, 12, 30)
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d\d")
_EXACT_DIGITS = 1e15  # a spreadsheet keeps no more
_PYTHON_TOKEN = re.compile(r"""u?'((?:[^'\\]|\\.)*)'|u?"((?:[^"\\]|\\.)*)"|True|False|None""")
_JSON_WORDS = {"True": "true", "False": "false", "None": "null"}
_DEFAULTS = (datetime(2001, 1, 1, 0), datetime(2002, 2, 2, 1))


class NotADate(InputError):
    """This one cell is at fault, and not the way that its column is read."""


def is_null(cell: str) -> bool:
    """Stricter than `is_missing`, for the cells that may hold any name or text."""
    return cell in _NULL


def is_missing(cell: str | None) -> bool:
    return cell is None or cell.lower() in _NO_VALUE


def check_size(cell: str) -> None:
    if len(cell) > MAX_FIELD:
        raise InputError(f"a field is longer than {MAX_FIELD:,} characters.")


def check_id(*cells: str | None) -> None:
    for cell in cells:
        if cell and "+" in cell and _ROUNDED.fullmatch(cell):
            raise InputError(f"the id {cell} was rounded to a number. Save that column as text.")


def cell_text(value: Any) -> str:
    """A typed value, as it would stand in a CSV file."""
    if isinstance(value, str):
        return value.strip()
    if value is None or isinstance(value, bytes):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < _EXACT_DIGITS else f"{value:e}"
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("NaT")
    if isinstance(value, Mapping | list | tuple):
        flat = not any(isinstance(item, Mapping | list | tuple) for item in value)
        if flat and not isinstance(value, Mapping):
            return ", ".join(filter(None, map(cell_text, value)))
        return json.dumps(value, default=str, ensure_ascii=False)
    if hasattr(value, "tolist") and getattr(value, "ndim", None):  # an array in a data frame
        return cell_text(value.tolist())
    return "" if (text := str(value)) in ("nan", "<NA>") else text


def unpacked(value: Any) -> Any:
    """The list or dict that a cell spells out, as JSON or as pandas saves it. Else the cell."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        for spelling in (value, _PYTHON_TOKEN.sub(_as_json, value)):
            try:
                return json.loads(spelling)
            except (ValueError, RecursionError):
                continue
    return value


def _as_json(token: re.Match[str]) -> str:
    text = token[2] if token[1] is None else token[1]
    if text is None:
        return _JSON_WORDS[token[0]]
    escapes = {"\\'": "'", '"': '\\"', "\\x": "\\u00"}
    return '"' + re.sub(r'\\.|"', lambda match: escapes.get(match[0], match[0]), text) + '"'


def as_digits(cell: str) -> str:
    """With a decimal point, and ASCII in place of full-width digits and signs."""
    plain = unicodedata.normalize("NFKC", cell.replace("º", "°"))
    return plain.replace("−", "-").replace(",", ".")


def read_number(cell: str | None, column: str) -> float | None:
    """A decimal point or a decimal comma. No column of ours holds thousands."""
    if cell is None or is_missing(cell):
        return None
    text = as_digits(cell).removesuffix("°")
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d\d?)?", text):
        raise InputError(f"{column} is {cell!r}, which is not a number.")
    return float(text)


def needs_order(cell: str) -> bool:
    return not cell[:4].isdigit() and bool(_NUMERIC_DATE.search(cell))


def date_order(cells: Iterable[str]) -> DateOrder | None:
    """How a column writes dates like 01/02/2024, if any of them gives it away."""
    for cell in cells:
        if match := _NUMERIC_DATE.search(cell):
            if int(match[2]) <= 12 < int(match[1]) <= 31:
                return "day-first"
            if int(match[1]) <= 12 < int(match[2]) <= 31:
                return "month-first"
    return None


def read_time(cell: str | None, order: DateOrder | None, zone: str | None) -> str | None:
    """ISO 8601 in the venue's local time, or a date alone where the cell has no hour."""
    if cell is None or is_missing(cell):
        return None
    try:
        if _ISO.fullmatch(cell):  # many times faster than the general parser
            return _local(datetime.fromisoformat(cell), zone)
        if _ISO_DAY.fullmatch(cell):
            return date.fromisoformat(cell).isoformat()
        if unix := _UNIX.fullmatch(cell):
            return _local(datetime.fromtimestamp(int(unix[1]), UTC), zone)
        return _read_written_time(cell, order, zone)
    except InputError:
        raise
    except (ValueError, OverflowError):
        raise NotADate(f"{cell[:60]!r} is not a date. Write it like 2026-03-06T19:30.") from None


def _read_written_time(cell: str, order: DateOrder | None, zone: str | None) -> str:
    numeric = _NUMERIC_DATE.search(cell)
    if serial := _SERIAL.fullmatch(cell):
        moment = _DAY_ZERO + timedelta(seconds=round(float(as_digits(cell)) * 86_400))
        return _local(moment, None) if serial[1] else moment.date().isoformat()
    if cell.isdigit() and len(cell) not in (6, 8, 12, 14):
        raise ValueError(cell)
    parts = {int(numeric[1]), int(numeric[2])} if numeric else set()
    if order is None and len(parts) > 1 and parts <= set(range(1, 13)):
        raise InputError(
            f"{cell!r} could be day-first or month-first. Say which with --date-order."
        )
    day_first = bool(numeric) and order == "day-first"
    # Whatever the cell leaves out comes from the default, and so differs between the two.
    moment, again = (parser.parse(cell, default=d, dayfirst=day_first) for d in _DEFAULTS)
    if moment.date() != again.date():
        raise NotADate(f"{cell[:60]!r} is not a whole date. Write it like 2026-03-06.")
    if numeric and moment.day != int(numeric[1 if day_first else 2]):
        raise InputError(f"{cell!r} is not {order}, as the other dates are.")
    return _local(moment, zone) if moment.hour == again.hour else moment.date().isoformat()


def _local(moment: datetime, zone: str | None) -> str:
    local = moment.astimezone(ZoneInfo(zone)) if moment.tzinfo and zone else moment
    return local.isoformat()[: len("2026-03-06T19:30:00")]
