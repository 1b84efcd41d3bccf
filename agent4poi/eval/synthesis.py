"""Do steps 4 and 5 find the conflicts and emergent conclusions that are there, and no others?"""

import datetime
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, BeforeValidator

from agent4poi.agent import Agent4POI
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Venue
from agent4poi.errors import InputError
from agent4poi.eval import metrics
from agent4poi.eval.inputs import Label
from agent4poi.eval.labelled import judge_labels, labelled_run
from agent4poi.eval.metrics import Array
from agent4poi.eval.report import Exhibit, Figures, Mistake, Report
from agent4poi.sources.files import located, read_json_lines
from agent4poi.sources.importing import Import

_KINDS = ("conflict", "emergent")


class Item(BaseModel):
    modality: Literal["photo", "review", "description"]
    text: str
    date: datetime.date | None = None


def _as_text(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


class SynthesisCase(BaseModel):
    id: str
    question: str
    category: str = ""
    attributes: dict[str, Annotated[str, BeforeValidator(_as_text)]] = {}
    evidence: list[Item]
    conflict: bool
    emergent: str | None
    """The advice that follows. Only whether there is any is scored."""


def read_cases(path: Path) -> list[SynthesisCase]:
    cases: dict[str, SynthesisCase] = {}
    for line, record in read_json_lines(path):
        with located(path, line):
            case = SynthesisCase.model_validate(record)
            if cases.setdefault(case.id, case) is not case:
                raise InputError(f"The id {case.id!r} is used twice.")
    if not cases:
        raise InputError(f"{path} has no cases.")
    return list(cases.values())


def evaluate_synthesis(agent: Agent4POI, cases: Sequence[SynthesisCase]) -> Report:
    """Each case is imported as a venue, so `agent` should have a scratch catalogue."""
    agent.load(partial(_as_venues, cases))
    run = labelled_run(agent, with_attributes=True)
    labels = [
        Label(venue_id=case.id, question=case.question, truth=case.conflict) for case in cases
    ]
    verdicts = {row.label.venue_id: row.verdict for row in judge_labels(labels, run)}
    judged = [case for case in cases if case.id in verdicts]
    real = {kind: np.array([bool(getattr(case, kind)) for case in judged]) for kind in _KINDS}
    found = {
        kind: np.array([bool(getattr(verdicts[case.id], kind)) for case in judged])
        for kind in _KINDS
    }

    def figures(drawn: Array) -> Figures:
        result = {}
        for kind in _KINDS:
            is_real, is_found = real[kind][drawn], found[kind][drawn]
            result[f"{kind}_precision"] = metrics.mean(is_real[is_found])
            result[f"{kind}_recall"] = metrics.mean(is_found[is_real])
        return result

    failed = len(cases) - len(judged)
    return Report(
        benchmark="synthesis",
        model=agent.reasoner.identity,
        cases=len(judged),
        systems={"agent4poi": figures(np.arange(len(judged)))},
        intervals={"agent4poi": metrics.bootstrap(figures, np.zeros(len(judged)))},
        headline="conflict_recall",
        notes=(f"The model failed on {failed} cases, which are left out.",) if failed else (),
        usage=run.meter.usage(),
        mistakes=tuple(
            Mistake(
                title=f"{case.id}: {'missed' if real[kind][at] else 'false'} {kind}",
                exhibits=(
                    *(
                        Exhibit(heading=f"{i.modality}, {i.date or 'undated'}: {i.text}")
                        for i in case.evidence
                    ),
                    Exhibit(
                        heading=f"Attributes: {case.attributes or 'none'}",
                        verdicts=(verdicts[case.id],),
                    ),
                ),
            )
            for kind in _KINDS
            for at, case in enumerate(judged)
            if real[kind][at] != found[kind][at]
        ),
    )


def _as_venues(cases: Sequence[SynthesisCase], job: Import) -> None:
    for case in cases:
        categories = (case.category,) if case.category else ()
        job.add(
            "venues",
            Venue(id=case.id, name="Venue", categories=categories, attributes=case.attributes),
        )
        for number, item in enumerate(case.evidence):
            time = item.date.isoformat() if item.date else None
            job.add(
                "evidence",
                Evidence(
                    id=str(number),
                    venue_id=case.id,
                    modality=item.modality,
                    text=item.text,
                    time=time,
                ),
            )
