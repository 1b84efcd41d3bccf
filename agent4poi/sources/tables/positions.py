"""Reads a position from two cells or from one: a pair, degrees, WKT, WKB or GeoJSON."""

import re
import struct
from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Any

from agent4poi.domain.geo import Position
from agent4poi.sources.tables.cells import as_digits, cell_text, is_missing, unpacked

COORDINATES = ("lat", "latitude", "lon", "lng", "long", "longitude")
OFF_EARTH = "position is not a place on Earth, so unknown"
SWAPPED = "latitude and longitude look swapped, so unknown"
_UNREAD = "position not understood, so unknown"

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d\d?)?"
_PLAIN = re.compile(_DECIMAL)
_PART = r"(\d+(?:\.\d+)?)"
_DEGREES = re.compile(
    rf"([NSEW+-]?) ?{_PART} ?[°:d]?(?: ?(?<=[°:d ]){_PART} ?['′’:]?"
    rf"(?: ?(?<=['′’: ]){_PART} ?(?:[\"″”]|''|′′)?)?)? ?([NSEW]?)"
)
_WKT = re.compile(r"(?i)(?:srid=4326;)?\s*(?:multi)?(?:point|polygon|linestring)\s*z?\s*\(")
_WKB = re.compile(r"(?:\\x)?(0[01][0-9a-fA-F]{40,})")
_HAS_SRID, _HAS_Z, _HAS_M = 1 << 29, 1 << 31, 1 << 30


def read_position(lat: Any, lon: Any) -> tuple[Position | None, str | None]:
    """With what is wrong with it, if anything."""
    north, east = _degrees(lat, "NS"), _degrees(lon, "EW")
    if north is None or east is None:
        return None, None if is_missing(cell_text(lat)) and is_missing(cell_text(lon)) else _UNREAD
    if north == east == 0:
        return None, "position 0, 0 stands for none, so unknown"
    if abs(north) <= 90 and abs(east) <= 180:
        return (north, east), None
    return None, SWAPPED if abs(east) <= 90 < abs(north) <= 180 else OFF_EARTH


def split_position(cell: str, *, lon_first: bool | None) -> tuple[Any, Any] | None:
    """Latitude and longitude. Unless told, it takes only a list to start with the longitude."""
    value = unpacked(cell)
    if isinstance(value, list) and len(value) in (2, 3) and not isinstance(value[0], list):
        is_possible = abs(_degrees(value[1], "NS") or 0) <= 90
        return (value[1], value[0]) if lon_first is not False and is_possible else tuple(value[:2])
    if isinstance(value, Mapping):
        named = {key.lower()[:3]: item for key, item in value.items()}
        if "lat" in named:
            return named["lat"], named.get("lon", named.get("lng"))
    if not isinstance(value, str):
        return centre(points_in(value))
    if _WKT.match(cell):
        pairs = re.findall(rf"[(,]\s*({_DECIMAL})\s+({_DECIMAL})", cell)
        return centre((float(x), float(y)) for x, y in pairs)
    if binary := _WKB.fullmatch(cell):
        try:
            return centre(_wkb_points(memoryview(bytes.fromhex(binary[1])), [0]))
        except (struct.error, ValueError, IndexError, RecursionError):
            return None
    text = cell.strip("() ")
    for between in (r"\s*;\s*", r"\s*,\s+", r",", r"(?<=[NS])\s+", r"\s+"):
        if len(parts := re.split(between, text)) == 2 and _degrees(parts[0], "NSEW") is not None:
            return (parts[1], parts[0]) if lon_first else (parts[0], parts[1])
    return None


def centre(points: Iterator[tuple[float, float]]) -> Position | None:
    """Of points that give the longitude first. A ring's last point repeats its first."""
    if not (distinct := dict.fromkeys(points)):
        return None
    lons, lats = zip(*distinct, strict=True)
    return fmean(lats), fmean(lons)


def points_in(shape: Any) -> Iterator[tuple[float, float]]:
    """Of a GeoJSON geometry."""
    if isinstance(shape, Mapping):
        yield from points_in(shape.get("coordinates") or shape.get("geometries"))
    elif isinstance(shape, list) and shape[1:] and not isinstance(shape[0], list | Mapping):
        x, y = _degrees(shape[0], "EW"), _degrees(shape[1], "NS")
        if x is not None and y is not None:
            yield x, y
    elif isinstance(shape, list):
        for part in shape:
            yield from points_in(part)


def _degrees(value: Any, sides: str) -> float | None:
    if type(value) is float and value == value:
        return value
    if _PLAIN.fullmatch(text := cell_text(value)) or _PLAIN.fullmatch(text := as_digits(text)):
        return float(text)
    if not (match := _DEGREES.fullmatch(text.upper().replace("D", "d"))):
        return None
    side, degrees, minutes, seconds = match[1] + match[5], *map(_part, match.group(2, 3, 4))
    if side not in ("", "+", "-", *sides) or max(minutes, seconds) >= 60:
        return None
    angle = round(degrees + minutes / 60 + seconds / 3600, 7)
    return -angle if side in ("-", "S", "W") else angle


def _part(digits: str | None) -> float:
    return float(digits or 0)


def _wkb_points(content: memoryview, at: list[int]) -> Iterator[tuple[float, float]]:
    """Well-known binary, in ISO's form or PostGIS's. `at` is how far it has been read."""
    order = "<" if content[at[0]] else ">"
    at[0] += 1

    def take(form: str) -> tuple[Any, ...]:
        values = struct.unpack_from(order + form, content, at[0])
        at[0] += struct.calcsize(order + form)
        return values

    [code] = take("I")
    if code & _HAS_SRID:
        take("I")
    extras, shape = divmod(code & 0xFFFF, 1000)
    point = "d" * (2 + (extras + 1) // 2 + bool(code & _HAS_Z) + bool(code & _HAS_M))
    if shape > 3:  # a collection
        for _ in range(*take("I")):
            yield from _wkb_points(content, at)
        return
    for _ in range(*take("I")) if shape == 3 else [0]:
        for _ in range(*take("I")) if shape > 1 else [0]:
            x, y, *_more = take(point)
            yield x, y
