"""Counts one run's model calls, tokens and cache hits, across threads."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from agent4poi.domain.answer import StepUsage, Usage

_ACTIVE: ContextVar[Counter[str] | None] = ContextVar("agent4poi_meter", default=None)


class Meter:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._totals: Counter[str] = Counter()
        self._steps: dict[str, Counter[str]] = {}

    @contextmanager
    def active(self) -> Iterator[Counter[str]]:
        """Calls that a reasoner makes in this block are counted here. Yields the block's share."""
        counted: Counter[str] = Counter()
        token = _ACTIVE.set(counted)
        try:
            yield counted
        finally:
            _ACTIVE.reset(token)
            self.add(**counted)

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
    """Add to this request's `model_calls`, `input_tokens`, `output_tokens` or `cache_hits`."""
    if (counted := _ACTIVE.get()) is not None:
        counted.update(counts)
