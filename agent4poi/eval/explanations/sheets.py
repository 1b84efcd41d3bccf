"""Rating sheets for people, and the key that says whose explanation each row is."""

import csv
import io
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import ValidationError

from agent4poi.domain.base import Value, digest
from agent4poi.errors import InputError
from agent4poi.eval.explanations.collecting import Item
from agent4poi.eval.explanations.rating import CRITERIA, RatingsReport, summarize
from agent4poi.eval.pages import write_files
from agent4poi.sources.tables.cells import read_number
from agent4poi.sources.tables.delimited import DelimitedTable

_KEY = "key.json"
_COLUMNS = dict.fromkeys(("item", *CRITERIA), ())


class Key(Value):
    format: Literal[1] = 1
    items: tuple[Item, ...]

    def code(self, case: int, system: int) -> str:
        """It starts with a letter, so that no spreadsheet takes it for a number."""
        return f"x{digest(case, system, self.items[case])[:8]}"


def write_sheets(items: Sequence[Item], raters: int, folder: Path) -> None:
    """Every order of the systems comes up in turn, from case to case and from rater to rater."""
    if any(folder.glob("rater-*")):
        raise InputError(
            f"{folder} holds sheets already, which may be filled in. Use another --out."
        )
    key, count = Key(items=tuple(items)), len(items[0].explained)
    # Rotations stand together, so that any few orders in a row put each system in each place.
    starts = [order for order in permutations(range(count)) if order[0] == 0]
    orders = [order[n:] + order[:n] for order in starts for n in range(count)]
    files = {_KEY: key.model_dump_json(indent=2)}
    for rater in range(raters):
        text = io.StringIO()
        sheet = csv.writer(text, lineterminator="\n")
        sheet.writerow(["item", "occasion", "venue", "explanation", "evidence", *CRITERIA])
        for case in np.random.default_rng(rater).permutation(len(items)).tolist():
            for system in orders[(case + rater) % len(orders)]:
                each = items[case].explained[system]
                cells = items[case].occasion, each.venue, each.explanation, "\n".join(each.shown)
                sheet.writerow(
                    [key.code(case, system), *map(_as_text, cells), *[""] * len(CRITERIA)]
                )
        files[f"rater-{rater + 1}.csv"] = f"\ufeff{text.getvalue()}"  # or Excel misreads UTF-8
    write_files(files, folder)


def read_sheets(folder: Path, encoding: str | None = None) -> RatingsReport:
    try:
        key = Key.model_validate_json((folder / _KEY).read_bytes())
    except (OSError, ValidationError):
        raise InputError(f"{folder} lacks the {_KEY} that `eval explanations` wrote.") from None
    shape = len(key.items), len(key.items[0].explained)
    places = {key.code(*place): place for place in np.ndindex(shape)}
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in (".csv", ".tsv"))
    tables = np.full((len(paths), *shape, len(CRITERIA)), np.nan)
    for table, path in zip(tables, paths, strict=True):
        rows = DelimitedTable(path, _COLUMNS, list(_COLUMNS), encoding)
        for row in rows:
            with rows.at(row):
                if (place := places.get(row.known.get("item", "").lower())) is None:
                    raise InputError(f"{row.known.get('item')!r} is no item of this study.")
                table[place] = [_score(row.known.get(name), name) for name in CRITERIA]
    filled = tables[~np.isnan(tables).all(axis=(1, 2, 3))]
    if np.isnan(tables).all(axis=0).any(axis=(1, 2)).all():
        raise InputError(
            f"No case in {folder} has all its ratings. Save the filled sheets there as CSV."
        )
    report = summarize(key.items, filled, f"{len(filled)} of {len(paths)} sheets")
    blank = int(np.isnan(filled).sum())
    return report.model_copy(update={"notes": (f"{blank:,} ratings are blank.",) * bool(blank)})


def _score(cell: str | None, name: str) -> float:
    if (score := read_number(cell, name)) not in (None, 1, 2, 3, 4, 5):
        raise InputError(f"{name} is {cell!r}, but must be a whole number from 1 to 5.")
    return np.nan if score is None else score


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
