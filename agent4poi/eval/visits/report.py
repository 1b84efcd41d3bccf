"""A report, computed from saved runs alone. `--json` prints its fields."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from agent4poi.domain.answer import Usage
from agent4poi.domain.base import Value, digest
from agent4poi.errors import InputError
from agent4poi.eval.report import Figures
from agent4poi.eval.visits.notes import notes_on
from agent4poi.eval.visits.protocol import Count, Protocol
from agent4poi.eval.visits.runs import Outcome, SavedRun
from agent4poi.eval.visits.statistics import Difference, case_metrics, metric_names, paired
from agent4poi.eval.visits.systems import BLEND, NO_VERDICTS
from agent4poi.ranking.learned.log import Flags, Floats, Time

HEADLINE = "ndcg@10"
CURVE = (1, 2, 3, 5, 10, 20, 30, 50, 100)

Runs = dict[str, list[SavedRun]]


class Comparison(Value):
    system: str
    against: str
    differences: dict[str, Difference]


class Slice(Value):
    cases: int
    systems: dict[str, Figures]
    """Means over the cases and the seeds."""
    comparisons: tuple[Comparison, ...] = ()
    """Each system against the best baseline here, and each variant against its own system."""


class Drop(Value):
    """Of NDCG@10 at weekends, as a share of the standard split's."""

    standard: float
    drop: float
    standard_weekends: float
    drop_on_same_cases: float


class VisitsReport(Slice):
    """Its own figures are for all cases or, under context shift, for the weekends."""

    protocol: Protocol
    data: str
    counts: tuple[Count, ...]
    slices: dict[str, Slice]
    seeds: dict[str, list[int]]
    deviations: dict[str, Figures]
    """Between seeds, for systems with more than one."""
    ranked: Figures
    """The share of targets that were ranked at all: for a shortlist, its recall."""
    recall_curves: dict[str, dict[int, float]]
    drops: dict[str, Drop] = {}
    idle: dict[str, str] = {}
    """Ablations that had nothing to act on, and why."""
    sees_time: tuple[str, ...]
    notes: tuple[str, ...]
    usage: Usage = Usage()


@dataclass(frozen=True)
class _Cases:
    runs: Runs
    metrics: list[str]

    @property
    def outcomes(self) -> list[Outcome]:
        return next(iter(self.runs.values()))[0].outcomes

    def where(self, holds: Callable[[Outcome], bool]) -> Flags:
        return np.array([holds(outcome) for outcome in self.outcomes], dtype=bool)

    def ranks(self, system: str, field: str = "rank") -> Floats:
        """A row for each seed."""
        runs = self.runs[system]
        return np.array([[getattr(o, field) or np.inf for o in run.outcomes] for run in runs])

    def slice(self, chosen: Flags, field: str = "rank") -> Slice:
        tables = {
            name: np.mean(
                [case_metrics(r[chosen], self.metrics) for r in self.ranks(name, field)], axis=0
            )
            for name in self.runs
        }
        systems = {name: self.figures(table.mean(axis=0)) for name, table in tables.items()}
        users = np.unique([outcome.user for outcome in self.outcomes], return_inverse=True)[1][
            chosen
        ]
        comparisons = [
            Comparison(
                system=name,
                against=other,
                differences=dict(
                    zip(self.metrics, paired(tables[name] - tables[other], users), strict=True)
                ),
            )
            for name, other in _pairs(systems)
        ]
        return Slice(cases=chosen.sum(), systems=systems, comparisons=tuple(comparisons))

    def figures(self, values: Floats) -> Figures:
        return dict(zip(self.metrics, values.tolist(), strict=True))


