"""The record of one run, node by node."""

from typing import Any

from agent4poi.domain.answer import Answer
from agent4poi.domain.base import Value


class Call(Value):
    """One prompt to a model. The embedded judge's reply is its probability of yes."""

    prompt: str
    reply: str
    cached: bool = False
    input_tokens: int = 0
    output_tokens: int = 0


class Work(Value):
    """One venue's share of a step, or one of Phase 1's two tasks."""

    venue_id: str | None
    inputs: Any
    outputs: dict[str, Any]
    """By question."""
    cached: bool
    seconds: float = 0.0
    calls: tuple[Call, ...] = ()
    error: str | None = None


class Span(Value):
    """One pass through a node. A step is passed through once for each wave."""

    node: str
    seconds: float
    wrote: tuple[str, ...]
    """The keys of the state that it set."""
    work: tuple[Work, ...] = ()


class Trace(Value):
    spans: tuple[Span, ...]
    answer: Answer
