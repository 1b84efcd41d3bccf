"""Writes a report's files: JSON, a reliability diagram, and a page of the worst errors."""

import math
from collections.abc import Sequence
from html import escape
from pathlib import Path

from agent4poi.domain.verdict import Verdict
from agent4poi.errors import InputError
from agent4poi.eval.plots import can_plot, reliability_plot
from agent4poi.eval.report import Mistake, Report

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
svg { max-width: 100% }
table { border-collapse: collapse; margin: 1rem 0 }
th, td { padding: .2rem .7rem; border-bottom: 1px solid #ccc; text-align: left }
details { border-bottom: 1px solid #ccc; padding: .4rem 0 } summary { cursor: pointer }
blockquote { margin: .1rem 1.5rem; color: #444 }
"""


def prepare_folder(folder: Path) -> None:
    """Called before a run, so that a bad path does not cost its result."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write reports to {folder}: {error.strerror}.") from None


def write_report(report: Report, folder: Path) -> Path:
    """Returns the page's path."""
    files = {"report.json": report.model_dump_json(indent=2), "report.html": _page(report)}
    if report.reliability and can_plot():
        files["reliability.svg"] = reliability_plot(report.reliability)
    write_files(files, folder)
    return folder / "report.html"


def write_files(files: dict[str, str], folder: Path) -> None:
    prepare_folder(folder)
    try:
        for name, content in files.items():
            (folder / name).write_text(content, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write reports to {folder}: {error.strerror}.") from None


def summary_rows(report: Report) -> list[list[str]]:
    """A heading row, then a row for each metric, with its interval."""
    rows = [["", *report.systems]]
    for metric in report.systems["agent4poi"]:
        cells = [metric]
        for system, figures in report.systems.items():
            interval = report.intervals[system].get(metric)
            spread = f" ({interval[0]:.2f}-{interval[1]:.2f})" if interval else ""
            cells.append(_number(figures.get(metric, math.nan)) + spread)
        rows.append(cells)
    return rows


def breakdown_rows(report: Report) -> list[list[str]]:
    rows = [[name, *map(_number, figures.values())] for name, figures in report.breakdown.items()]
    return [[report.headline, *report.systems], *rows]


def error_rows(report: Report) -> list[list[str]]:
    rows = [[kind, *map(str, counts.values())] for kind, counts in report.errors.items()]
    return [["kind", *next(iter(report.errors.values()))], *rows]


def field_rows(report: Report) -> list[list[str]]:
    rows = [[name, *map(_number, figures.values())] for name, figures in report.fields.items()]
    return [["field", "precision", "recall"], *rows]


def remarks(report: Report) -> list[str]:
    leads = [
        f"{name}, {metric}: {low:+.3f} to {high:+.3f}."
        for name, intervals in report.intervals.items()
        if name not in report.systems
        for metric, (low, high) in intervals.items()
    ]
    return [
        f"{report.cases:,} cases, {report.model}. Ranges are 95% bootstrap intervals.",
        *leads,
        *report.notes,
    ]


def _number(value: float) -> str:
    return "-" if math.isnan(value) else f"{value:.3f}"


def html_page(title: str, parts: Sequence[str]) -> str:
    head = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        f"<title>{escape(title)}</title><style>{_STYLE}</style><h1>{escape(title)}</h1>",
    ]
    return "\n".join([*head, *parts])


def _page(report: Report) -> str:
    parts = [
        html_table(summary_rows(report)),
        *(f"<p>{escape(remark)}</p>" for remark in remarks(report)),
        reliability_plot(report.reliability) if report.reliability else "",
        html_table(breakdown_rows(report)) if report.breakdown else "",
        html_table(error_rows(report)) if report.errors else "",
        html_table(field_rows(report)) if report.fields else "",
        f"<h2>The worst errors ({len(report.mistakes)})</h2>",
        *map(_mistake, report.mistakes),
    ]
    return html_page(f"Agent4POI: {report.benchmark}", parts)


def html_table(rows: list[list[str]]) -> str:
    head, *body = ([escape(cell) for cell in row] for row in rows)
    lines = [f"<tr><th>{'<th>'.join(head)}", *(f"<tr><td>{'<td>'.join(row)}" for row in body)]
    return f"<table>{''.join(lines)}</table>"


def _mistake(mistake: Mistake) -> str:
    body = "".join(
        f"<p><b>{escape(exhibit.heading)}</b></p>{''.join(map(_verdict, exhibit.verdicts))}"
        for exhibit in mistake.exhibits
    )
    return f"<details><summary>{escape(mistake.title)}</summary>{body}</details>"


def _verdict(verdict: Verdict) -> str:
    lines = [
        f"{q.side}, {' '.join(filter(None, [q.modality, q.date]))}: {q.text}"
        for q in verdict.evidence
    ]
    lines += filter(None, [verdict.conflict, verdict.emergent])
    answer = f"<b>{verdict.answer}</b>, P(yes) {verdict.probability:.2f}"
    head = f"<div>{escape(verdict.question)} {answer}</div>"
    return head + "".join(f"<blockquote>{escape(line)}</blockquote>" for line in lines)
