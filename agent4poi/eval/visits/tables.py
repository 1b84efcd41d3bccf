"""A report as titled tables of text, which each format then lays out."""

from collections.abc import Iterator

from agent4poi.eval.visits.ablations import ABLATIONS
from agent4poi.eval.visits.report import HEADLINE, Comparison, Slice, VisitsReport

Table = tuple[str, list[list[str]]]


def title(report: VisitsReport) -> str:
    protocol = report.protocol
    leak = ", LEAKING" if protocol.company_from_review else ""
    return f"Next visits: {protocol.split} split, {protocol.part} part{leak}"


def tables(report: VisitsReport) -> Iterator[Table]:
    name = "weekends" if report.protocol.split == "context-shift" else "all cases"
    yield from _slice(name, report, report)
    if report.drops:
        head = ["System", "Standard", "Drop", "Standard, weekends", "Drop on the same cases"]
        rows = [
            [
                system,
                f"{d.standard:.3f}",
                f"{d.drop:.1%}",
                f"{d.standard_weekends:.3f}",
                f"{d.drop_on_same_cases:.1%}",
            ]
            for system, d in report.drops.items()
        ]
        yield "The drop in NDCG@10 from the standard split (the paper's is 7.5%)", [head, *rows]
    for name, part in report.slices.items():
        yield from _slice(name, part, None)


def remarks(report: VisitsReport) -> list[str]:
    seeds = max(map(len, report.seeds.values()))
    return [
        *(f"{name}: no figure, because {reason}." for name, reason in report.idle.items()),
        *report.notes,
        *(
            [f"Figures are means of up to {seeds} seeds, with the deviation between them."]
            * (seeds > 1)
        ),
        "Differences are paired by case. Intervals are 95%, from a bootstrap over users, and p is "
        "from a sign-flip test over users, with no correction for the number of tests.",
        f"{'; '.join(map(str, report.counts))}. Data checksum {report.data[:12]}.",
    ]


def _slice(name: str, part: Slice, report: VisitsReport | None) -> Iterator[Table]:
    metrics = list(next(iter(part.systems.values())))
    rows = [["System", *map(_heading, metrics)]]
    for system, figures in part.systems.items():
        spread = report.deviations.get(system) if report else None
        cells = (f"{figures[m]:.3f}" + (f" ±{spread[m]:.3f}" if spread else "") for m in metrics)
        rows.append([_label(system), *cells])
    yield f"{name.capitalize()} ({part.cases:,})", rows
    if part.comparisons:
        head = ["System", "Against", _heading(HEADLINE), "Interval", "p"]
        yield f"Differences on {name}", [head, *map(_difference, part.comparisons)]


def _difference(comparison: Comparison) -> list[str]:
    d = comparison.differences[HEADLINE]
    figures = [f"{d.mean:+.3f}", f"{d.low:+.3f} to {d.high:+.3f}", f"{max(d.p, 0.001):.3f}"]
    return [comparison.system, comparison.against, *figures]


def _heading(metric: str) -> str:
    return metric.upper().replace("RECALL", "R")


def _label(system: str) -> str:
    change = system.partition("+")[2]
    return (
        f"{system} ({ABLATIONS[change].label})"
        if change[:1] == "A" and change in ABLATIONS
        else system
    )
