"""Finds the records in a JSON document: a list, GeoJSON, a service's reply, or a saved frame."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from agent4poi.errors import InputError
from agent4poi.sources.files import read_lines, read_text
from agent4poi.sources.tables.positions import centre, points_in
from agent4poi.text.words import name_key

_WRAPPERS = ("features", "elements", "businesses", "places", "results", "result", "data")
_NAMES = ("name", "names", "displayName", "venue_id", "placeId")


def is_json_lines(path: Path, encoding: str) -> bool:
    """Yelp and Google Local call their JSON Lines files `.json`."""
    try:
        first, _ = islice(filter(str.strip, read_lines(path, encoding)), 2)
        return isinstance(json.loads(first), dict)
    except (ValueError, RecursionError):  # also a document on a single long line
        return False


def read_document(path: Path, encoding: str, kind: str) -> list[Any]:
    try:
        document = json.loads(read_text(path, encoding))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: not valid JSON ({error.msg}). Is the file cut off?"
        ) from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply.") from None
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"Cannot read {path}: {error}") from None
    return list(records_in(document, kind, str(path)))


def records_in(document: Any, kind: str, label: str) -> Iterator[Any]:
    if isinstance(document, list):
        for item in document:
            replies = isinstance(item, dict) and item.keys() & {"businesses", "places"}
            yield from records_in(item, kind, label) if replies else [unwrapped(item)]
    elif not isinstance(document, dict):
        raise InputError(f"{label} holds no list of {kind}.")
    elif "error" in document or str(document.get("remark")).startswith("runtime error"):
        said = str(document.get("error") or document["remark"])[:200]
        raise InputError(f"{label} is a service's error, not data: {said}")
    elif isinstance(document.get("columns"), list) and "data" in document:  # pandas, "split"
        yield from (dict(zip(document["columns"], row, strict=False)) for row in document["data"])
    elif inner := _inner(document, kind):
        yield from records_in(document[inner], kind, label)
    elif document and all(isinstance(value, dict) for value in document.values()):
        yield from _from_mappings(document)
    else:
        yield unwrapped(document)


def unwrapped(record: Any) -> Any:
    """A GeoJSON feature or an Overpass element as a flat record. Any other is left as it is."""
    if not isinstance(record, dict):
        return record
    if "geometry" in record and name_key(str(record.get("type"))) == "feature":
        fields = dict(record.get("properties") or {})
        if "id" in record:
            fields.setdefault("id", record["id"])
        points = list(points_in(record["geometry"]))
    elif record.get("type") in ("node", "way", "relation") and "id" in record:
        fields = {**(record.get("tags") or {}), "id": f"{record['type']}/{record['id']}"}
        middle = record.get("center") or record
        points = [(middle["lon"], middle["lat"])] if {"lat", "lon"} <= middle.keys() else []
        if not points and isinstance(box := record.get("bounds"), dict):  # `out bb`, `out geom`
            corners = [[box.get(f"{end}lon"), box.get(f"{end}lat")] for end in ("min", "max")]
            points = list(points_in({"type": "MultiPoint", "coordinates": corners}))
    else:
        return record
    if position := centre(iter(points)):
        fields |= {"lat": position[0], "lon": position[1]}
    feature = Feature(fields)
    feature.outline = points
    return feature


class Feature(dict[str, Any]):
    """A record from a map."""

    outline: Sequence[tuple[float, float]] = ()
    """Its points or corners, longitude first."""


def _inner(document: dict[str, Any], kind: str) -> str | None:
    usual = [key for key in (kind, *_WRAPPERS) if isinstance(document.get(key), list | dict)]
    if "features" in usual and any(isinstance(item, str) for item in document["features"]):
        usual.remove("features")  # a place's own list of amenities
    lists = [k for k, v in document.items() if v and isinstance(v, list) and isinstance(v[0], dict)]
    is_record = "features" not in usual and kind not in usual and document.keys() & _NAMES
    return None if is_record else next(iter(usual or (lists if len(lists) == 1 else [])), None)


def _from_mappings(document: dict[str, dict[str, Any]]) -> Iterator[dict[str, Any]]:
    rows = next(iter(document.values()))
    if all(row.isdigit() for row in rows):  # pandas by default: for each column, each row's value
        yield from ({name: cells.get(row) for name, cells in document.items()} for row in rows)
    else:
        yield from ({"id": key} | fields for key, fields in document.items())
