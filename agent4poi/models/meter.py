"""Counts one run's model calls, tokens and cache hits, and holds it to its limits."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from agent4poi.domain.answer import StepUsage, Usage
from agent4poi.domain.trace import Call
from agent4poi.errors import BudgetError
from agent4poi.store.spending import DailyBudget

_ACTIVE: ContextVar[tuple["Meter", Counter[str]] | None] = ContextVar(
    "agent4poi_meter", default=None
)
_HEARD: ContextVar[list[Call] | None] = ContextVar("agent4poi_calls", default=None)
_GO_ON = "What is finished is saved: run it again to go on."


class Meter:
    def __init__(
        self,
        max_calls: int | None = None,
        *,
        max_tokens: int | None = None,
        seconds: float | None = None,
        daily: DailyBudget | None = None,
        cost: Callable[[int, int], float | None] = lambda *_: None,
    ) -> None:
        self._max_calls, self._max_tokens, self._seconds = max_calls, max_tokens, seconds
        self._allowed_s = seconds
        self._own_limits = max_calls, max_tokens, seconds
        self._daily, self._cost = daily, cost
        self._started = time.monotonic()
        self._lock = threading.Lock()
        self._totals: Counter[str] = Counter()
        self._steps: dict[str, Counter[str]] = {}

    def hold_to(self, calls: int | None, tokens: int | None, seconds: float | None) -> None:
        """A request's limits, counted from now, in place of the last request's."""
        spent = self._totals["model_calls"], self._tokens, time.monotonic() - self._started
        limits: list[Any] = [
            tightest(own, None if more is None else so_far + more)
            for own, so_far, more in zip(
                self._own_limits, spent, (calls, tokens, seconds), strict=True
            )
        ]
        self._max_calls, self._max_tokens, self._seconds = limits
        self._allowed_s = tightest(self._own_limits[2], seconds)

    @contextmanager
    def active(self) -> Iterator[Counter[str]]:
        """Calls that a reasoner makes in this block are counted here. Yields the block's share."""
        counted: Counter[str] = Counter()
        token = _ACTIVE.set((self, counted))
        try:
            yield counted
        finally:
            _ACTIVE.reset(token)

    def seconds_left(self) -> float | None:
        return self._seconds and max(0.0, self._started + self._seconds - time.monotonic())

    def overdue(self) -> BudgetError:
        return BudgetError(f"Stopped at the deadline of {self._allowed_s:g} s. {_GO_ON}")

    def affords(self, calls: int, tokens: int) -> float:
        """How many times over what is left would pay for that."""
        limits = (
            (self._max_calls, self._totals["model_calls"], calls),
            (self._max_tokens, self._tokens, tokens),
        )
        shares = [(limit - spent) / each for limit, spent, each in limits if limit is not None]
        return min(shares, default=float("inf"))

    def add(self, **counts: int) -> None:
        calls = counts.get("model_calls", 0)
        tokens = counts.get("input_tokens", 0) + counts.get("output_tokens", 0)
        with self._lock:
            if calls:
                self._check(calls)
            if self._daily and (calls or tokens) and not self._daily.spend(calls, tokens):
                raise BudgetError("Stopped at today's limit of model calls or tokens.")
            self._totals.update(counts)

    def add_step(self, step: str, *, computed: int = 0, cached: int = 0) -> None:
        with self._lock:
            self._steps.setdefault(step, Counter()).update(computed=computed, cached=cached)
            self._totals["cache_hits"] += cached

    def usage(self) -> Usage:
        with self._lock:
            steps = {step: StepUsage(**counts) for step, counts in self._steps.items()}
            cost = self._cost(self._totals["input_tokens"], self._totals["output_tokens"])
            return Usage(**self._totals, steps=steps, cost=cost)

    @property
    def _tokens(self) -> int:
        return self._totals["input_tokens"] + self._totals["output_tokens"]

    def _check(self, calls: int) -> None:
        if self._max_calls is not None and self._totals["model_calls"] + calls > self._max_calls:
            raise BudgetError(f"Stopped at the limit of {self._max_calls:,} model calls. {_GO_ON}")
        if self._max_tokens is not None and self._tokens >= self._max_tokens:
            raise BudgetError(f"Stopped at the limit of {self._max_tokens:,} tokens. {_GO_ON}")
        if self.seconds_left() == 0:
            raise self.overdue()


def tightest(*limits: Any) -> Any:
    return min((limit for limit in limits if limit is not None), default=None)


def active_meter() -> Meter | None:
    """That of the request which this call is for."""
    active = _ACTIVE.get()
    return active[0] if active else None


def record(**counts: int) -> None:
    """Add to this request's `model_calls`, `input_tokens`, `output_tokens` or `cache_hits`.

    Record calls before making them: this raises BudgetError where they would pass a limit.
    """
    if active := _ACTIVE.get():
        meter, counted = active
        meter.add(**counts)
        counted.update(counts)


@contextmanager
def listening(wanted: bool) -> Iterator[list[Call]]:
    """Yields the prompts and replies of this block, if they are wanted."""
    calls: list[Call] = []
    token = _HEARD.set(calls if wanted else None)
    try:
        yield calls
    finally:
        _HEARD.reset(token)


def record_exchange(prompt: str, reply: str, **details: int) -> None:
    """Shows a call in `agent4poi trace`. `details` are the other fields of Call."""
    if (calls := _HEARD.get()) is not None:
        calls.append(Call.model_validate({"prompt": prompt, "reply": reply} | details))
