"""The area to fetch, from a name through Nominatim or from a position."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from agent4poi.domain.geo import KM_PER_DEGREE, Position, distance_km
from agent4poi.errors import InputError
from agent4poi.sources.open_data.service import Busy, Service

MAX_RADIUS = 50  # km; the public servers are not meant for more
_USUAL_RADIUS = 2  # around a position or an address
_CITY_RADIUS = 15  # a city's bounds may take in distant islands
_TILE = 0.1  # degrees


class Box(NamedTuple):
    south: float
    west: float
    north: float
    east: float

    @classmethod
    def around(cls, centre: Position, km: float) -> "Box":
        lat, lon = centre
        tall = km / KM_PER_DEGREE
        wide = tall / max(0.1, math.cos(math.radians(lat)))
        return cls(
            max(-90, lat - tall), max(-180, lon - wide), min(90, lat + tall), min(180, lon + wide)
        )

    @property
    def centre(self) -> Position:
        return (self.south + self.north) / 2, (self.west + self.east) / 2

    def split(self, rows: int, columns: int) -> Iterator["Box"]:
        tall, wide = (self.north - self.south) / rows, (self.east - self.west) / columns
        for row in range(rows):
            for column in range(columns):
                south, west = self.south + row * tall, self.west + column * wide
                yield Box(*(round(edge, 6) for edge in (south, west, south + tall, west + wide)))


@dataclass(frozen=True)
class Area:
    name: str
    box: Box
    circle: tuple[Position, float] | None = None
    title: str | None = None
    """What its page in a guide would be called."""

    @classmethod
    def around(cls, centre: Position, km: float | None, name: str | None = None) -> "Area":
        km = km or _USUAL_RADIUS
        where = name or f"{centre[0]:g},{centre[1]:g}"
        return cls(f"{km:g} km around {where}", Box.around(centre, km), (centre, km))

    def holds(self, position: Position) -> bool:
        if self.circle:
            return distance_km(self.circle[0], position) <= self.circle[1]
        south, west, north, east = self.box
        return south <= position[0] <= north and west <= position[1] <= east

    def tiles(self) -> list[Box]:
        south, west, north, east = self.box
        rows, columns = (max(1, math.ceil(span / _TILE)) for span in (north - south, east - west))
        return list(self.box.split(rows, columns))


def look_up(nominatim: Service, place: str, radius: float | None) -> Area:
    fields = {"q": place, "format": "jsonv2", "limit": "1", "accept-language": "en"}
    found = nominatim.ask(fields, _check)
    if not found:
        raise InputError(f"OpenStreetMap knows no place called {place!r}.")
    name, centre = found[0]["display_name"], (float(found[0]["lat"]), float(found[0]["lon"]))
    south, north, west, east = map(float, found[0]["boundingbox"])
    if radius or distance_km((south, west), (north, east)) < _USUAL_RADIUS:
        return Area.around(centre, radius, name)
    most = Box.around(centre, _CITY_RADIUS)
    box = Box(
        max(south, most.south), max(west, most.west), min(north, most.north), min(east, most.east)
    )
    if box != (south, west, north, east):
        nominatim.progress.say(
            f"{name} is large, so only what lies within some {_CITY_RADIUS} km of its centre is "
            "fetched. --radius changes that."
        )
    return Area(name, box, title=found[0].get("name") or name.partition(",")[0])


def _check(reply: Any) -> None:
    if not isinstance(reply, list):
        raise Busy(f"it replied {str(reply)[:200]}")
