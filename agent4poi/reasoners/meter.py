"""Counts one run's model calls, tokens and cache hits, across threads."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from agent4poi.domain.answer import StepUsage, Usage

_ACTIVE: ContextVar["Meter | None"] = ContextVar("agent4poi_meter", default=None)


class Meter:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._totals: Counter[str] = Counter()
        self._steps: dict[str, Counter[str]] = {}

    @contextmanager
    def active(self) -> Iterator[None]:
        """Calls that a reasoner makes in this block are counted here."""
        token = _ACTIVE.set(self)
        try:
            yield
        finally:
            _ACTIVE.reset(token)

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
    """Add to the running request's `model_calls`, `input_tokens`, `output_tokens` or `cache_hits`."""
    if meter := _ACTIVE.get():
        meter.add(**counts)
