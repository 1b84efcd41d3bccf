"""The HTTP service: each route is one call to Agent4POI."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing
from importlib.metadata import version
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.sse import EventSourceResponse, ServerSentEvent
from starlette.exceptions import HTTPException

from agent4poi.agent import Agent4POI
from agent4poi.domain.answer import Answer, VenueSummary, WhyNot
from agent4poi.domain.outings import Comparison, Plan, Profile
from agent4poi.domain.query import Id
from agent4poi.domain.reading import Place, RequestReading
from agent4poi.domain.verdict import Verdict
from agent4poi.errors import Agent4POIError, BudgetError, InputError, StoreError, first_problem
from agent4poi.serve import bodies
from agent4poi.serve.guard import Guard, Policy, refuse
from agent4poi.serve.page_routes import add_page, page_routes
from agent4poi.sources.origins import POSTED
from agent4poi.sources.photos.images import as_jpeg, picture
from agent4poi.sources.report import ImportReport
from agent4poi.sources.tables.sources import Records
from agent4poi.store import inventory, tables

_ICS = "text/calendar"
_SHOWN = 640  # pixels a side
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": bodies.Problem, "description": meaning}
    for status, meaning in {
        400: "The body or the host name cannot be read",
        401: "The token is missing or wrong",
        413: "The request is too large",
        422: "An argument cannot be used",
        429: "A budget is spent",
        502: "The model fails",
        503: "The service is busy, or the database cannot be used",
    }.items()
}
Few = Body(min_length=1, max_length=1000)


def make_app(agent: Agent4POI, policy: Policy | None = None, *, invented: bool = False) -> FastAPI:
    """Without a `policy`, it takes no token, and is fit for loopback alone."""
    app = FastAPI(title="Agent4POI", version=version("agent4poi"), docs_url=None, redoc_url=None)
    for router in (_recommending(agent), _catalogue(agent), page_routes(agent, invented)):
        app.include_router(router, responses=_PROBLEMS, dependencies=[Depends(_check_storable)])
    add_page(app, agent, invented)

    @app.get("/health", responses={503: _PROBLEMS[503]})
    def health() -> dict[str, str]:
        """Whether the database answers."""
        agent.store.follow()
        return {"status": "ok"}

    for kind in (Agent4POIError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _problem)
    app.add_middleware(Guard, policy=policy or Policy())
    return app


def _recommending(agent: Agent4POI) -> APIRouter:
    router = APIRouter()

    @router.post("/recommend")
    def recommend(occasion: bodies.Occasion) -> Answer:
        return agent.recommend(**occasion.arguments())

    @router.post("/recommend/stream", response_class=EventSourceResponse)
    async def stream(occasion: bodies.Occasion) -> AsyncIterator[ServerSentEvent]:
        """Server-sent events: `progress`, `note` and `ranking`, then `answer` or `error`."""
        try:
            async with aclosing(agent.astream(**occasion.arguments())) as events:
                async for event in events:
                    yield ServerSentEvent(event=event.kind, raw_data=event.model_dump_json())
        except Agent4POIError as error:
            problem = bytes(refuse(500, str(error)).body).decode()
            yield ServerSentEvent(event="error", raw_data=problem)

    @router.post("/read")
    def read(occasion: bodies.Occasion) -> RequestReading:
        """How `/recommend` would understand this. Nothing is ranked."""
        return agent.read(**occasion.arguments())

    @router.post("/ask")
    def ask(asking: bodies.Asking) -> list[Verdict]:
        return agent.ask(asking.venue, asking.questions)

    @router.post("/profile")
    def profile(profiling: bodies.Profiling) -> Profile:
        return agent.profile(profiling.venue)

    @router.post("/versus")
    def versus(comparing: bodies.Comparing) -> Comparison:
        return agent.versus(**dict(comparing))

    @router.post("/plan")
    def plan(planning: bodies.Planning) -> Plan:
        return agent.plan(**dict(planning))

    @router.post("/plan.ics", response_class=Response, responses={200: {"content": {_ICS: {}}}})
    def plan_as_calendar(planning: bodies.Planning) -> Response:
        """The same plan, as an iCalendar file."""
        return Response(agent.plan(**dict(planning)).to_icalendar(), media_type=_ICS)

    @router.post("/plan.geojson")
    def plan_as_geojson(planning: bodies.Planning) -> dict[str, Any]:
        """The same plan, as GeoJSON."""
        return agent.plan(**dict(planning)).to_geojson()

    @router.post("/why-not")
    def why_not(missing: bodies.Missing) -> WhyNot:
        return agent.why_not(missing.venue, missing.answer)

    @router.post("/prefetch", status_code=202)
    def prefetch(occasion: bodies.Occasion) -> None:
        """Judges, in the background, what this user may need in the next quarter of an hour."""
        agent.anticipate(**occasion.arguments())

    return router


def _catalogue(agent: Agent4POI) -> APIRouter:
    router, catalogue = APIRouter(), agent.store.catalogue

    @router.get("/venues")
    def venues(
        search: Annotated[str, Query(max_length=200)] = "",
        category: Annotated[str, Query(max_length=200)] = "",
        limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    ) -> list[VenueSummary]:
        return [*map(VenueSummary.of, agent.venues(search, category=category, limit=limit))]

    @router.get("/places")
    def places(
        text: Annotated[str, Query(max_length=200)] = "",
        search: Annotated[str, Query(max_length=200, description="Another name for `text`.")] = "",
        limit: Annotated[int, Query(ge=1, le=1000)] = 20,
    ) -> list[Place]:
        return agent.places(text or search, limit=limit)

    @router.get("/venue")
    def venue(id: Id) -> bodies.VenueDetail:
        found = agent.venue(id)
        texts = {e.id: e.text for e in catalogue.evidence(found.id) if e.modality == "photo"}
        photos = (
            bodies.Picture(
                id=p.id, texts=tuple(filter(None, map(texts.get, (p.id, p.evidence_id))))
            )
            for p in inventory.photos(catalogue, tables.photos.c.venue_id == found.id)
        )
        return bodies.VenueDetail(
            venue=VenueSummary.of(found),
            hours=found.hours_shown(),
            attributes=found.attributes,
            photos=tuple(photos),
        )

    @router.get("/photo", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
    def photo(venue: Id, id: str) -> Response:
        column = tables.photos.c
        if not (found := inventory.photos(catalogue, column.venue_id == venue, column.id == id)):
            raise InputError("That venue has no such photo.")
        return Response(as_jpeg(picture(found, _SHOWN)), media_type="image/jpeg")

    @router.post("/reviews")
    def reviews(new: Annotated[list[bodies.NewReview], Few]) -> ImportReport:
        return agent.load(Records("reviews", new), name=POSTED)

    @router.post("/visits")
    def visits(new: Annotated[list[bodies.NewVisit], Few], prefetch: bool = True) -> ImportReport:
        """Unless `prefetch` is false, each user's next quarter of an hour is prefetched."""
        report = agent.load(Records("visits", new), name=POSTED, index=False)
        for user in {visit.user_id for visit in new} if prefetch else ():
            agent.anticipate(user=user)
        return report

    return router


async def _check_storable(request: Request) -> None:
    """JSON can spell half a character or an endless integer, and no database holds those."""

    def integer(digits: str) -> None:
        int(digits).to_bytes(8, signed=True)

    try:
        content = json.loads(await request.body() or "null", parse_int=integer)
        json.dumps(content, ensure_ascii=False).encode()
    except (ValueError, OverflowError, RecursionError):
        raise InputError(
            "The body must be JSON, with whole characters and 64-bit numbers."
        ) from None


def _problem(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):  # without the value, which may be anything
        return refuse(422, first_problem(error.errors(), "Bad"))
    if isinstance(error, HTTPException):
        return refuse(error.status_code, error.detail, dict(error.headers or {}))
    if isinstance(error, StoreError):
        return refuse(503, str(error), {"Retry-After": "5"})
    statuses = ((InputError, 422), (BudgetError, 429), (Agent4POIError, 502))
    return refuse(next(status for kind, status in statuses if isinstance(error, kind)), str(error))
