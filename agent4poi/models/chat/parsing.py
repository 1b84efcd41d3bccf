"""Finds the JSON object in a reply, among code fences and reasoning, and validates it."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

Reply = TypeVar("Reply", bound=BaseModel)

_MAX_TRIES = 200  # opening braces


class Unusable(Exception):
    """Its message tells the model what to put right, and quotes nothing of the reply."""


def parse_reply(text: str, kind: type[Reply], passages: int) -> Reply:
    """The last object that has the reply's keys, since a model may think aloud with drafts."""
    if not text.strip():
        raise Unusable("it was empty.")
    objects = list(_objects(text.rpartition("</think>")[2]))
    if not objects:
        raise Unusable("it held no complete JSON object.")
    fitting = [found for found in objects if not found.keys().isdisjoint(kind.model_fields)]
    reply = (fitting or objects)[-1]
    try:
        return kind.model_validate(reply, context={"passages": passages, "reply": reply})
    except ValidationError as error:
        problems = (
            f"{'.'.join(map(str, item['loc']))}: {item['msg']}" for item in error.errors()[:3]
        )
        raise Unusable(f"{'; '.join(problems)}.") from None


def _objects(text: str) -> Iterator[dict[str, Any]]:
    decoder = json.JSONDecoder(strict=False)
    position = 0
    for _ in range(_MAX_TRIES):
        if (start := text.find("{", position)) < 0:
            return
        try:
            found, position = decoder.raw_decode(text, start)
            json.dumps(found, ensure_ascii=False).encode()  # half of an emoji cannot be stored
        except (ValueError, RecursionError):
            position = start + 1
        else:
            yield found