def make_report(
    saved: Sequence[SavedRun], cutoffs: Sequence[int] = (), standard: Sequence[SavedRun] = ()
) -> VisitsReport:
    """`standard` are the same systems' runs on the standard split, for a context shift's drop."""
    runs, header = _by_system(saved), saved[0].header
    cases = _Cases(runs, metric_names(cutoffs))
    weekend, first = cases.where(_at_weekend), cases.where(lambda outcome: outcome.first_visit)
    shifted = header.protocol.split == "context-shift"
    main = weekend if shifted else np.ones(len(weekend), dtype=bool)
    views = {"weekdays": (~main, "rank")}
    if (main & ~first).any():
        views["revisits"] = main & ~first, "rank"
        views["first visits"] = main & first, "rank"
        views["first visits among unvisited"] = main & first, "rank_among_unvisited"
    whole, ranks = cases.slice(main), {name: cases.ranks(name)[:, main] for name in runs}
    by_seed = {n: [case_metrics(r, cases.metrics).mean(axis=0) for r in ranks[n]] for n in runs}
    ranked = {name: float(np.isfinite(table).mean()) for name, table in ranks.items()}
    return VisitsReport(
        **dict(whole),
        protocol=header.protocol,
        data=header.data,
        counts=header.counts,
        slices={name: cases.slice(*view) for name, view in views.items() if view[0].any()},
        seeds={name: [run.header.seed for run in some] for name, some in runs.items()},
        deviations={
            name: cases.figures(np.std(means, axis=0, ddof=1))
            for name, means in by_seed.items()
            if len(means) > 1
        },
        ranked=ranked,
        recall_curves={n: {k: (table <= k).mean() for k in CURVE} for n, table in ranks.items()},
        drops=_drops(whole, _Cases(_by_system(standard), [HEADLINE])) if standard else {},
        sees_time=tuple(name for name, some in runs.items() if some[0].header.sees_time),
        notes=tuple(notes_on(runs, ranked)),
    )


def _by_system(saved: Sequence[SavedRun]) -> Runs:
    """Runs of one name with different settings are different systems."""
    first = saved[0].header
    variants: dict[str, Runs] = defaultdict(lambda: defaultdict(list))
    for run in saved:
        header = run.header
        if run.footer is None:
            raise InputError(f"{header.file_name} is unfinished. Repeat its command to finish it.")
        differing = [
            name for name, value in header.protocol if getattr(first.protocol, name) != value
        ]
        differing += [
            n for n in ("data", "cases_checksum") if getattr(header, n) != getattr(first, n)
        ]
        if differing:
            raise InputError(
                f"{first.file_name} and {header.file_name} cannot be compared: they differ in "
                f"{differing[0].replace('_checksum', '')}."
            )
        variants[header.system][digest(header.settings)[:4]].append(run)
    return {
        name if len(some) == 1 else f"{name}@{version}": runs
        for name, some in variants.items()
        for version, runs in some.items()
    }


def _pairs(systems: dict[str, Figures]) -> list[tuple[str, str]]:
    baselines = [name for name in systems if not name.startswith(BLEND)]
    best = max(baselines, key=lambda name: systems[name][HEADLINE], default=None)
    pairs = [(BLEND, NO_VERDICTS)]
    earliest: dict[str, str] = {}
    for name in systems:
        base, is_variant, _ = name.partition("+")
        pairs.append((name, base if is_variant and base in systems else best or name))
        pairs.append((name, earliest.setdefault(name.partition("@")[0], name)))
    return [(a, b) for a, b in dict.fromkeys(pairs) if a != b and {a, b} <= systems.keys()]


def _drops(shifted: Slice, standard: _Cases) -> dict[str, Drop]:
    weekend, drops = standard.where(_at_weekend), {}
    for name in shifted.systems.keys() & standard.runs.keys():
        gains = np.mean([case_metrics(r, [HEADLINE])[:, 0] for r in standard.ranks(name)], axis=0)
        now, overall, weekends = (
            shifted.systems[name][HEADLINE],
            gains.mean(),
            gains[weekend].mean(),
        )
        if weekends:
            drops[name] = Drop(
                standard=overall,
                drop=1 - now / overall,
                standard_weekends=weekends,
                drop_on_same_cases=1 - now / weekends,
            )
    return {name: drops[name] for name in shifted.systems if name in drops}


def _at_weekend(outcome: Outcome) -> bool:
    return Time.of(outcome.time).weekday >= 5
