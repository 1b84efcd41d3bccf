"""What one server takes of a request. A deployment can have any name, so its refusals tell."""

import re
from typing import Literal

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage

Concession = Literal[
    "no temperature", "no cap", "no system role", "thinking off", "no thinking switch"
]
Dialect = frozenset[Concession]

_REFUSED = r"(?:unsupported|not (?:support|allow|permit|enable)|unrecognized|unknown|deprecated)"


def _refusing(name: str) -> str:
    return rf"{_REFUSED}.{{0,60}}{name}|{name}.{{0,60}}{_REFUSED}"


_REFUSALS: dict[Concession, str] = {
    "no temperature": _refusing("temperature"),
    # A model that wants max_completion_tokens counts its hidden reasoning in it too.
    "no cap": _refusing("max_tokens"),
    "no system role": _refusing("(?:system (?:role|message|prompt)|'system'|developer instruction)")
    + "|roles must alternate|only user and assistant roles",
    "no thinking switch": r"reasoning|\bthink",
}


def after_refusal(sent: Dialect, status: int | None, said: str) -> Dialect:
    """The dialect to try next, or the same one if the server's words suggest none."""
    if status not in (400, 422, 500):  # llama.cpp reports a chat template's objection as 500
        return sent
    named = {name for name, words in _REFUSALS.items() if re.search(words, said, re.IGNORECASE)}
    if "thinking off" not in sent:
        named.discard("no thinking switch")
    return sent | named


def after_thinking(sent: Dialect) -> Dialect:
    """For a model that thought until it was cut off: stop that or, failing that, give it room."""
    step: Concession = "no cap" if "thinking off" in sent else "thinking off"
    return sent | {step}


def without_system_role(messages: list[BaseMessage]) -> list[BaseMessage]:
    match messages:
        case [SystemMessage() as instructions, HumanMessage() as data]:
            return [HumanMessage(f"{instructions.text}\n\n{data.text}")]
    return messages
