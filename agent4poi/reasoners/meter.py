"""Counts one run's model calls, tokens and cache hits, across threads."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from agent4poi.domain.answer import StepUsage, Usage
from agent4poi.errors import BudgetError

_ACTIVE: ContextVar[tuple["Meter", Counter[str]] | None] = ContextVar(
    "agent4poi_meter", default=None
)


class Meter:
    def __init__(self, max_calls: int | None = None) -> None:
        self._max_calls, self._begun = max_calls, 0
        self._lock = threading.Lock()
        self._totals: Counter[str] = Counter()
        self._steps: dict[str, Counter[str]] = {}

    @contextmanager
    def active(self) -> Iterator[Counter[str]]:
        """Calls that a reasoner makes in this block are counted here. Yields the block's share."""
        counted: Counter[str] = Counter()
        token = _ACTIVE.set((self, counted))
        try:
            yield counted
        finally:
            _ACTIVE.reset(token)
            self.add(**counted)

    def begin(self, calls: int) -> None:
        with self._lock:
            if self._max_calls is not None and self._begun + calls > self._max_calls:
                raise BudgetError(
                    f"Stopped at the limit of {self._max_calls:,} model calls. What is finished "
                    "is saved: run it again to go on."
                )
            self._begun += calls

    def add(self, **counts: int) -> None:
        with self._lock:
            self._totals.update(counts)

    def add_step(self, step: str, *, computed: int = 0, cached: int = 0) -> None:
        with self._lock:
            self._steps.setdefault(step, Counter()).update(computed=computed, cached=cached)
            self._totals["cache_hits"] += cached

    def usage(self) -> Usage:
        with self._lock:
            steps = {step: StepUsage(**counts) for step, counts in self._steps.items()}
            return Usage(**self._totals, steps=steps)


def record(**counts: int) -> None:
    """Add to this request's `model_calls`, `input_tokens`, `output_tokens` or `cache_hits`.

    Record calls before making them: this raises BudgetError where they would pass the limit.
    """
    if active := _ACTIVE.get():
        meter, counted = active
        meter.begin(counts.get("model_calls", 0))
        counted.update(counts)
