"""What passes between nodes, and is checkpointed. Evidence stays in the store."""

from operator import or_
from typing import Annotated, TypedDict

from agent4poi.domain.answer import Answer, Failure
from agent4poi.domain.context import Context
from agent4poi.domain.findings import Reading, Synthesis
from agent4poi.domain.query import Query
from agent4poi.domain.question import Question
from agent4poi.domain.verdict import Judgment, Verdict
from agent4poi.ranking.candidates import Candidate

Readings = dict[str, dict[str, Reading]]


class Input(TypedDict):
    query: Query


class Output(TypedDict):
    answer: Answer


class State(TypedDict, total=False):
    """Nested dictionaries are keyed by venue id, then by affordance key."""

    query: Query
    context: Context
    questions: list[Question]
    language: str
    warnings: list[str]
    candidates: list[Candidate]
    runners_up: list[str]
    """What the trained ranker put next after the shortlist."""
    verdict_weights: list[float]
    """How far verdicts move the trained ranker's scores. Empty where it does not lead."""
    weights: list[float]

    pending: list[str]
    """The venues that no wave has taken yet."""
    wave: dict[str, list[str]]
    """The venues being judged, each with the affordances that have no cached judgment."""
    visual: Readings
    reviews: Readings
    metadata: Readings
    syntheses: dict[str, dict[str, Synthesis]]
    judgments: dict[str, dict[str, Judgment]]
    verdicts: Annotated[dict[str, list[Verdict]], or_]
    failures: Annotated[dict[str, Failure], or_]

    scores: dict[str, float]
    """Of the top venues, best first."""
    answer: Answer


# The serializer restores only the classes that it is told of; any other comes back as a dict.
CHECKPOINTED = (
    Answer, Candidate, Context, Failure, Judgment, Query, Question, Reading, Synthesis, Verdict,
)  # fmt: skip
