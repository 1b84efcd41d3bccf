"""What an evaluation returns. `--json` prints these fields."""

from agent4poi.domain.answer import Usage
from agent4poi.domain.base import Value
from agent4poi.domain.verdict import Verdict
from agent4poi.eval.metrics import Bin

Figures = dict[str, float]


class Exhibit(Value):
    heading: str
    verdicts: tuple[Verdict, ...] = ()


class Mistake(Value):
    title: str
    exhibits: tuple[Exhibit, ...]


class Report(Value):
    benchmark: str
    model: str
    cases: int
    systems: dict[str, Figures]
    intervals: dict[str, dict[str, tuple[float, float]]]
    """95%, by bootstrap: for each system, and for its paired difference from each peer."""
    breakdown: dict[str, Figures] = {}
    """The headline metric of each system, for each question or request."""
    headline: str
    fields: dict[str, Figures] = {}
    """The precision and recall of each field of a reading."""
    errors: dict[str, dict[str, int]] = {}
    """Counts of rows and of mistakes, for each kind of passage."""
    reliability: tuple[Bin, ...] = ()
    notes: tuple[str, ...] = ()
    usage: Usage = Usage()
    mistakes: tuple[Mistake, ...] = ()
    """The worst first."""
