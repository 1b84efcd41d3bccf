"""Downloads an area first, so that the catalogue is not locked while services are waited for."""

from collections.abc import Mapping, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

import httpx

from agent4poi.domain.geo import Position, check_position
from agent4poi.domain.reading import Place
from agent4poi.errors import InputError, ServiceError, StoreError
from agent4poi.progress import Progress
from agent4poi.settings import Settings
from agent4poi.sources.importing import Import, Source
from agent4poi.sources.lister import add_listings
from agent4poi.sources.listings import Listing, Unlisted
from agent4poi.sources.open_data import guide, overpass
from agent4poi.sources.open_data.area import MAX_RADIUS, Area, look_up
from agent4poi.sources.open_data.service import Service


def download(
    place: str | None,
    near: Position | None,
    radius: float | None,
    settings: Settings,
    saved: Path,
    progress: Progress,
) -> Source:
    """Replies are kept in `saved`."""
    if bool(place and place.strip()) == (near is not None):
        raise InputError("Give either the name of a place or a position to be near.")
    if radius is not None and not 0 < radius <= MAX_RADIUS:
        raise InputError(f"The radius must be above 0 and at most {MAX_RADIUS} km.")
    agent = f"Agent4POI/{version('agent4poi')} ({settings.contact or 'a place recommender'})"
    with httpx.Client(headers={"User-Agent": agent}, timeout=overpass.QUERY_S + 30) as client:
        service = partial(Service, client=client, saved=saved, progress=progress)
        # Nominatim allows a request a second, and Overpass wants 30 s of quiet after a 429.
        # Wikimedia allows 10 a minute, or 200 to those who say how to reach them.
        names = service("Nominatim", settings.nominatim_url, gap_s=1, backoff_s=5)
        maps = service("Overpass", settings.overpass_url, gap_s=1, backoff_s=30)
        gap = 0.3 if settings.contact else 6
        guides = service("Wikivoyage", settings.wikivoyage_url, gap_s=gap, backoff_s=6)
        try:
            if near is None:
                area = look_up(names, place or "", radius)
            else:
                area = Area.around(check_position(*near), radius)
            progress.say(f"Fetching {area.name}.")
            venues, places = overpass.read(maps, area)
            found = {
                (mapped := f"OpenStreetMap ({area.name})"): venues,
                f"Wikivoyage ({area.name})": list(guide.listings(guides, area)),
            }
        except (KeyError, TypeError, AttributeError) as error:
            raise ServiceError(f"A service's reply is not as documented: {error!r}.") from None
        except OSError as error:
            raise StoreError(f"Cannot save replies in {saved}: {error.strerror}.") from None
    return partial(_add, area.name, found, {mapped: places})


def _add(
    area: str,
    found: Mapping[str, Sequence[Listing | Unlisted]],
    names: Mapping[str, Sequence[Place]],
    job: Import,
) -> None:
    if not any(isinstance(item, Listing) for some in found.values() for item in some):
        raise InputError(f"OpenStreetMap and Wikivoyage have no places in {area}.")
    for origin, some in found.items():
        job.begin(origin, "venues", "descriptions")
        add_listings(job, some)
    for origin, places in names.items():
        job.add_places(origin, places, is_whole=True)
