"""Agent4POI, the one object that every front end uses."""

import asyncio
import inspect
import os
from collections.abc import AsyncGenerator, Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import aclosing
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self, TypeVar

from langchain_core.tools import BaseTool

from agent4poi.admin import CatalogueAdmin, find_venue
from agent4poi.bank import Bank
from agent4poi.domain.answer import Answer, Event, WhyNot
from agent4poi.domain.calibration import Calibration
from agent4poi.domain.geo import Position
from agent4poi.domain.outings import Comparison, Plan, Profile
from agent4poi.domain.query import MAX_PHRASE, Query, check_questions
from agent4poi.domain.question import Question
from agent4poi.domain.reading import Place, RequestReading
from agent4poi.domain.trace import Span, Trace
from agent4poi.domain.verdict import Verdict
from agent4poi.errors import InputError, ModelError
from agent4poi.features import prefetch
from agent4poi.features.ask import ask
from agent4poi.features.background import Background
from agent4poi.features.plan import check_walk, plan
from agent4poi.features.profile import profile
from agent4poi.features.tool import recommend_tool
from agent4poi.features.toolset import other_tools
from agent4poi.features.training import TrainingReport, train
from agent4poi.features.versus import check_compared, versus
from agent4poi.features.why_not import why_not
from agent4poi.graph import streaming
from agent4poi.graph.checkpoints import CheckpointedGraph, full_saver
from agent4poi.graph.configuration import DEFAULT, Configuration, configuration_of
from agent4poi.graph.running import (
    Graph,
    compile_graph,
    prepare,
    run_part,
    run_phase_one,
    run_steps,
)
from agent4poi.graph.subgraph import Subgraph, subgraph
from agent4poi.models.meter import Meter
from agent4poi.nodes.reasoners.chat import ChatReasoner
from agent4poi.nodes.reasoners.factory import make_reasoner, unused_overrides
from agent4poi.nodes.reasoners.protocol import Reasoner
from agent4poi.nodes.run import Run
from agent4poi.nodes.run.calibrations import calibration_in
from agent4poi.nodes.run.services import Budget, Services
from agent4poi.nodes.run.trained import CatalogueModels
from agent4poi.nodes.run.view import CatalogueView
from agent4poi.nodes.steps.synthesize.node import CONCLUSIONS
from agent4poi.progress import Progress
from agent4poi.ranking.learned import JUDGED
from agent4poi.requests.follow_up import follow_up
from agent4poi.requests.marking import Marker
from agent4poi.settings import Settings
from agent4poi.sources.inline import as_records
from agent4poi.store.store import Store

T = TypeVar("T")


