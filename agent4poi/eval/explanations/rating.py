"""Ratings by a model, and what is made of any ratings: means, Wilcoxon tests and Cohen's κ."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.stats import wilcoxon

from agent4poi.domain.answer import Usage
from agent4poi.domain.base import Value
from agent4poi.errors import ModelError, ReplyError
from agent4poi.eval.baselines.language.asking import ask
from agent4poi.eval.explanations.collecting import Item
from agent4poi.eval.metrics import Array, mean
from agent4poi.models.chat.layout import quoted
from agent4poi.nodes.run import Run
from agent4poi.prompts.evaluation_replies import Rating, ratings

CRITERIA = tuple(Rating.model_fields)


class Test(Value):
    """The first system against another, by Wilcoxon's signed ranks over the cases; two-sided."""

    against: str
    criterion: str
    difference: float
    p: float


class Quotations(Value):
    count: int
    verbatim: float | None
    """The share that is found word for word in the venue's evidence."""


class RatingsReport(Value):
    cases: int
    rated_by: str
    systems: dict[str, dict[str, float]]
    tests: tuple[Test, ...]
    quotations: dict[str, Quotations]
    kappa: dict[str, float] = {}
    """For each criterion, the mean over the pairs of raters."""
    notes: tuple[str, ...] = ()
    usage: Usage = Usage()


def rate(items: Sequence[Item], run: Run) -> Array:
    """By case, system and criterion; NaN where the judge failed. It is told no system's name."""
    table, failure = np.full((len(items), len(items[0].explained), len(CRITERIA)), np.nan), None
    for place, item in enumerate(items):
        order = np.random.default_rng(place).permutation(len(item.explained))
        blocks = (
            f"e{number}, for {quoted(each.venue)}: {quoted(each.explanation)}\nEvidence:\n"
            + "\n".join(map(quoted, each.shown))
            for number, each in enumerate((item.explained[at] for at in order), start=1)
        )
        shown = {"occasion": quoted(item.occasion), "explanations": "\n\n".join(blocks)}
        try:
            reply = ask(run, "rate_explanations", ratings(len(order)), 1, **shown)
            table[place, order] = [[score for _, score in rating] for _, rating in reply]
        except ReplyError as error:
            failure = error
        run.progress.update("Rating explanations", place + 1, len(items))
    if np.isnan(table).all():
        raise ModelError(f"The judge rated no case. {failure}")
    return table


def summarize(items: Sequence[Item], tables: Array, rated_by: str) -> RatingsReport:
    """`tables` holds one for each rater. A case counts if each of its cells has some rating."""
    names = [each.system for each in items[0].explained]
    means = np.apply_along_axis(mean, 0, tables)
    means = means[~np.isnan(means).any(axis=(1, 2))]

    def test(other: int, column: int) -> Test:
        differences = (means[:, 0, column] - means[:, other, column]).round(9)
        p = wilcoxon(differences).pvalue if differences.any() else 1.0
        return Test(
            against=names[other], criterion=CRITERIA[column], difference=mean(differences), p=p
        )

    def quotations(at: int) -> Quotations:
        count = sum(item.explained[at].quotations for item in items)
        found = sum(item.explained[at].verbatim for item in items)
        return Quotations(count=count, verbatim=found / count if count else None)

    columns, pairs = list(enumerate(CRITERIA)), list(combinations(tables, 2))
    return RatingsReport(
        cases=len(means),
        rated_by=rated_by,
        systems={n: {c: mean(means[:, at, k]) for k, c in columns} for at, n in enumerate(names)},
        tests=tuple(test(other, k) for other in range(1, len(names)) for k, _ in columns),
        quotations={name: quotations(at) for at, name in enumerate(names)},
        kappa={
            c: mean([kappa(a[..., k], b[..., k]) for a, b in pairs]) for k, c in columns if pairs
        },
    )


def kappa(a: Array, b: Array) -> float:
    """Cohen's, unweighted, over what both rated: (observed − chance) / (1 − chance)."""
    both = ~(np.isnan(a) | np.isnan(b))
    chance = sum(mean(a[both] == score) * mean(b[both] == score) for score in range(1, 6))
    return (mean(a[both] == b[both]) - chance) / (1 - chance) if chance < 1 else float("nan")
