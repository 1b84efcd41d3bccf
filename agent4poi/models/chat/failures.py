"""Sorts a failed call: too long a prompt, one venue's bad luck, or the end of the run."""

import re
from collections.abc import Iterable

from agent4poi.errors import ModelError, ReplyError

_TOO_LONG = re.compile(
    r"context[ _](?:length|size|window)|maximum model length|too many tokens|prompt is too long",
    re.IGNORECASE,
)
_KEY = re.compile(r"\bsk-[\w*-]{6,}|(?<=://)[^/@\s]+(?=@)")
_SHOWN = 300  # characters of the server's message


class Overflow(ReplyError):
    """The prompt does not fit the model."""


def explain(error: Exception, model: str, secrets: Iterable[str]) -> ModelError:
    """Works by status codes and class names, which most providers' clients share."""
    status = getattr(error, "status_code", None)
    kinds = " ".join(kind.__name__ for kind in type(error).__mro__)
    body = getattr(error, "body", None)
    said = str(body.get("message") or error) if isinstance(body, dict) else str(error)
    for secret in secrets:
        said = said.replace(secret, "[key]")
    said = " ".join(_KEY.sub("[key]", said).split())[:_SHOWN] or type(error).__name__
    if status in (401, 403):
        return ModelError(f"{model} refused the API key (HTTP {status}): {said}")
    if status == 402 or "insufficient_quota" in (
        getattr(error, "code", None),
        getattr(error, "type", None),
    ):
        return ModelError(f"The account has no quota left for {model}: {said}")
    if status == 404:
        return ModelError(
            f"{model} was not found. Check its name, and that the base URL ends in /v1: {said}"
        )
    if "Timeout" in kinds:
        return ReplyError(f"{model} timed out. AGENT4POI_TIMEOUT sets how long to wait.")
    if "Connect" in kinds:
        return ModelError(
            f"Cannot connect to {model}. Is the server running, and the base URL right?"
        )
    if status == 429:
        return ReplyError(
            f"{model} is still over its rate limit. Lower AGENT4POI_CONCURRENCY: {said}"
        )
    if _TOO_LONG.search(said) or "ContextOverflow" in kinds:
        return Overflow(f"The prompt is too long for {model}. Set AGENT4POI_CONTEXT_TOKENS: {said}")
    if status in (400, 422) and re.search("response_format|json_schema", said):
        return ModelError(
            f"{model} takes no JSON schema. Set AGENT4POI_ENFORCE_SCHEMA=false: {said}"
        )
    return ReplyError(f"{model} failed{f' (HTTP {status})' if status else ''}: {said}")
