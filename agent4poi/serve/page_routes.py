"""The page's files, and the routes that only the page needs."""

from pathlib import Path
from urllib.parse import urlsplit

from fastapi import APIRouter, FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from agent4poi.agent import Agent4POI
from agent4poi.serve import bodies

_PAGE = Path(__file__).parent / "page"


def add_page(app: FastAPI, agent: Agent4POI, invented: bool) -> None:
    images = f"'self' blob: data: {urlsplit(_tiles(agent, invented)).netloc}"
    rules = f"default-src 'self'; img-src {images}; base-uri 'none'; frame-ancestors 'none'"
    app.mount("/page", StaticFiles(directory=_PAGE))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html", headers={"Content-Security-Policy": rules})


def page_routes(agent: Agent4POI, invented: bool) -> APIRouter:
    router = APIRouter()

    @router.get("/about")
    def about() -> bodies.About:
        venues = len(agent.new_run().directory.ids)
        return bodies.About(venues=venues, tiles=_tiles(agent, invented), invented=invented)

    return router


def _tiles(agent: Agent4POI, invented: bool) -> str:
    return "" if invented or agent.settings.tiles == "none" else agent.settings.tiles
