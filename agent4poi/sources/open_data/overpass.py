"""The venues of an area, and its other names, in OpenStreetMap, tile by tile."""

from collections.abc import Iterator, Mapping
from typing import Any

from agent4poi.domain.reading import Place
from agent4poi.errors import ServiceError
from agent4poi.sources.listings import Listing, Unlisted
from agent4poi.sources.open_data.area import Area, Box
from agent4poi.sources.open_data.service import Busy, Service
from agent4poi.sources.providers import osm, osm_names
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
_NAMED = {key: "|".join(values) for key, values in osm_names.LANDMARKS.items()}
_NAMED["place"] += "|" + "|".join(osm_names.AREA_KM)
_STREETS = {"highway": "|".join(osm_names.STREETS)}


class _TooMuch(Exception):
    """The query ran out of time or memory, and its reply holds only some of the places."""


def read(overpass: Service, area: Area) -> tuple[list[Listing | Unlisted], list[Place]]:
    tiles, pieces = area.tiles(), {}
    venues: dict[str, dict[str, Any]] = {}
    for done, tile in enumerate(tiles):
        overpass.progress.update("Fetching OpenStreetMap (tiles)", done, len(tiles))
        for element in _elements(overpass, tile, _SPLITS):
            record = unwrapped(element)
            is_venue = any(record.get(key) in _WANTED[key].split("|") for key in _WANTED)
            # By id, since a way may reach into several tiles.
            if is_venue and "lat" in record and area.holds((record["lat"], record["lon"])):
                venues.setdefault(record["id"], record)
            # A venue serves as a landmark already.
            if (piece := osm_names.piece(record)) and not (is_venue and piece.kind == "landmark"):
                pieces[record["id"]] = piece
    overpass.progress.update("Fetching OpenStreetMap (tiles)", len(tiles), len(tiles))
    listings = [osm.listing(venues[name]) for name in sorted(venues)]
    return listings, osm_names.places(pieces.values())


def _union(types: str, wanted: Mapping[str, str]) -> str:
    kinds = (f'{types}["{key}"~"^({values})$"]["name"];' for key, values in wanted.items())
    return f"({''.join(kinds)});"


def _elements(overpass: Service, box: Box, splits: int) -> Iterator[dict[str, Any]]:
    bounds = ",".join(f"{edge:.6f}" for edge in box)
    query = (
        f"[out:json][timeout:{QUERY_S}][bbox:{bounds}];"
        f"{_union('nwr', _WANTED)}out center;{_union('nwr', _NAMED)}out bb;"
        f"{_union('way', _STREETS)}out tags bb;"  # streets are many, so without their nodes
    )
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
