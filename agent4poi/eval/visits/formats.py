"""A report as JSON, Markdown, LaTeX and a page."""

import re
from html import escape

from agent4poi.eval.pages import html_page, html_table
from agent4poi.eval.plots import difference_plot, recall_plot
from agent4poi.eval.visits.report import HEADLINE, VisitsReport
from agent4poi.eval.visits.tables import remarks, tables, title

_LATEX = {mark: f"\\{mark}" for mark in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "±": r"$\pm$",
}


def report_files(report: VisitsReport, name: str | None = None) -> dict[str, str]:
    """The contents by file name, the page last."""
    name = name or report.protocol.split
    return {
        f"{name}.json": report.model_dump_json(indent=2),
        f"{name}.md": _markdown(report),
        f"{name}.tex": _latex(report),
        f"{name}.html": _page(report),
    }


def _markdown(report: VisitsReport) -> str:
    def text(words: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|]", r"\\\g<0>", words)

    parts = [f"# {title(report)}"]
    for heading, (head, *body) in tables(report):
        rows = [head, ["---"] * len(head), *body]
        parts += [f"## {heading}", "\n".join(f"| {' | '.join(map(text, row))} |" for row in rows)]
    parts += ["## Notes", "\n".join(f"- {text(remark)}" for remark in remarks(report))]
    return "\n\n".join(parts) + "\n"


def _latex(report: VisitsReport) -> str:
    def text(words: str) -> str:
        return words.translate(str.maketrans(_LATEX))

    lines = [
        r"% Needs \usepackage{booktabs}.",
        *(f"% {' '.join(r.split())}" for r in remarks(report)),
    ]
    for heading, rows in tables(report):
        head, *body = (" & ".join(map(text, row)) + r" \\" for row in rows)
        lines += [
            "",
            r"\begin{table}\centering",
            rf"\caption{{{text(title(report))}. {text(heading)}.}}",
            rf"\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}",
            *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}\end{table}",
        ]
    return "\n".join(lines) + "\n"


def _page(report: VisitsReport) -> str:
    first, *others = (f"<h2>{escape(name)}</h2>{html_table(rows)}" for name, rows in tables(report))
    curves = {name: curve for name, curve in report.recall_curves.items() if "+" not in name}
    leads = {f"{c.system} − {c.against}": c.differences[HEADLINE] for c in report.comparisons}
    spans = {name: (lead.low, lead.mean, lead.high) for name, lead in leads.items()}
    plots = [recall_plot(curves), difference_plot(spans)]
    notes = "".join(f"<li>{escape(remark)}" for remark in remarks(report))
    return html_page(title(report), [first, *plots, *others, f"<h2>Notes</h2><ul>{notes}</ul>"])
