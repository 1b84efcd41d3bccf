"""A saved run: one system's rankings for one seed, a line of JSON for each case."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from pydantic import ValidationError

from agent4poi.domain.base import Value, digest
from agent4poi.errors import InputError
from agent4poi.eval.visits.protocol import Count, Protocol

DEPTH = 100  # venues saved for each case; the target's rank is saved however low it is


class Header(Value):
    format: Literal[1] = 1
    system: str
    seed: int
    sees_time: bool
    settings: dict[str, Any]
    protocol: Protocol
    data: str
    cases: int
    cases_checksum: str
    counts: tuple[Count, ...]
    venues: tuple[str, ...]
    """Elsewhere in the file, a venue is its place in this list."""

    @property
    def file_name(self) -> str:
        system = re.sub(r"[^\w+=-]", "_", self.system)
        return f"{self.protocol.split}.{system}.seed{self.seed}.{digest(self)[:8]}.jsonl"


class Outcome(Value):
    user: str
    time: str
    target: int
    first_visit: bool
    rank: int | None
    """None where the system did not rank the target."""
    ranking: list[int]
    rank_among_unvisited: int | None = None
    failures: int = 0


class Footer(Value):
    """Marks the run as finished."""

    notes: tuple[str, ...]


@dataclass
class SavedRun:
    header: Header
    outcomes: list[Outcome]
    footer: Footer | None = None
    length: int = 0
    """Of the whole lines, in bytes. A kill may have left part of another."""


def read_run(path: Path, *, rankings: bool = False) -> SavedRun:
    """Without `rankings` only the ranks are kept, which is all that a report needs."""
    try:
        with path.open("rb") as file:
            run = SavedRun(Header.model_validate_json(file.readline()), [], length=file.tell())
            for line in file:
                if not line.endswith(b"\n"):
                    break
                run.length += len(line)
                if len(run.outcomes) == run.header.cases:
                    run.footer = Footer.model_validate_json(line)
                else:
                    outcome = Outcome.model_validate_json(line)
                    run.outcomes.append(outcome)
                    if not rankings:
                        outcome.ranking.clear()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError:
        raise InputError(f"{path} is damaged, or is not a run of `eval visits`.") from None
    return run


@contextmanager
def appending(path: Path, run: SavedRun) -> Iterator[Callable[[Outcome | Footer], object]]:
    """Each line is on disk once it is written."""
    try:
        if not run.length:
            partial = path.with_suffix(".partial")
            run.length = partial.write_bytes(run.header.model_dump_json().encode() + b"\n")
            partial.replace(path)
        with path.open("ab", buffering=0) as file:
            file.truncate(run.length)
            yield lambda line: file.write(line.model_dump_json().encode() + b"\n")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def find_runs(paths: Sequence[Path], split: str | None = None) -> list[Path]:
    found = [
        f for path in paths for f in (sorted(path.rglob("*.jsonl")) if path.is_dir() else [path])
    ]
    found = [path for path in found if split is None or path.name.startswith(f"{split}.")]
    if not found:
        raise InputError(f"There is no saved run in {', '.join(map(str, paths))}.")
    return list(dict.fromkeys(found))


def trec_files(path: Path) -> dict[str, str]:
    """The run and its answers, by file name. Ids are percent-encoded, as TREC splits on spaces."""
    run = read_run(path, rankings=True)
    venues = [quote(name, safe="") for name in run.header.venues]
    tag = quote(run.header.system, safe="+=")
    answers = (f"{case} 0 {venues[o.target]} 1\n" for case, o in enumerate(run.outcomes))
    rankings = (
        f"{case} Q0 {venues[row]} {rank} {DEPTH + 1 - rank} {tag}\n"
        for case, outcome in enumerate(run.outcomes)
        for rank, row in enumerate(outcome.ranking, start=1)
    )
    qrels = f"{run.header.protocol.split}.{run.header.cases_checksum[:8]}.qrels"
    return {qrels: "".join(answers), f"{path.stem}.trec": "".join(rankings)}
