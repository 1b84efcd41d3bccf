"""Was the request understood?"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field, ValidationError

from agent4poi.agent import Agent4POI
from agent4poi.domain.answer import Answer
from agent4poi.domain.base import Value
from agent4poi.domain.query import MAX_FOLLOW_UPS, Request
from agent4poi.domain.reading import RequestReading
from agent4poi.errors import InputError, ReplyError
from agent4poi.eval import metrics
from agent4poi.eval.metrics import Array
from agent4poi.eval.reading_facts import Fact, facts_of
from agent4poi.eval.report import Exhibit, Figures, Mistake, Report
from agent4poi.sources.files import located, read_json_lines

SHOWN = 3  # results of each earlier turn of a conversation
_NOWHERE = {"lat": 0, "lon": 0}


class Case(Value):
    turns: tuple[Request, ...] = Field(min_length=1, max_length=MAX_FOLLOW_UPS)
    reading: RequestReading
    """In `exclude`, `#2` is the second result of the turn before the last."""
    kind: str = "unsorted"


def read_cases(path: Path) -> list[Case]:
    cases = []
    for line, record in read_json_lines(path):
        with located(path, line):
            turns = record.get("conversation") or record["request"]
            fields = {"turns": [turns] if isinstance(turns, str) else turns}
            fields |= {
                "reading": _placed(record["reading"]),
                "kind": record.get("kind") or "unsorted",
            }
            try:
                cases.append(Case.model_validate(fields))
            except ValidationError as error:
                raise InputError.from_validation(error, "case, field") from None
    if not cases:
        raise InputError(f"{path} has no cases.")
    return cases


def evaluate_readings(agent: Agent4POI, cases: Sequence[Case]) -> Report:
    """A request that is refused counts as read wrongly."""
    pairs = []
    for number, case in enumerate(cases):
        agent.progress.update("Reading requests", number, len(cases))
        pairs.append(_compared(agent, case))
    agent.progress.update("Reading requests", len(cases), len(cases))
    return report(cases, pairs, agent.reasoner.identity)


def report(
    cases: Sequence[Case], pairs: Sequence[tuple[set[Fact], set[Fact]]], model: str
) -> Report:
    """Each pair holds the facts that were expected, and those that were found."""
    right = np.array([expected == found for expected, found in pairs])
    kinds = np.array([case.kind for case in cases])
    lost = sum(field == "allergy" for expected, found in pairs for field, _ in expected - found)

    def figures(drawn: Array) -> Figures:
        return {"all_right": metrics.mean(right[drawn])}

    def of_field(name: str) -> Figures:
        expected, found, both = (
            sum(field == name for pair in pairs for field, _ in choose(*pair))
            for choose in (lambda a, _: a, lambda _, b: b, set.intersection)
        )
        return {"precision": both / (found or np.nan), "recall": both / (expected or np.nan)}

    named = sorted({field for pair in pairs for facts in pair for field, _ in facts})
    return Report(
        benchmark="reading",
        model=model,
        cases=len(cases),
        systems={"agent4poi": figures(np.arange(len(cases)))},
        intervals={"agent4poi": metrics.bootstrap(figures, np.zeros(len(cases)))},
        headline="all_right",
        breakdown={
            k: {"agent4poi": float(right[kinds == k].mean())} for k in sorted({*kinds.tolist()})
        },
        fields={name: of_field(name) for name in named},
        notes=(f"Allergies lost or reversed: {lost}.",),
        mistakes=tuple(
            Mistake(
                title=f"{case.kind}: {' → '.join(case.turns)}",
                exhibits=(
                    *(Exhibit(heading=f"Missing {f}: {x}") for f, x in sorted(expected - found)),
                    *(Exhibit(heading=f"Extra {f}: {x}") for f, x in sorted(found - expected)),
                ),
            )
            for case, (expected, found) in zip(cases, pairs, strict=True)
            if expected != found
        ),
    )


def expected_facts(case: Case, shown: Sequence[str], agent: Agent4POI) -> set[Fact]:
    places = {f"#{number}": venue_id for number, venue_id in enumerate(shown, start=1)}
    exclude = tuple(places.get(name, name) for name in case.reading.exclude)
    return found_facts(case.reading.model_copy(update={"exclude": exclude}), case, agent)


def found_facts(reading: RequestReading, case: Case, agent: Agent4POI) -> set[Fact]:
    return facts_of(reading, case.reading, agent.bank, agent.new_run().view.table.timezone(None))


def _compared(agent: Agent4POI, case: Case) -> tuple[set[Fact], set[Fact]]:
    answer: Answer | None = None
    try:
        for text in case.turns[:-1]:
            answer = agent.recommend(text, after=answer, top=SHOWN)
        found = found_facts(agent.read(case.turns[-1], after=answer), case, agent)
    except (InputError, ReplyError) as error:
        found = {("refusal", str(error))}
    shown = [item.venue.id for item in answer.results or answer.near_misses] if answer else []
    return expected_facts(case, shown, agent), found


def _placed(reading: Any) -> Any:
    """A case gives a place by its name."""
    if not isinstance(reading, dict):
        return reading
    place, stops = reading.get("place"), reading.get("then")
    filled = {"place": _NOWHERE | place} if isinstance(place, dict) else {}
    return reading | filled | ({"then": [*map(_placed, stops)]} if isinstance(stops, list) else {})
