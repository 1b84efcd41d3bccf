"""The contract that every reasoner keeps."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.calibration import Calibration
from agent4poi.domain.context import ContextType
from agent4poi.domain.findings import Assessment, Case, Reading, Synthesis
from agent4poi.domain.question import Needs, Question
from agent4poi.domain.venue import Facts
from agent4poi.search.passages import VenuePassages


@runtime_checkable
class Reasoner(Protocol):
    """Each of the five steps takes one venue and returns one result for each affordance, in order.

    Methods are called from up to `concurrency` threads. One that gets no usable reply raises
    ReplyError, which costs that venue alone; any other ModelError ends the run.

    One that spends nothing by reading a venue again for each question sets `pays_by_question`,
    and is then asked one question at a time while the ranking is open.
    """

    @property
    def identity(self) -> str:
        """The model and its sampling settings. It goes into cache keys, so it holds no secret."""

    @property
    def concurrency(self) -> int: ...

    @property
    def calibration(self) -> Calibration:
        """What turns its signals into a probability until a user fits their own."""

    def version(self, step: str) -> str:
        """Changes with that step's prompt, schema or code, and with nothing else."""

    def needs(self, request: str) -> Needs:
        """Phase 1: a question for every need that the request states."""

    def suggest(self, situation: ContextType, needs: Needs, count: int) -> list[Question]:
        """Phase 1: up to `count` more questions, which overlap neither these nor each other."""

    def interpret(self, question: str) -> Question:
        """A user's own yes/no question, ready to be judged."""

    def visual(self, photos: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]: ...

    def reviews(self, texts: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]: ...

    def metadata(self, facts: Facts, affordances: Sequence[Affordance]) -> list[Reading]: ...

    def synthesize(self, cases: Sequence[Case]) -> list[Synthesis]: ...

    def verdict(self, cases: Sequence[Case]) -> list[Assessment]: ...
