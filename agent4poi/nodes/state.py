"""What passes between nodes, and is checkpointed. Evidence stays in the store."""

from collections.abc import Iterable, Sequence
from operator import or_
from typing import Annotated, Any

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from agent4poi.domain.answer import Answer, Failure
from agent4poi.domain.context import Context
from agent4poi.domain.findings import Reading, Synthesis
from agent4poi.domain.query import Query
from agent4poi.domain.question import Question
from agent4poi.domain.verdict import Judgment, Verdict
from agent4poi.ranking.candidates import Candidate
from agent4poi.ranking.standings import VerdictTable

Readings = dict[str, dict[str, Reading]]


class Input(TypedDict):
    query: Query


class Output(TypedDict):
    answer: Answer


class State(TypedDict, total=False):
    """Nested dictionaries are keyed by venue id, then by affordance key."""

    query: Query
    """What the caller asked, as they gave it."""
    context: Context
    """The time, place, company and party, as they were understood."""
    questions: list[Question]
    """The stated needs first, then those of the situation."""
    language: str
    """The request's."""
    warnings: list[str]
    """For the answer."""
    candidates: list[Candidate]
    """The shortlist."""
    known_for_weight: float
    """How much it counts that a candidate is known for what was asked."""
    runners_up: list[str]
    """What the trained ranker put next after the shortlist."""
    verdict_weights: list[float]
    """How far verdicts move the trained ranker's scores. Empty where it does not lead."""
    weights: list[float]
    """One for each question."""

    pending: list[str]
    """The venues that still lack a verdict on some question."""
    wave: dict[str, list[str]]
    """The venues being judged, each with the affordances that have no cached judgment."""
    visual: Readings
    """Step 1's findings in this wave."""
    reviews: Readings
    """Step 2's."""
    metadata: Readings
    """Step 3's."""
    added: Annotated[dict[str, Readings], or_]
    """The readings of a configuration's own steps, by the step's name."""
    syntheses: dict[str, dict[str, Synthesis]]
    """Step 4's conflicts and advice in this wave."""
    judgments: dict[str, dict[str, Judgment]]
    """Step 5's decisions so far."""
    verdicts: Annotated[dict[str, list[Verdict]], or_]
    """A verdict on each question, for the venues that are finished."""
    sketches: dict[str, list[Verdict | None]]
    """The verdicts of pending venues, with None where a question is still open."""
    failures: Annotated[dict[str, Failure], or_]
    """The venues that a step could not judge."""

    table: VerdictTable
    """The candidates' verdicts as arrays, once the last wave is over."""
    scores: dict[str, float]
    """Of the top venues, best first."""
    answer: Answer
    """What the caller gets."""

    own: Annotated[dict[str, Any], or_]
    """The keys that a configuration's nodes add. Later nodes also get them under their names."""
    invocation: str
    """Tells apart the invocations of `Agent4POI.graph`, each of which has its own limits."""


OUT_OF_BUDGET = "budget"
"""Stands as a failure's step where a limit, not the model, left a venue unjudged."""


def to_judge(state: State, venue_ids: list[str]) -> State:
    """What the five steps need, to put the state's questions to those venues."""
    asked: State = {"context": state["context"], "questions": state["questions"]}
    if own := state.get("own"):
        asked["own"] = own
    return asked | {"pending": venue_ids}


def failures_of(state: State) -> dict[str, Failure]:
    return {v: f for v, f in state["failures"].items() if f.step != OUT_OF_BUDGET}


def rows_of(state: State, venue_ids: Iterable[str]) -> list[Sequence[Verdict | None]]:
    """Each venue's verdicts, as far as it has any."""
    pending, blank = set(state["pending"]), [None] * len(state["questions"])
    sketches, verdicts = state["sketches"], state["verdicts"]
    return [sketches.get(v, blank) if v in pending else verdicts[v] for v in venue_ids]


# The serializer restores only the classes that it is told of; any other comes back as a dict.
CHECKPOINTED = (
    Answer, Candidate, Context, Failure, Judgment, Query, Question, Reading, Synthesis, Verdict,
)  # fmt: skip
