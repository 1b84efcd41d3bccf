"""Prompts to a chat model, through the run's cache and within its budget."""

from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel

from agent4poi.domain.base import digest
from agent4poi.errors import InputError
from agent4poi.models.chat.client import Client
from agent4poi.models.chat.schema import Bounds
from agent4poi.nodes.reasoners.chat import ChatReasoner
from agent4poi.nodes.run import Run
from agent4poi.store.disk_cache import derived_from

Reply = TypeVar("Reply", bound=BaseModel)


def client_of(run: Run, who: str) -> Client:
    if not isinstance(run.reasoner, ChatReasoner):
        raise InputError(f"{who} needs a chat model. Give one with --model.")
    return run.reasoner.client


def ask(run: Run, prompt: str, kind: type[Reply], choices: int = 1, **values: str) -> Reply:
    """`choices` is the highest number that the reply may cite."""
    client = client_of(run, prompt)
    inputs = run.reasoner.identity, client.prompts.text(prompt), kind.model_json_schema(), values
    bounds = Bounds(passages=choices, count=choices)
    return remembered(run, kind, inputs, lambda: client.ask(prompt, values, kind, bounds))


def remembered(run: Run, kind: type[Reply], inputs: object, compute: Callable[[], Reply]) -> Reply:
    key = digest(inputs)
    # The replies were checked against their bounds when they were made.
    if (known := run.store.steps.get([key]).get(key)) is not None:
        run.meter.add(cache_hits=1)
        return kind.model_validate_json(known, context={"passages": float("inf")})
    with run.meter.active(), derived_from(None):
        reply = compute()
        run.store.steps.put({key: reply.model_dump_json().encode()})
    return reply