class Agent4POI(CatalogueAdmin):
    """One catalogue and one reasoner. Threads may share it. Make one with `open` or `demo`."""

    def __init__(
        self,
        store: Store,
        settings: Settings,
        model: Any = None,
        progress: Progress | None = None,
        configuration: Configuration = DEFAULT,
    ) -> None:
        super().__init__(store, settings, model, progress)
        self.configuration, self._model = configuration, model
        self.bank = Bank.load(CONCLUSIONS, settings.bank)
        self.reasoner = make_reasoner(
            model,
            settings,
            store,
            self.index,
            self.bank,
            self.progress,
            configuration.parts.get("judge"),
        )
        self._marker = Marker.of(settings, self.bank, self.index, self.progress)
        self._unused = unused_overrides(settings, self.reasoner, configuration.parts.get("reader"))
        if settings.fused:
            _check_fusable(self.reasoner, settings, configuration)
        self.trained = CatalogueModels(store.catalogue)
        self._checkpointed = CheckpointedGraph(configuration, settings.fused, store.unfinished)
        self._background = Background()
        store.after_erasure.append(lambda: vars(self).pop("calibration", None))
        self._daily = store.daily_budget(settings.daily_calls, settings.daily_tokens)

    @classmethod
    def open(
        cls,
        db: str | Path | None = None,
        model: Any = None,
        *,
        config: Configuration | str | None = None,
        **options: Any,
    ) -> Self:
        """Open the catalogue at a path or URL. With none, venues must come with each request.

        `model` is `embedded` (the default), a name such as `openai:gpt-4o`, a LangChain model, or
        a reasoner of your own. `options` are `create`, `preset`, `progress` and the fields of
        `Settings`, which win over those of `config`.
        """
        configuration = configuration_of(config or os.environ.get("AGENT4POI_CONFIG") or None)
        options = configuration.settings | {k: v for k, v in options.items() if v is not None}
        model = options.pop("model", None) if model is None else model
        options.pop("model", None)
        if db is None:
            home = Settings.load(home=options.get("home")).home
            home.mkdir(parents=True, exist_ok=True)
            db, options["create"] = home / "inline.db", True
        return cls._opened(partial(cls, configuration=configuration), db, model, **options)

    def configured(self, config: Configuration | str) -> "Agent4POI":
        """Another agent on the same catalogue and caches. It lasts until this one is closed."""
        configuration = configuration_of(config)
        changes = dict(configuration.settings)
        model = changes.pop("model", self._model)
        if isinstance(model, str):
            model, changes["model"] = None, model
        settings = self.settings.changed(**changes)
        return Agent4POI(self.store, settings, model, self.progress, configuration)

    def recommend(
        self,
        request: str | None = None,
        *,
        when: str | datetime | None = None,
        near: Position | str | None = None,
        radius: float | None = None,
        company: str | None = None,
        party: int | None = None,
        user: str | None = None,
        recent: Sequence[str] | None = None,
        candidates: Sequence[str] | None = None,
        top: int | None = None,
        include_closed: bool | None = None,
        new: bool | None = None,
        exclude: Sequence[str] | None = None,
        category: Sequence[str] | str | None = None,
        min_price: int | str | None = None,
        max_price: int | str | None = None,
        after: Answer | None = None,
        venues: Sequence[Any] | None = None,
        questions: Sequence[str | Question] | Mapping[str, float] | None = None,
        weights: Sequence[float] | None = None,
        max_calls: int | None = None,
        max_tokens: int | None = None,
        deadline: float | None = None,
        reading: RequestReading | Mapping[str, Any] | None = None,
        include_misses: bool | None = None,
    ) -> Answer:
        """Rank venues for an occasion, by default the top five. Every argument is optional.

        `when` is the venue's local time, `radius` is in kilometres, `recent` holds the venues just
        visited, `candidates` limits the choice, and `include_closed` admits venues closed for good.
        `new` leaves out the venues that the user has been to. Prices are bands, `$` to `$$$$`.

        With `after`, the request is a follow-up to that answer. `venues` are ranked in place of the
        catalogue's, and `questions` are asked in place of the occasion's, with their `weights`.
        At `max_calls`, `max_tokens` or the `deadline` in seconds, the answer is `partial`.

        `near` may be a name. `reading` is an answer's reading, corrected, and is used in place of
        the request. `include_misses` gives one whole ranking, with no near misses set apart.
        """
        arguments = {name: value for name, value in locals().items() if name != "self"}
        return self._answer(self._query(**arguments), self.new_run())

    async def arecommend(self, request: str | None = None, **arguments: Any) -> Answer:
        """`recommend`, without blocking the event loop."""
        return await self._in_thread(partial(self._answer, self._query(request, **arguments)))

    def stream(self, request: str | None = None, **arguments: Any) -> Iterator[Event]:
        """`recommend`, with its progress and the ranking so far. The answer comes last."""
        work = partial(self._answer, self._query(request, **arguments))
        return streaming.events(work, self.new_run())

    async def astream(
        self, request: str | None = None, **arguments: Any
    ) -> AsyncGenerator[Event, None]:
        work = partial(self._answer, self._query(request, **arguments))
        async with aclosing(
            streaming.aevents(work, await asyncio.to_thread(self.new_run))
        ) as events:
            async for event in events:
                yield event

    def trace(self, request: str | None = None, **arguments: Any) -> Trace:
        """`recommend`, with what each node read, asked and found. Every step is passed through."""
        spans: list[Span] = []
        run = self.new_run().changed(
            recalls=False, traced=True, watcher=lambda span, _: spans.append(span)
        )
        answer = self._answer(self._query(request, **arguments), run)
        return Trace(spans=tuple(spans), answer=answer)

    def why_not(self, venue: str, answer: Answer) -> WhyNot:
        """What kept a venue, given by its id or its name, out of that answer."""
        if answer.query is None:
            raise InputError("This answer does not say what was asked.")
        run = prepare(self.new_run(), answer.query)
        with self._background.live():
            return why_not(
                find_venue(run.catalogue, venue), answer, answer.query, run, self.configuration
            )

    def questions(self, request: str | None = None, **arguments: Any) -> list[Question]:
        """The questions that `recommend` would ask with these arguments. Nothing is judged."""
        query = self._query(request, **arguments)
        return run_phase_one(query, prepare(self.new_run(), query))["questions"]

    def places(self, text: str = "", *, limit: int = 20) -> list[Place]:
        """The streets, neighbourhoods and landmarks with words that begin as the text's do."""
        if len(text) > MAX_PHRASE or limit < 1:
            raise InputError(f"Give at most {MAX_PHRASE} characters, and a limit of 1 or more.")
        view = self.new_run().view
        return view.places.search(text)[:limit] if view.revision else []

    def read(self, request: str | None = None, **arguments: Any) -> RequestReading:
        """How `recommend` would understand these arguments. Nothing is ranked."""
        query = self._query(request, **arguments)
        state = run_part(
            {"query": query}, prepare(self.new_run(), query), before="generate_questions"
        )
        return state["context"].reading or RequestReading()

    def ask(self, venue: str, questions: Sequence[str] | str) -> list[Verdict]:
        """One verdict for each yes/no question about a venue, given by its id or its name.

        A question for its hours, address or price is answered in the verdict's `fact`.
        """
        return self._ask(venue, questions, self.new_run())

    async def aask(self, venue: str, questions: Sequence[str] | str) -> list[Verdict]:
        """`ask`, without blocking the event loop."""
        return await self._in_thread(partial(self._ask, venue, questions))

    def profile(self, venue: str) -> Profile:
        """What a venue, given by its id or its name, is good for, is not, and is known for."""
        return self._profile(venue, self.new_run())

    async def aprofile(self, venue: str) -> Profile:
        """`profile`, without blocking the event loop."""
        return await self._in_thread(partial(self._profile, venue))

    def versus(
        self,
        venues: Sequence[str],
        request: str | None = None,
        *,
        when: str | datetime | None = None,
        company: str | None = None,
        party: int | None = None,
        reading: RequestReading | Mapping[str, Any] | None = None,
    ) -> Comparison:
        """Two to five venues, by id or name, on the same questions, for what the request needs."""
        query = Query.of(request=request, when=when, company=company, party=party, reading=reading)
        return self._versus(venues, query, self.new_run())

    async def aversus(
        self, venues: Sequence[str], request: str | None = None, **arguments: Any
    ) -> Comparison:
        """`versus`, without blocking the event loop."""
        query = _query_for(self.versus, request, arguments)
        return await self._in_thread(partial(self._versus, venues, query))

    def plan(
        self,
        request: str | None = None,
        *,
        when: str | datetime | None = None,
        near: Position | str | None = None,
        radius: float | None = None,
        company: str | None = None,
        party: int | None = None,
        user: str | None = None,
        exclude: Sequence[str] | None = None,
        max_price: int | str | None = None,
        reading: RequestReading | Mapping[str, Any] | None = None,
        max_walk: float | None = None,
    ) -> Plan:
        """An outing of up to five stops: "dinner, then drinks nearby".

        `when`, `near` and `radius` are of the first stop. `max_walk` is the longest walk between
        two stops in kilometres, by default 2. The rest is as `recommend`'s.
        """
        arguments = {k: v for k, v in locals().items() if k not in ("self", "max_walk")}
        return self._plan(Query.of(**arguments), check_walk(max_walk), self.new_run())

    async def aplan(
        self, request: str | None = None, *, max_walk: float | None = None, **arguments: Any
    ) -> Plan:
        """`plan`, without blocking the event loop."""
        query = _query_for(self.plan, request, arguments)
        return await self._in_thread(partial(self._plan, query, check_walk(max_walk)))

    def prefetch(
        self,
        occasions: Sequence[str | Mapping[str, Any]] = (),
        *,
        near: Position | None = None,
        radius: float | None = None,
        limit: int | None = None,
        max_calls: int | None = None,
    ) -> prefetch.Prefetch:
        """Plans to judge an area's venues, at most `limit` for each occasion or for common ones.

        An occasion is a request, or the arguments of `recommend`. Only its questions are written
        now: the result has `estimate()` and `run()`.
        """
        given = (
            {"request": o} if isinstance(o, str) else o
            for o in occasions or prefetch.COMMON_OCCASIONS
        )
        queries = [Query.of(**{"near": near, "radius": radius, **each}) for each in given]
        return prefetch.Prefetch(
            queries, limit, self.new_run().changed(meter=self.meter(max_calls))
        )

    def anticipate(self, request: str | None = None, **arguments: Any) -> Future[None]:
        """In the background, judge what that `user` may need in the next quarter of an hour."""
        query = self._query(request, **arguments)

        def look_ahead() -> None:
            run = self.new_run().changed(progress=Progress(), pause=self._background.pause)
            prefetch.look_ahead(query, prepare(run, query, stops_early=True))

        return self._background.submit(look_ahead)

    def train(
        self,
        *,
        network: bool = False,
        judged: int = JUDGED,
        seed: int = 0,
        max_calls: int | None = None,
    ) -> TrainingReport:
        """Learn from the visit log how to rank for a `user`, and store that in the catalogue.

        `judged` visits of each kind have their shortlists judged, to learn what verdicts are worth.
        `network` also fits the paper's preference network.
        """
        run = self.new_run().changed(meter=self.meter(max_calls))
        return train(run, self.trained, network=network, judged=judged, seed=seed)

    def as_tool(self, **fixed: Any) -> BaseTool:
        """A LangChain tool. `fixed` are arguments of `recommend` that the model cannot set."""
        return recommend_tool(self.recommend, self.arecommend, fixed)

    def as_tools(self, **fixed: Any) -> list[BaseTool]:
        """LangChain tools to recommend, find, ask, profile, compare and plan.

        `fixed` are arguments of `recommend`. Each tool takes those that its own call has.
        """
        return [self.as_tool(**fixed), *other_tools(self, fixed)]

    def as_subgraph(self, reads: str = "query", writes: str = "answer", **fixed: Any) -> Subgraph:
        """A node for your own graph. It reads a request or a dict of arguments from one key."""
        return subgraph(self.answer_to, reads, writes, fixed)

    def answer_to(self, arguments: Mapping[str, Any], emit: streaming.Emit) -> Answer:
        """`recommend`, which tells `emit` of the events that `stream` would give."""
        return self._answer(self._query(**arguments), streaming.reporting(self.new_run(), emit))

    @cached_property
    def graph(self) -> Graph:
        """The compiled LangGraph. Its input is `{"query": Query}`, and it needs no context."""
        saver, fused = full_saver(self.store.checkpoints), self.settings.fused
        return compile_graph(
            self.configuration, fused=fused, checkpointer=saver, new_run=self.new_run
        )

    @property
    def calibration(self) -> Calibration:
        return self.calibration_of(self.reasoner)

    def calibration_of(self, reasoner: Reasoner) -> Calibration:
        """The one fitted to this catalogue for that model or, without one, the reasoner's own."""
        return calibration_in(self.store.catalogue, reasoner)[0]

    def save_calibration(self, calibration: Calibration) -> None:
        with self.store.catalogue.writing() as writer:
            writer.put_document(f"calibration:{self.reasoner.identity}", calibration.model_dump())

    def meter(self, max_calls: int | None = None, **limits: Any) -> Meter:
        """With the prices and the day's budget."""
        return Meter(max_calls, daily=self._daily, cost=self.settings.cost, **limits)

    def new_run(self) -> Run:
        """The graph's runtime context for one request."""
        self.store.follow()
        parts = self.configuration.parts
        calibration, warnings = calibration_in(self.store.catalogue, self.reasoner)
        services = Services(
            store=self.store,
            index=self.index,
            reasoner=self.reasoner,
            reader=parts.get("reader"),
            marker=self._marker,
            bank=self.bank,
            settings=self.settings,
            configuration=self.configuration,
            calibration=calibration,
            warnings=(*warnings, *self._unused),
            progress=self.progress,
            judge=run_steps,
        )
        view = CatalogueView(
            self.store.catalogue,
            self.index,
            self.words,
            parts.get("search"),
            self.trained,
            self.progress,
        )
        return Run(services, Budget(self.meter()), view)

    def close(self) -> None:
        self._background.close()
        if graph := vars(self).get("graph"):
            graph.checkpointer.conn.close()
        super().close()

    def _query(self, request: str | None = None, after: Any = None, **arguments: Any) -> Query:
        if arguments.get("venues") is not None:
            arguments["venues"] = as_records(arguments["venues"])
        if after is None:
            return Query.of(request=request, **arguments)
        return follow_up(after, request or "", **arguments)

    def _answer(self, query: Query, run: Run) -> Answer:
        with self._background.live():
            return self._checkpointed.answer(query, prepare(run, query, stops_early=True))

    def _ask(self, id_or_name: str, texts: Sequence[str] | str, run: Run) -> list[Verdict]:
        venue, run = self.venue(id_or_name), prepare(run, Query())
        with self._background.live():
            return ask(venue, check_questions(texts), run)

    def _profile(self, id_or_name: str, run: Run) -> Profile:
        with self._background.live():
            return profile(self.venue(id_or_name), prepare(run, Query()))

    def _versus(self, names: Sequence[str], query: Query, run: Run) -> Comparison:
        check_compared(names)
        with self._background.live():
            return versus([*map(self.venue, names)], query, prepare(run, query))

    def _plan(self, query: Query, max_walk: float, run: Run) -> Plan:
        with self._background.live():
            return plan(query, max_walk, prepare(run, query))

    async def _in_thread(self, work: Callable[[Run], T]) -> T:
        run = await asyncio.to_thread(self.new_run)
        try:
            return await asyncio.to_thread(work, run)
        except asyncio.CancelledError:
            run.stopped = ModelError("The request was cancelled.")
            raise


def _query_for(call: Callable[..., Any], request: str | None, arguments: dict[str, Any]) -> Query:
    """An async twin takes no argument that its plain call would refuse."""
    inspect.signature(call).bind_partial(**arguments)
    return Query.of(request=request, **arguments)


def _check_fusable(reasoner: Reasoner, settings: Settings, configuration: Configuration) -> None:
    if not isinstance(reasoner, ChatReasoner):
        raise InputError("Only a chat model can do the five steps in one call.")
    steps = configuration.wave[: configuration.wave.index("verdict") + 1]
    if settings.without or settings.fusion == "late" or configuration.versions(steps):
        raise InputError("Fused steps cannot be changed or left out one by one.")
