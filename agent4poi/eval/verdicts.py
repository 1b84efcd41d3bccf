"""Are the verdicts right?"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from agent4poi.agent import Agent4POI
from agent4poi.eval import metrics
from agent4poi.eval.fitting import can_fit, fit
from agent4poi.eval.inputs import Label
from agent4poi.eval.labelled import Judged, examples_of, judge_labels, labelled_run
from agent4poi.eval.metrics import Array
from agent4poi.eval.peers import peer_scores
from agent4poi.eval.report import Exhibit, Figures, Mistake, Report
from agent4poi.nodes.run import Run

_MISTAKES = 100


def evaluate_verdicts(
    agent: Agent4POI,
    labels: Sequence[Label],
    *,
    with_attributes: bool = False,
    embedding: bool | None = None,
) -> Report:
    """`agent4poi` is calibrated without the scored question; `agent4poi-as-is` as it runs."""
    run = labelled_run(agent, with_attributes=with_attributes)
    as_is = judge_labels(labels, run)
    rows, notes = _cross_fitted(as_is, run)
    if failed := len(labels) - len(rows):
        notes.append(f"The model failed on {failed} rows. They are left out for every system.")
    if not with_attributes:
        notes.append("Attributes, price and hours were hidden from every system.")

    questions = list(dict.fromkeys(row.label.question for row in rows))
    venue_ids = {
        name: at for at, name in enumerate(dict.fromkeys(row.label.venue_id for row in rows))
    }
    asked = np.array([questions.index(row.label.question) for row in rows])
    truths = np.array([row.label.truth for row in rows])
    places = [venue_ids[row.label.venue_id] for row in rows]
    peers, of_peers = peer_scores(run, run.venues(list(venue_ids)), questions, embedding)
    ours = {"agent4poi": rows, "agent4poi-as-is": as_is}
    scores = {
        name: np.array([row.verdict.probability for row in some]) for name, some in ours.items()
    }
    scores |= {name: table[places, asked] for name, table in peers.items()}
    answers = {name: np.array([row.verdict.answer for row in some]) for name, some in ours.items()}

    def aurocs(system: str, drawn: Array) -> list[float]:
        groups = (drawn[asked[drawn] == number] for number in range(len(questions)))
        return [metrics.auroc(scores[system][group], truths[group]) for group in groups]

    def figures(system: str, drawn: Array) -> Figures:
        found = {"auroc": metrics.mean(aurocs(system, drawn))}
        if system in answers:
            found |= _calibration_figures(
                scores[system][drawn], answers[system][drawn], truths[drawn]
            )
        return found

    def lead(peer: str, drawn: Array) -> Figures:
        return {
            "auroc": metrics.mean(aurocs("agent4poi", drawn)) - metrics.mean(aurocs(peer, drawn))
        }

    everything = np.arange(len(rows))
    measures: dict[str, Callable[[Array], Figures]] = {
        name: partial(figures, name) for name in scores
    }
    measures |= {f"agent4poi - {peer}": partial(lead, peer) for peer in peers}
    by_question = {system: aurocs(system, everything) for system in scores}
    return Report(
        benchmark="verdicts",
        model=agent.reasoner.identity,
        cases=len(rows),
        systems={system: figures(system, everything) for system in scores},
        intervals={name: metrics.bootstrap(measure, asked) for name, measure in measures.items()},
        breakdown={
            text: {s: by_question[s][at] for s in scores} for at, text in enumerate(questions)
        },
        headline="auroc",
        reliability=tuple(metrics.reliability(scores["agent4poi"], truths)),
        notes=(*notes, *of_peers),
        usage=run.meter.usage(),
        mistakes=_mistakes(rows, run),
    )


def _cross_fitted(rows: list[Judged], run: Run) -> tuple[list[Judged], list[str]]:
    """Judge each question again, from the cache, with a calibration fitted on the others."""
    again: dict[Label, Judged] = {}
    unfitted = 0
    cached = run.settings.model_copy(update={"refresh": frozenset()})
    for question, about in {row.label.question: row.affordances for row in rows}.items():
        others = examples_of([row for row in rows if row.affordances.isdisjoint(about)])
        if not can_fit(others):
            unfitted += 1
            continue
        own = [row.label for row in rows if row.label.question == question]
        fold = run.changed(calibration=fit(others), settings=cached)
        again |= {row.label: row for row in judge_labels(own, fold)}
    notes = ["agent4poi is calibrated on the other questions; agent4poi-as-is has the one in use."]
    if unfitted:
        notes.append(
            f"For {unfitted} of the questions the others have too few labels, "
            "so the calibration in use stays."
        )
    return [again.get(row.label, row) for row in rows], notes


def _calibration_figures(probabilities: Array, answers: Array, truths: Array) -> Figures:
    committed = answers != "uncertain"
    return {
        "ece": metrics.calibration_error(probabilities, truths),
        "brier": metrics.mean((probabilities - truths) ** 2),
        "commit_rate": metrics.mean(committed),
        "commit_accuracy": metrics.mean((answers[committed] == "yes") == truths[committed]),
    }


def _mistakes(rows: Sequence[Judged], run: Run) -> tuple[Mistake, ...]:
    def error(row: Judged) -> float:
        return abs(row.verdict.probability - row.label.truth)

    worst = sorted((row for row in rows if error(row) > 0.5), key=error, reverse=True)[:_MISTAKES]
    return tuple(
        Mistake(
            title=f"{venue.name}: {row.label.question} "
            f"Labelled {'yes' if row.label.truth else 'no'}.",
            exhibits=(
                Exhibit(
                    heading=f"{', '.join(venue.categories)} ({venue.id})", verdicts=(row.verdict,)
                ),
            ),
        )
        for row, venue in zip(worst, run.venues([row.label.venue_id for row in worst]), strict=True)
    )
