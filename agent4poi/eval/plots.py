"""The reports' plots, as SVG. They need the `plots` extra."""

import io
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import Any

from agent4poi.eval.metrics import Bin

_MISSING = '<p>Plots need matplotlib: <code>pip install ".[plots]"</code>.</p>'


def can_plot() -> bool:
    return find_spec("matplotlib") is not None


def recall_plot(curves: Mapping[str, Mapping[int, float]]) -> str:
    if not can_plot():
        return _MISSING
    axes = _axes(4, title="Recall at k", xlabel="k", xscale="log")
    for place, (name, curve) in enumerate(curves.items()):
        axes.plot([*curve], [*curve.values()], "-" if place < 10 else "--", label=_plain(name))
        axes.set_xticks([*curve], [*map(str, curve)])
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return _svg(axes)


def difference_plot(found: Mapping[str, tuple[float, float, float]]) -> str:
    """Each has its low end, its mean and its high end."""
    if not (found and can_plot()):
        return ""
    axes = _axes(1 + len(found) / 4, title="Paired differences in NDCG@10, with 95% intervals")
    names, (lows, means, highs) = [*map(_plain, found)], zip(*found.values(), strict=True)
    axes.plot(means, names, "o")
    axes.hlines(names, lows, highs)
    axes.axvline(0, color="grey")
    axes.invert_yaxis()
    return _svg(axes)


def reliability_plot(bins: Sequence[Bin]) -> str:
    """A point on the diagonal is well calibrated. Its area follows its number of rows."""
    if not can_plot():
        return _MISSING
    axes = _axes(4, xlabel="Predicted probability of yes", ylabel="Share labelled yes", aspect=1)
    axes.plot([0, 1], [0, 1], color="grey")
    areas = [10 + 300 * item.rows / max(other.rows for other in bins) for item in bins]
    axes.scatter([item.predicted for item in bins], [item.observed for item in bins], areas)
    return _svg(axes)


def _plain(name: str) -> str:
    return name.replace("$", r"\$")  # or matplotlib would read it as mathematics


def _axes(height: float, **properties: Any) -> Any:
    from matplotlib.figure import Figure

    return Figure(figsize=(6, height)).add_subplot(**properties)


def _svg(axes: Any) -> str:
    drawn = io.StringIO()
    axes.figure.savefig(drawn, format="svg", bbox_inches="tight", metadata={"Date": None})
    return drawn.getvalue()[drawn.getvalue().index("<svg") :]
