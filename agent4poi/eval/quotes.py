"""Does a quote say what it is shown for?"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Literal, get_args

import numpy as np

from agent4poi.agent import Agent4POI
from agent4poi.domain.base import Value
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.query import check_questions
from agent4poi.domain.venue import Venue
from agent4poi.errors import InputError
from agent4poi.eval import metrics
from agent4poi.eval.inputs import Label
from agent4poi.eval.labelled import judge_labels, labelled_run
from agent4poi.eval.metrics import Array
from agent4poi.eval.report import Exhibit, Figures, Mistake, Report
from agent4poi.sources.files import located
from agent4poi.sources.importing import Import
from agent4poi.sources.tables.delimited import DelimitedTable

Side = Literal["for", "against", "neither"]

_COLUMNS = {"text": ("passage", "sentence"), "question": (), "side": ("label",), "kind": ()}


class LabelledPassage(Value):
    text: str
    question: str
    side: Side
    kind: str = ""
    """What makes it hard, such as `negation` or `sarcasm`."""


def read_passages(path: Path, encoding: str | None = None) -> list[LabelledPassage]:
    rows = []
    for row in DelimitedTable(path, _COLUMNS, ["text", "question", "side"], encoding):
        with located(path, row.line):
            cells = {name: row.known.get(name) or "" for name in _COLUMNS}
            if (side := cells["side"].lower()) not in get_args(Side):
                raise InputError(f"The side is {side!r}; it must be for, against or neither.")
            if not cells["text"]:
                raise InputError("The text is empty.")
            check_questions(cells["question"])
            rows.append(LabelledPassage(**cells | {"side": side, "kind": cells["kind"].lower()}))
    if not rows:
        raise InputError(f"{path} has no labels.")
    return rows


def evaluate_quotes(agent: Agent4POI, rows: Sequence[LabelledPassage]) -> Report:
    """Each passage becomes a venue's only review, so `agent` should have a scratch catalogue."""
    agent.load(partial(_as_venues, rows))
    run = labelled_run(agent, with_attributes=False)
    labels = [Label(venue_id=str(n), question=r.question, truth=True) for n, r in enumerate(rows)]
    verdicts = {int(row.label.venue_id): row.verdict for row in judge_labels(labels, run)}
    judged = [(rows[number], verdict) for number, verdict in sorted(verdicts.items())]
    shown = [[q.side for q in v.evidence if q.modality == "review"] for _, v in judged]
    labelled = np.array([row.side for row, _ in judged])
    quotes = np.array([*map(len, shown)])
    right = np.array([sides.count(side) for sides, side in zip(shown, labelled, strict=True)])

    def figures(drawn: Array) -> Figures:
        found = right[drawn] > 0
        return {
            "quotes_right": right[drawn].sum() / (quotes[drawn].sum() or np.nan),
            "support_found": metrics.mean(found[labelled[drawn] == "for"]),
            "objections_found": metrics.mean(found[labelled[drawn] == "against"]),
        }

    is_wrong, is_missed = quotes > right, (labelled != "neither") & (right == 0)
    kinds = np.array([row.kind or "unsorted" for row, _ in judged])
    errors = {"rows": np.ones(len(judged)), "wrongly quoted": is_wrong, "missed": is_missed}
    failed = len(rows) - len(judged)
    return Report(
        benchmark="quotes",
        model=agent.reasoner.identity,
        cases=len(judged),
        systems={"agent4poi": figures(np.arange(len(judged)))},
        intervals={"agent4poi": metrics.bootstrap(figures, np.zeros(len(judged)))},
        headline="quotes_right",
        errors={
            kind: {name: int(some[kinds == kind].sum()) for name, some in errors.items()}
            for kind in dict.fromkeys(kinds.tolist())
        },
        notes=(f"The model failed on {failed} rows, which are left out.",) if failed else (),
        usage=run.meter.usage(),
        mistakes=tuple(
            Mistake(
                title=f"{kinds[at]}, {name}: {judged[at][0].question} Labelled {labelled[at]}.",
                exhibits=(Exhibit(heading=judged[at][0].text, verdicts=(judged[at][1],)),),
            )
            for name, some in (("wrongly quoted", is_wrong), ("missed", is_missed & ~is_wrong))
            for at in sorted(np.flatnonzero(some), key=lambda at: kinds[at])
        ),
    )


def _as_venues(rows: Sequence[LabelledPassage], job: Import) -> None:
    for number, row in enumerate(rows):
        job.add("venues", Venue(id=str(number), name="Venue"))
        job.add(
            "evidence", Evidence(id="1", venue_id=str(number), modality="review", text=row.text)
        )
