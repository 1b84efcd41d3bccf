"""Agent4POI, the one object that every front end uses."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from langchain_core.tools import BaseTool

from agent4poi.domain.answer import Answer
from agent4poi.domain.bank import Bank
from agent4poi.domain.calibration import Calibration
from agent4poi.domain.context import Context
from agent4poi.domain.geo import Position
from agent4poi.domain.query import Query, check_questions
from agent4poi.domain.question import Question
from agent4poi.domain.verdict import Verdict
from agent4poi.errors import ModelError
from agent4poi.graph import wiring
from agent4poi.graph.checkpoints import CheckpointedGraph
from agent4poi.keeper import Keeper
from agent4poi.nodes.explain import judging_warnings
from agent4poi.nodes.generate_questions import interpret
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.trained import Stored
from agent4poi.progress import Progress
from agent4poi.ranking.learned import JUDGED
from agent4poi.reasoners.base import Reasoner
from agent4poi.reasoners.factory import make_reasoner
from agent4poi.reasoners.meter import Meter
from agent4poi.settings import Settings
from agent4poi.store.store import Store
from agent4poi.tool import recommend_tool
from agent4poi.training import TrainingReport, train

T = TypeVar("T")


class Agent4POI(Keeper):
    """One catalogue and one reasoner. Threads may share it. Make one with `open` or `demo`."""

    def __init__(
        self, store: Store, settings: Settings, model: Any = None, progress: Progress | None = None
    ) -> None:
        super().__init__(store, settings, model, progress)
        self.bank = Bank.load(settings.bank)
        self.reasoner = make_reasoner(model, settings, store, self.index, self.bank, self.progress)
        self.trained = Stored(store.catalogue)
        self._checkpointed = CheckpointedGraph(wiring.recommending(), store.checkpoints)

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
        run = replace(self.new_run(), meter=Meter(max_calls))
        return train(run, self.trained, network=network, judged=judged, seed=seed)

    def recommend(
        self,
        request: str | None = None,
        *,
        when: str | datetime | None = None,
        near: Position | None = None,
        radius: float | None = None,
        company: str | None = None,
        party: int | None = None,
        user: str | None = None,
        recent: Sequence[str] | None = None,
        candidates: Sequence[str] | None = None,
        top: int = 5,
        include_closed: bool = False,
        new: bool = False,
    ) -> Answer:
        """Rank venues for an occasion. Every argument is optional.

        `when` is the venue's local time, `radius` is in kilometres, `recent` holds the venues just
        visited, `candidates` limits the choice, and `include_closed` admits venues closed for good.
        `new` leaves out the venues that the user has been to.
        """
        query = Query.of(
            request=request,
            when=when,
            near=near,
            radius=radius,
            company=company,
            party=party,
            user=user,
            recent=recent,
            candidates=candidates,
            top=top,
            include_closed=include_closed,
            new=new,
        )
        return self._checkpointed.answer(query, self.new_run())

    async def arecommend(self, request: str | None = None, **arguments: Any) -> Answer:
        """`recommend`, without blocking the event loop."""
        query = Query.of(request=request, **arguments)
        return await self._in_thread(lambda run: self._checkpointed.answer(query, run))

    def questions(self, request: str | None = None, **arguments: Any) -> list[Question]:
        """The questions that `recommend` would ask with these arguments. Nothing is judged."""
        return wiring.question(Query.of(request=request, **arguments), self.new_run())["questions"]

    def ask(self, venue: str, questions: Sequence[str] | str) -> list[Verdict]:
        """One verdict for each yes/no question about a venue, given by its id or its name."""
        return self._ask(venue, questions, self.new_run())

    async def aask(self, venue: str, questions: Sequence[str] | str) -> list[Verdict]:
        """`ask`, without blocking the event loop."""
        return await self._in_thread(lambda run: self._ask(venue, questions, run))

    def as_tool(self, **fixed: Any) -> BaseTool:
        """A LangChain tool. `fixed` are arguments of `recommend` that the model cannot set."""
        return recommend_tool(self.recommend, self.arecommend, fixed)

    @property
    def graph(self) -> wiring.Graph:
        """The compiled LangGraph. Its input is `{"query": Query}`, its context `new_run()`."""
        return self._checkpointed.graph

    @cached_property
    def calibration(self) -> Calibration:
        return self.calibration_of(self.reasoner)

    def calibration_of(self, reasoner: Reasoner) -> Calibration:
        """The one fitted to this catalogue for that model or, without one, the reasoner's own."""
        fitted = self.store.catalogue.document(f"calibration:{reasoner.identity}")
        return Calibration(**fitted) if fitted else reasoner.calibration

    def save_calibration(self, calibration: Calibration) -> None:
        with self.store.catalogue.writing() as writer:
            writer.put_document(f"calibration:{self.reasoner.identity}", calibration.model_dump())
        self.calibration = calibration

    def new_run(self) -> Run:
        """The graph's runtime context for one request."""
        return Run(
            store=self.store,
            index=self.index,
            reasoner=self.reasoner,
            bank=self.bank,
            settings=self.settings,
            calibration=self.calibration,
            progress=self.progress,
            judge=wiring.judge,
            trained=self.trained,
        )

    def close(self) -> None:
        self._checkpointed.close()
        super().close()

    def _ask(self, id_or_name: str, texts: Sequence[str] | str, run: Run) -> list[Verdict]:
        venue = self.venue(id_or_name)
        questions = [interpret(text, run, venue.timezone) for text in check_questions(texts)]
        state: State = {"context": Context(), "questions": questions, "pending": [venue.id]}
        judged = run.judge(state, run)
        if failure := judged["failures"].get(venue.id):
            raise ModelError(failure.reason)
        for warning in judging_warnings(judged):
            self.progress.say(warning)
        return judged["verdicts"][venue.id]

    async def _in_thread(self, work: Callable[[Run], T]) -> T:
        run = await asyncio.to_thread(self.new_run)
        try:
            return await asyncio.to_thread(work, run)
        except asyncio.CancelledError:
            run.stopped = ModelError("The request was cancelled.")
            raise
