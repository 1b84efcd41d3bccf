"""Reads the labels, requests and relevance judgments that evaluations are run on."""

from collections.abc import Iterable
from pathlib import Path

from agent4poi.domain.base import Value
from agent4poi.domain.query import Query, check_questions
from agent4poi.errors import InputError
from agent4poi.sources.files import located, read_json_lines, read_lines
from agent4poi.sources.tables.delimited import DelimitedTable
from agent4poi.store.catalogue import Catalogue

_COLUMNS = {"venue_id": ("business_id", "venue"), "question": (), "label": ("answer",)}
_TRUTH = dict.fromkeys(["yes", "y", "true", "1"], True) | dict.fromkeys(
    ["no", "n", "false", "0"], False
)


class Label(Value):
    venue_id: str
    question: str
    truth: bool


class Request(Value):
    id: str
    text: str
    gains: dict[str, float]
    """By venue. Above zero is a right answer."""


def read_labels(path: Path, catalogue: Catalogue, encoding: str | None = None) -> list[Label]:
    """A table of `venue_id`, `question` and `label`. A repeated row counts once."""
    labels: dict[tuple[str, str], Label] = {}
    for row in DelimitedTable(path, _COLUMNS, list(_COLUMNS), encoding):
        with located(path, row.line):
            cell = row.known["label"]
            if cell.lower() not in _TRUTH:
                raise InputError(f"The label is {cell!r}; it must be yes or no.")
            [question] = check_questions(row.known["question"])
            label = Label(
                venue_id=row.known["venue_id"], question=question, truth=_TRUTH[cell.lower()]
            )
            if labels.setdefault((label.venue_id, question), label) != label:
                raise InputError("An earlier row gives this venue and question the other label.")
    if not labels:
        raise InputError(f"{path} has no labels.")
    _check_venues(path, (venue_id for venue_id, _ in labels), catalogue)
    return list(labels.values())


def read_requests(path: Path, qrels: Path, catalogue: Catalogue) -> list[Request]:
    """JSON Lines of `id` and `text`, with TREC judgments. A request without any has no gains."""
    gains = _read_qrels(qrels)
    requests: dict[str, Request] = {}
    for line, record in read_json_lines(path):
        with located(path, line):
            name, text = str(record["id"]), Query.of(request=record["text"]).request
            if name in requests:
                raise InputError(f"The id {name!r} is used twice.")
            right = {venue: gain for venue, gain in gains.get(name, {}).items() if gain > 0}
            requests[name] = Request(id=name, text=text, gains=right)
    if not any(request.gains for request in requests.values()):
        raise InputError(
            f"{qrels} gives no right answer to any request in {path}. Do the ids match?"
        )
    _check_venues(
        qrels, (venue for request in requests.values() for venue in request.gains), catalogue
    )
    return list(requests.values())


def _read_qrels(path: Path) -> dict[str, dict[str, float]]:
    gains: dict[str, dict[str, float]] = {}
    for line, text in enumerate(read_lines(path), start=1):
        if fields := text.split():
            with located(path, line):
                if len(fields) != 4 or not fields[3].removeprefix("-").isdecimal():
                    raise InputError("A line must read: REQUEST_ID 0 VENUE_ID RELEVANCE.")
                gains.setdefault(fields[0], {})[fields[2]] = int(fields[3])
    return gains


def _check_venues(path: Path, ids: Iterable[str], catalogue: Catalogue) -> None:
    wanted = set(ids)
    if missing := sorted(wanted - catalogue.venues(wanted).keys()):
        raise InputError(
            f"{len(missing):,} of the {len(wanted):,} venues in {path} are not in the catalogue, "
            f"such as {missing[0]!r}. Is it the right database?"
        )
