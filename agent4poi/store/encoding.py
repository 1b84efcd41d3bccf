"""Records as the values of their rows. An import of millions spends much of its time here."""

import json
from collections.abc import Iterable
from hashlib import blake2b
from json.encoder import encode_basestring_ascii
from typing import Any

from pydantic_core import to_json

from agent4poi.domain.base import Value
from agent4poi.domain.venue import Venue, Visit

_JSON_FIELDS = ("categories", "hours", "attributes")
_NOTHING_MORE = [None] * 4


def flat_values(
    kind: type[Value], records: Iterable[Any], origin: str | None, revision: str
) -> tuple[Any, ...]:
    """Each record's fields, then its digest and its origin, all in one run."""
    flat: list[Any] = []
    for record in records:
        if kind is Venue:
            values, content = _venue(record, revision)
        else:
            values = list(record.__dict__.values())
            is_all_key = kind is Visit and values[3:] == _NOTHING_MORE
            content = "" if is_all_key else _digest(values)
        flat += values
        flat += (content, origin)
    return tuple(flat)


def _venue(venue: Venue, revision: str) -> tuple[list[Any], str]:
    row = dict(venue.__dict__)
    if hours := venue.hours:
        row["hours"] = {"days": hours.days} | ({"perhaps": hours.perhaps} if hours.perhaps else {})
    del row["revision"], row["borrowed"]
    borrowed = to_json(venue.borrowed).decode() if venue.borrowed else None
    content = _hash(json.dumps([*row.values(), *filter(None, [borrowed])]))
    for name in _JSON_FIELDS:
        if row[name] is not None:
            row[name] = to_json(row[name]).decode()
    return [*row.values(), revision, borrowed], content


def _digest(values: list[Any]) -> str:
    """Of json.dumps(values), which is spelled out since setting up its encoder costs more."""
    parts = [
        "null" if v is None else encode_basestring_ascii(v) if type(v) is str else repr(v)
        for v in values
    ]
    return _hash(f"[{', '.join(parts)}]")


def _hash(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()
