"""The report's plots, as SVG."""

import math
from collections.abc import Iterable
from html import escape

from agent4poi.eval.visits.report import CURVE, HEADLINE, VisitsReport

_COLOURS = ("#0077bb", "#cc3311", "#009988", "#ee7733", "#332288", "#999933", "#aa4499", "#666666")
_WIDTH, _PLOT, _HEIGHT, _MARGIN, _ROW = 760, 420, 280, 50, 20  # pixels


def recall_plot(report: VisitsReport) -> str:
    curves = {name: curve for name, curve in report.recall_curves.items() if "+" not in name}
    top = math.ceil(10 * max((c[CURVE[-1]] for c in curves.values()), default=0)) / 10 or 1
    foot, right = 20 + _HEIGHT, _MARGIN + _PLOT

    def x(k: int) -> float:
        return _MARGIN + _PLOT * math.log(k) / math.log(CURVE[-1])

    parts = [_text(x(k), foot + 18, str(k), "middle") for k in CURVE]
    parts.append(_text(_MARGIN + _PLOT / 2, foot + 38, "k", "middle"))
    for tenth in range(round(top * 10) + 1):
        y = foot - _HEIGHT * tenth / 10 / top
        parts += [
            _line(_MARGIN, y, right, y, "#e4e4e4"),
            _text(_MARGIN - 8, y + 4, f"{tenth / 10:.1f}", "end"),
        ]
    for place, (name, curve) in enumerate(curves.items()):
        dashes = 'stroke-dasharray="6 3"' if place >= len(_COLOURS) else ""
        points = " ".join(f"{x(k):.1f},{foot - _HEIGHT * r / top:.1f}" for k, r in curve.items())
        y = 26 + _ROW * place
        style = f'fill="none" stroke="{_COLOURS[place % len(_COLOURS)]}" stroke-width="2" {dashes}'
        for path in (points, f"{right + 20},{y} {right + 50},{y}"):
            parts.append(f'<polyline points="{path}" {style}/>')
        parts.append(_text(right + 58, y + 4, name))
    return _figure("Recall at k", max(foot + 50, 30 + _ROW * len(curves)), parts)


def difference_plot(report: VisitsReport) -> str:
    found = {f"{c.system} − {c.against}": c.differences[HEADLINE] for c in report.comparisons}
    if not found:
        return ""
    low, high = min(0, *(d.low for d in found.values())), max(0, *(d.high for d in found.values()))
    left, foot = _WIDTH - _PLOT - 30, _ROW * (len(found) + 1)

    def x(value: float) -> float:
        return left + _PLOT * (value - low) / (high - low or 1)

    parts = [_line(x(0), 5, x(0), foot, "#999"), _text(x(0), foot + 14, "0", "middle")]
    parts += [
        _text(x(v), foot + 14, f"{v:+.3f}", "middle") for v in (low, high) if abs(x(v) - x(0)) > 35
    ]
    for place, (name, d) in enumerate(found.items(), start=1):
        y = _ROW * place
        parts += [
            _text(left - 15, y + 4, name, "end"),
            _line(x(d.low), y, x(d.high), y, _COLOURS[0]),
        ]
        parts.append(f'<circle cx="{x(d.mean):.1f}" cy="{y}" r="3" fill="{_COLOURS[0]}"/>')
    return _figure("Paired differences in NDCG@10, with 95% intervals", foot + 25, parts)


def _figure(title: str, height: int, parts: Iterable[str]) -> str:
    return (
        f'<h2>{title}</h2><svg viewBox="0 0 {_WIDTH} {height}" role="img" font-size="12" '
        f'style="max-width:{_WIDTH}px"><title>{title}</title>{"".join(parts)}</svg>'
    )


def _line(x1: float, y1: float, x2: float, y2: float, colour: str) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{colour}" stroke-width="1.5"/>'


def _text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'
