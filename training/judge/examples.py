"""Reads labelled pairs of a question and a passage."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from agent4poi.errors import InputError

SIDES = ("for", "against", "neither")
_MARKS = dict(zip("+-0", SIDES, strict=True))
_COLUMNS = ("text", "question", "side")


class Example(NamedTuple):
    text: str
    question: str
    side: str


def read_examples(file: Path) -> list[Example]:
    """From a CSV file, or from lines of `sentence || +question || -question || 0question`."""
    content = read_text(file)
    parse = _from_table if file.suffix.lower() in (".csv", ".tsv") else _from_lines
    examples = list(parse(content, file))
    if not examples:
        raise InputError(f"{file} has no examples.")
    return examples


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None


def without_questions(examples: Iterable[Example], questions: Iterable[str]) -> list[Example]:
    barred = {_letters(question) for question in questions}
    return [example for example in examples if _letters(example.question) not in barred]


def _letters(question: str) -> str:
    return re.sub(r"[\W_]", "", question.casefold())


def _from_lines(content: str, file: Path) -> Iterator[Example]:
    for number, line in enumerate(content.split("\n"), 1):
        text, *labels = (part.strip() for part in line.split("||"))
        if not labels and (not text or text.startswith("#")):
            continue
        if not text or not labels:
            raise InputError(f"{file}, line {number}: expected `sentence || +question`.")
        for label in labels:
            if label[:1] not in _MARKS or not label[1:]:
                raise InputError(
                    f"{file}, line {number}: {label!r} should be + (for), - (against) or "
                    "0 (neither), and then a question."
                )
            yield Example(text, label[1:].strip(), _MARKS[label[0]])


def _from_table(content: str, file: Path) -> Iterator[Example]:
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(content), delimiter=separator)
        headers = ([cell.strip().lower() for cell in row] for row in reader)
        try:
            header = next((row for row in headers if set(_COLUMNS) <= set(row)), None)
            if header is None:
                continue
            for row in reader:
                if any(cell.strip() for cell in row):
                    yield _from_row(header, row, f"{file}, line {reader.line_num}")
        except csv.Error as error:
            raise InputError(f"{file}, line {reader.line_num}: {error}.") from None
        return
    raise InputError(f"{file} needs a header with the columns text, question and side.")


def _from_row(header: list[str], row: list[str], where: str) -> Example:
    cells = dict(zip(header, row, strict=False))
    text, question, side = (cells.get(column, "").strip() for column in _COLUMNS)
    if not text or not question:
        raise InputError(f"{where}: the {'question' if text else 'text'} is empty.")
    if side.lower() not in SIDES:
        raise InputError(f"{where}: the side is {side!r}, and should be for, against or neither.")
    return Example(text, question, side.lower())
