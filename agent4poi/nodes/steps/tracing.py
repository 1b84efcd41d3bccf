"""Collects what a node did, while something is watching the run."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from pydantic_core import to_jsonable_python

from agent4poi.domain.trace import Work

_WORK: ContextVar[list[Work] | None] = ContextVar("agent4poi_work", default=None)


@contextmanager
def noting(wanted: bool) -> Iterator[list[Work]]:
    work: list[Work] = []
    token = _WORK.set(work if wanted else None)
    try:
        yield work
    finally:
        _WORK.reset(token)


def is_noting() -> bool:
    return _WORK.get() is not None


def note(venue_id: str | None, inputs: object, outputs: Mapping[str, object], **rest: Any) -> None:
    """`rest` are the other fields of Work."""
    if (work := _WORK.get()) is not None:
        plain = to_jsonable_python({"inputs": inputs, "outputs": outputs}, exclude_none=True)
        work.append(Work(venue_id=venue_id, **plain, **rest))
