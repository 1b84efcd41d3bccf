"""Reads files, plain or gzip, within limits, and says where a problem is."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from agent4poi.errors import InputError

MAX_LINE = 1_000_000  # characters
MAX_DOCUMENT = 200 << 20  # bytes, of a file that has to be read whole
ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz")


def read_lines(path: Path, encoding: str = "utf-8-sig") -> Iterator[str]:
    number = 0
    with _opened(path, encoding) as file:
        while line := file.readline(MAX_LINE + 1):
            number += 1
            if len(line) > MAX_LINE:
                raise InputError(f"{path}, line {number}: longer than {MAX_LINE:,} characters.")
            yield line


def read_text(path: Path, encoding: str) -> str:
    return str(_whole(path, encoding))


def read_bytes(path: Path) -> bytes:
    return bytes(_whole(path, None))


def _whole(path: Path, encoding: str | None) -> Any:
    with _opened(path, encoding) as file:
        if path.stat().st_size <= MAX_DOCUMENT:
            content = file.read(MAX_DOCUMENT + 1)
            if len(content) <= MAX_DOCUMENT:
                return content
    raise InputError(
        f"{path} holds more than {MAX_DOCUMENT >> 20} MB. Save it as JSON Lines, CSV or Parquet, "
        "which have no limit."
    )


@contextmanager
def _opened(path: Path, encoding: str | None) -> Iterator[Any]:
    """As text in that encoding or, without one, as bytes."""
    if path.name.lower().endswith(ARCHIVES):
        raise InputError(f"{path} is an archive. Unpack it first.")
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    mode = {"mode": "rt", "encoding": encoding, "newline": ""} if encoding else {"mode": "rb"}
    try:
        with opener(path, **mode) as file:
            yield file
    except UnicodeError:
        raise InputError(
            f"{path} is not {str(encoding).removesuffix('-sig').upper()} text. Save it as UTF-8 "
            "or, for a table, name its encoding with --encoding (cp1252, utf-16)."
        ) from None
    except LookupError:
        raise InputError(f"There is no text encoding called {encoding!r}.") from None
    except (EOFError, zlib.error):
        raise InputError(f"{path} is cut off or damaged.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None


def read_json_lines(
    path: Path, encoding: str = "utf-8-sig"
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, with its line number."""
    for number, line in enumerate(read_lines(path, encoding), start=1):
        if line.isspace():
            continue
        try:
            record = from_json(line)
        except (ValueError, TypeError):
            record = None
        if not isinstance(record, dict):
            raise InputError(
                f"{path}, line {number}: not a whole JSON object. The file must have one on "
                "each line; is it cut off?"
            )
        yield number, record


class located:
    """Turns a bad record into an error that names its file and line.

    A class, since it is entered for each of millions of records and a generator is slower.
    """

    def __init__(self, path: Path | str, line: int, unit: str = "line") -> None:
        self._place = path, unit, line

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error is None:
            return
        if isinstance(error, ValidationError):
            cause = str(InputError.from_validation(error, "field"))
        elif isinstance(error, KeyError):
            cause = f"the field {error} is missing."
        elif isinstance(error, ValueError | TypeError | AttributeError | OverflowError):
            cause = str(error)
        else:
            return
        raise InputError("{}, {} {}: ".format(*self._place) + cause) from None
