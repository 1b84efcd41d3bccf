"""How evidence and questions are written into prompts. Everything from outside is a JSON string."""

import json
from collections.abc import Callable, Sequence
from typing import TypeVar

from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Finding
from agent4poi.models.chat.failures import Overflow
from agent4poi.store.batches import batches

Item = TypeVar("Item")
Result = TypeVar("Result")

_GROUP = 8  # questions in one call; their replies must fit a quarter of a small context
_LONGEST = 500  # characters of one attribute; a sentence is never as long


def quoted(text: str) -> str:
    """On one line, and with no chat template's markers, so that it cannot pose as anything else."""
    escaped = json.dumps(text, ensure_ascii=False).replace("<", "\\u003c")
    return escaped.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def passage_line(number: int, passage: Passage) -> str:
    return f"[{number}] {quoted(passage.text[:_LONGEST])}"


def origin(passage: Passage) -> str:
    kind = "listing" if passage.modality == "metadata" else passage.modality
    return f"{kind}, {passage.date}" if passage.date else kind


def passage_lines(passages: Sequence[Passage]) -> str:
    """Sentences of one review stand together, under its date."""
    lines, last = [], None
    for number, passage in enumerate(passages, start=1):
        if passage.modality != "metadata" and (passage.modality, passage.document) != last:
            lines.append(f"{origin(passage)}:")
        last = passage.modality, passage.document
        lines.append(passage_line(number, passage))
    return "\n".join(lines)


def question_line(number: int, question: str) -> str:
    return f"q{number}: {quoted(question)}"


def finding_line(number: int, finding: Finding) -> str:
    hint = ", a hint" if finding.strength <= 0.5 and finding.stance != "context" else ""
    about = f"{origin(finding.passage)}; {finding.stance}{hint}"
    return f"{passage_line(number, finding.passage)} ({about})"


def in_groups(items: Sequence[Item], ask: Callable[[list[Item]], list[Result]]) -> list[Result]:
    """Ask about a few items at a time, and about fewer where the prompt is too long."""
    return [result for group in batches(items, _GROUP) for result in _halving(group, ask)]


def _halving(group: list[Item], ask: Callable[[list[Item]], list[Result]]) -> list[Result]:
    """As a closure it would be a reference cycle, which keeps the evidence in memory."""
    try:
        return ask(group)
    except Overflow:
        if len(group) == 1:
            raise
        return _halving(group[: len(group) // 2], ask) + _halving(group[len(group) // 2 :], ask)
