"""Two configurations on the same cases: how the metrics moved, and which verdicts flipped."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from agent4poi.agent import Agent4POI
from agent4poi.domain.answer import Usage
from agent4poi.domain.base import Value
from agent4poi.domain.verdict import Verdict
from agent4poi.errors import ModelError
from agent4poi.eval import metrics
from agent4poi.eval.inputs import Label, Request
from agent4poi.eval.labelled import judge_labels, labelled_run
from agent4poi.eval.metrics import Array
from agent4poi.eval.report import Figures
from agent4poi.eval.requests import answer_requests, mean_figures, total_usage

Pair = tuple[Agent4POI, Agent4POI]
Key = tuple[str, str]  # a venue's id and a question


class Change(Value):
    before: float
    after: float
    change: float
    interval: tuple[float, float] | None
    """95%, from a paired bootstrap."""


class Flip(Value):
    venue_id: str
    name: str
    before: Verdict
    after: Verdict
    label: bool | None = None


class Comparison(Value):
    names: tuple[str, str]
    cases: int
    metrics: dict[str, Change]
    flips: tuple[Flip, ...]
    usage: tuple[Usage, Usage]


class _Side(NamedTuple):
    figures: Callable[[Array], Figures]
    verdicts: Mapping[Key, Verdict]
    usage: Usage


def compare_verdicts(agents: Pair, labels: Sequence[Label], *, with_attributes: bool) -> Comparison:
    """Rows on which either model failed are left out of both."""
    runs = [labelled_run(agent, with_attributes=with_attributes) for agent in agents]
    found = [{row.label: row.verdict for row in judge_labels(labels, run)} for run in runs]
    if not (shared := [label for label in labels if all(label in each for each in found)]):
        raise ModelError("No row was judged by both.")
    truths = np.array([label.truth for label in shared])
    asked = np.unique([label.question for label in shared], return_inverse=True)[1]

    def side(verdicts: dict[Label, Verdict], usage: Usage) -> _Side:
        chances = np.array([verdicts[label].probability for label in shared])
        answers = np.array([verdicts[label].answer for label in shared])

        def figures(drawn: Array) -> Figures:
            groups = (drawn[asked[drawn] == question] for question in np.unique(asked))
            right, wrong = (
                answers[drawn] == np.where(truths[drawn], *a)
                for a in (("yes", "no"), ("no", "yes"))
            )
            return {
                "auroc": metrics.mean([metrics.auroc(chances[g], truths[g]) for g in groups]),
                "brier": metrics.mean((chances[drawn] - truths[drawn]) ** 2),
                "right": metrics.mean(right),
                "wrong": metrics.mean(wrong),
            }

        return _Side(figures, {(x.venue_id, x.question): verdicts[x] for x in shared}, usage)

    sides = [side(verdicts, run.meter.usage()) for verdicts, run in zip(found, runs, strict=True)]
    return _compared(agents, sides, asked, {(x.venue_id, x.question): x.truth for x in shared})


def compare_requests(agents: Pair, requests: Sequence[Request]) -> Comparison:
    """Flips are looked for among the venues and questions that both answers hold."""
    judged = [request for request in requests if request.gains]

    def side(agent: Agent4POI) -> _Side:
        answers = answer_requests(agent, judged)
        rows = [
            metrics.ranking_metrics([result.venue.id for result in answer.results], request.gains)
            for answer, request in zip(answers, judged, strict=True)
        ]
        results = (result for answer in answers for result in answer.results)
        verdicts = {(r.venue.id, v.question): v for r in results for v in r.verdicts}
        return _Side(lambda drawn: mean_figures(rows, drawn), verdicts, total_usage(answers))

    return _compared(agents, [side(agent) for agent in agents], np.zeros(len(judged)), {})


def _compared(
    agents: Pair, sides: Sequence[_Side], strata: Array, truths: Mapping[Key, bool]
) -> Comparison:
    first, second = sides

    def changes(drawn: Array) -> Figures:
        before, after = first.figures(drawn), second.figures(drawn)
        return {name: after[name] - before[name] for name in before}

    intervals = metrics.bootstrap(changes, strata)
    before, after = (side.figures(np.arange(len(strata))) for side in sides)
    flipped = [k for k, v in first.verdicts.items() if second.verdicts.get(k, v).answer != v.answer]
    venues = agents[0].store.catalogue.venues(venue_id for venue_id, _ in flipped)
    return Comparison(
        names=(agents[0].configuration.name, agents[1].configuration.name),
        cases=len(strata),
        metrics={
            name: Change(
                before=x, after=after[name], change=after[name] - x, interval=intervals.get(name)
            )
            for name, x in before.items()
        },
        flips=tuple(
            Flip(
                venue_id=key[0],
                name=venues[key[0]].name,
                before=first.verdicts[key],
                after=second.verdicts[key],
                label=truths.get(key),
            )
            for key in flipped
        ),
        usage=(first.usage, second.usage),
    )
