"""The named places of an area in OpenStreetMap, tile by tile."""

from collections.abc import Iterator
from typing import Any

from agent4poi.errors import ServiceError
from agent4poi.sources.listings import Listing, Unlisted
from agent4poi.sources.open_data.area import Area, Box
from agent4poi.sources.open_data.service import Busy, Service
from agent4poi.sources.providers import osm
from agent4poi.sources.tables.documents import unwrapped

QUERY_S = 90
_SPLITS = 2
_WANTED = {
    "amenity": "restaurant|cafe|bar|pub|biergarten|fast_food|food_court|ice_cream|nightclub|cinema"
    "|theatre|arts_centre|music_venue|library|marketplace|coworking_space",
    "tourism": "museum|gallery|attraction|viewpoint|zoo|aquarium|theme_park|hotel|hostel"
    "|guest_house",
    "leisure": "park|garden|playground|bowling_alley|escape_game|fitness_centre|sauna|water_park",
    "shop": "bakery|pastry|books|coffee|tea|deli|wine|chocolate|gift|mall",
    "historic": "castle|monument|ruins|archaeological_site",
}


class _TooMuch(Exception):
    """The query ran out of time or memory, and its reply holds only some of the places."""


def listings(overpass: Service, area: Area) -> list[Listing | Unlisted]:
    tiles, elements = area.tiles(), {}
    for done, tile in enumerate(tiles):
        overpass.progress.update("Fetching OpenStreetMap (tiles)", done, len(tiles))
        for element in _elements(overpass, tile, _SPLITS):
            record = unwrapped(element)
            if "lat" in record and area.holds((record["lat"], record["lon"])):
                elements[record["id"]] = record  # a way may reach into several tiles
    overpass.progress.update("Fetching OpenStreetMap (tiles)", len(tiles), len(tiles))
    return [osm.listing(elements[name]) for name in sorted(elements)]


def _elements(overpass: Service, box: Box, splits: int) -> Iterator[dict[str, Any]]:
    kinds = "".join(f'nwr["{key}"~"^({values})$"]["name"];' for key, values in _WANTED.items())
    bounds = ",".join(f"{edge:.6f}" for edge in box)
    query = f"[out:json][timeout:{QUERY_S}][bbox:{bounds}];({kinds});out center;"
    try:
        yield from overpass.ask({"data": query}, _check, "POST")["elements"]
    except _TooMuch as error:
        if not splits:
            raise ServiceError(
                f"Overpass fails even on a small area ({error}). Run the command again later."
            ) from None
        for quarter in box.split(2, 2):
            yield from _elements(overpass, quarter, splits - 1)


def _check(reply: Any) -> None:
    if not isinstance(reply, dict) or not isinstance(reply.get("elements"), list):
        raise Busy("its reply had no elements")
    if (remark := str(reply.get("remark"))).startswith("runtime error"):
        too_much = "Query timed out" in remark or "out of memory" in remark
        raise (_TooMuch if too_much else Busy)(remark[:200])
