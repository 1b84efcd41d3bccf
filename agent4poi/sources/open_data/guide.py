"""The listings of an area in Wikivoyage, through the MediaWiki API."""

from collections.abc import Iterator
from typing import Any

from agent4poi.errors import ServiceError
from agent4poi.sources.listings import Listing, Unlisted
from agent4poi.sources.open_data.area import Area
from agent4poi.sources.open_data.service import Busy, Service
from agent4poi.sources.providers import wikivoyage
from agent4poi.store.batches import batches

_TITLES_AT_ONCE = 50
_SEARCH_METRES = "10000"  # the most that the API allows, and enough to cover a tile
_PASSING = ("maxlag", "ratelimited", "readonly", "internal_api_error")


def listings(api: Service, area: Area) -> Iterator[Listing | Unlisted]:
    titles = _titles(api, area)
    for done, batch in enumerate(batches(titles, _TITLES_AT_ONCE)):
        api.progress.update("Fetching Wikivoyage (pages)", done * _TITLES_AT_ONCE, len(titles))
        for title, text in _pages(api, batch):
            # A listing with no position is wherever its page is.
            centre = wikivoyage.page_position(text)
            for found in wikivoyage.listings(text, title):
                if isinstance(found, Listing) and wikivoyage.is_outing(found):
                    where = found.venue.position or centre
                    if where and area.holds(where):
                        yield found
    api.progress.update("Fetching Wikivoyage (pages)", len(titles), len(titles))


def _titles(api: Service, area: Area) -> list[str]:
    """The pages that lie near, and a city's districts, which hold most of its listings."""
    titles = {area.title} if area.title else set()
    for tile in area.tiles():
        near = {"gscoord": "{:.5f}|{:.5f}".format(*tile.centre), "gsradius": _SEARCH_METRES}
        found = _query(api, list="geosearch", gslimit="500", **near)
        titles.update(page["title"] for part in found for page in part.get("geosearch", ()))
    if area.title:
        found = _query(api, list="allpages", apprefix=f"{area.title}/", aplimit="500")
        titles.update(page["title"] for part in found for page in part.get("allpages", ()))
    return sorted(titles)


def _pages(api: Service, titles: list[str]) -> list[tuple[str, str]]:
    wanted = {"prop": "revisions", "rvprop": "content", "rvslots": "main", "redirects": "1"}
    texts = {
        page["title"]: page["revisions"][0]["slots"]["main"]["content"]
        for part in _query(api, titles="|".join(titles), **wanted)
        for page in part.get("pages", ())
        if page.get("revisions")
    }
    return sorted(texts.items())


def _query(api: Service, **fields: str) -> Iterator[dict[str, Any]]:
    asked = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5", **fields}
    more: dict[str, str] = {}
    while True:
        reply = api.ask(asked | more, _check)
        yield reply.get("query", {})
        if "continue" not in reply:
            return
        if more == (more := {name: str(value) for name, value in reply["continue"].items()}):
            raise ServiceError("Wikivoyage sends the same page of results again and again.")


def _check(reply: Any) -> None:
    if not isinstance(reply, dict):
        raise Busy("its reply was not an object")
    if error := reply.get("error"):
        said = f"{error.get('code')}: {str(error.get('info'))[:200]}"
        if said.startswith(_PASSING):
            raise Busy(said)
        raise ServiceError(f"Wikivoyage refused the request ({said}).")
