"""The page's files, and the routes that only the page needs."""

from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import APIRouter, FastAPI, Query, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from agent4poi.agent import Agent4POI
from agent4poi.domain.answer import VenueSummary
from agent4poi.domain.base import Value
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.geo import Position
from agent4poi.domain.query import MAX_PHRASE, MAX_REQUEST, Id
from agent4poi.errors import InputError
from agent4poi.serve import bodies
from agent4poi.serve.examples import Example, examples
from agent4poi.store import tables

_PAGE = Path(__file__).parent / "page"
_DOTS = 5000
_FRESH = {"Cache-Control": "no-cache"}  # or a browser mixes the modules of two releases


class WholeText(Value):
    """A review, or another text of a venue, split around a quote from it."""

    venue: VenueSummary
    modality: str
    before: str
    quote: str
    after: str
    date: str | None
    rating: float | None
    source: str | None


class _Files(StaticFiles):
    def file_response(self, *arguments: Any, **more: Any) -> Response:
        response = super().file_response(*arguments, **more)
        response.headers.update(_FRESH)
        return response


def add_page(app: FastAPI, agent: Agent4POI, invented: bool) -> None:
    images = f"'self' blob: data: {urlsplit(_tiles(agent, invented)).netloc}"
    rules = f"default-src 'self'; img-src {images}; base-uri 'none'; frame-ancestors 'none'"
    app.mount("/page", _Files(directory=_PAGE))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        headers = {"Content-Security-Policy": rules, **_FRESH}
        return FileResponse(_PAGE / "index.html", headers=headers)


def page_routes(agent: Agent4POI, invented: bool) -> APIRouter:
    router, catalogue = APIRouter(), agent.store.catalogue

    @router.get("/about")
    def about() -> bodies.About:
        venues = len(agent.new_run().view.table.ids)
        return bodies.About(venues=venues, tiles=_tiles(agent, invented), invented=invented)

    @router.get("/examples")
    def suggested() -> list[Example]:
        """Requests that this catalogue has the evidence to answer."""
        return examples(agent.new_run())

    @router.get("/positions")
    def positions() -> list[Position]:
        """Of the venues, or of an even sample of them."""
        rows = catalogue.whereabouts()
        known = [(round(lat, 5), round(lon, 5)) for *_, lat, lon in rows if None not in (lat, lon)]
        return known[:: 1 + len(known) // _DOTS]

    @router.get("/names")
    def names(text: Annotated[str, Query(max_length=MAX_PHRASE)]) -> list[VenueSummary]:
        """A few venues whose names hold the text. It is quick enough for every keystroke."""
        return [*map(VenueSummary.of, catalogue.named(text, limit=6))]

    @router.get("/quoted")
    def quoted(
        venue: Id, text: Annotated[str, Query(min_length=1, max_length=MAX_REQUEST)]
    ) -> WholeText:
        """The whole text that a quote is from."""
        found = agent.venue(venue)
        column = tables.evidence.c
        query = tables.selecting(Evidence).where(
            column.venue_id == found.id, column.text.contains(text, autoescape=True)
        )
        rows = catalogue.rows(query.order_by(column.time.desc().nulls_last(), column.id))
        if (whole := next((row for row in rows if text in row.text), None)) is None:
            raise InputError(f"No text about {found.name} holds these words.")
        before, _, after = whole.text.partition(text)
        return WholeText(
            venue=VenueSummary.of(found),
            modality=whole.modality,
            before=before,
            quote=text,
            after=after,
            date=whole.time and whole.time[:10],
            rating=whole.rating,
            source=whole.source,
        )

    return router


def _tiles(agent: Agent4POI, invented: bool) -> str:
    return "" if invented or agent.settings.tiles == "none" else agent.settings.tiles
