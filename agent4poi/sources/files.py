"""Reads text files line by line, plain or gzip, and says where a problem is."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from agent4poi.errors import InputError

MAX_LINE = 1_000_000  # characters
ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz")


def read_lines(path: Path, encoding: str = "utf-8-sig") -> Iterator[str]:
    if path.name.lower().endswith(ARCHIVES):
        raise InputError(f"{path} is an archive. Unpack it first.")
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    number = 0
    try:
        with opener(path, "rt", encoding=encoding, newline="") as file:
            while line := file.readline(MAX_LINE + 1):
                number += 1
                if len(line) > MAX_LINE:
                    raise InputError(f"{path}, line {number}: longer than {MAX_LINE:,} characters.")
                yield line
    except UnicodeError:
        raise InputError(
            f"{path} is not {encoding.removesuffix('-sig').upper()} text. Save it as UTF-8 or, "
            "for a table, name its encoding with --encoding (cp1252, utf-16)."
        ) from None
    except LookupError:
        raise InputError(f"There is no text encoding called {encoding!r}.") from None
    except (EOFError, zlib.error):
        raise InputError(f"{path} is cut off or damaged after line {number}.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None


def read_json_lines(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, with its line number."""
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise InputError(
                f"{path}, line {number}: not a whole JSON object. The file must have one on "
                "each line; is it cut off?"
            )
        yield number, record


@contextmanager
def located(path: Path, line: int) -> Iterator[None]:
    """Turn a bad record into an error that names its file and line."""
    try:
        yield
    except ValidationError as error:
        raise InputError(
            f"{path}, line {line}: {InputError.from_validation(error, 'field')}"
        ) from None
    except KeyError as error:
        raise InputError(f"{path}, line {line}: the field {error} is missing.") from None
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(f"{path}, line {line}: {error}") from None
