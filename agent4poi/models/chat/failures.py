"""Sorts a failed call: too long a prompt, one venue's bad luck, or the end of the run."""

import re
from collections.abc import Iterable

from agent4poi.errors import ModelError, ReplyError
from agent4poi.models.chat.endpoints import Endpoint

_TOO_LONG = re.compile(
    r"context[ _](?:length|size|window)|maximum model length|too many tokens|prompt is too long",
    re.IGNORECASE,
)
_KEY = re.compile(r"\bsk-[\w*-]{6,}|(?<=://)[^/@\s]+(?=@)")
_SHOWN = 300  # characters of the server's message


class Overflow(ReplyError):
    """The prompt does not fit the model."""


def is_timeout(error: Exception) -> bool:
    return "Timeout" in _kinds(error)


def is_connection_error(error: Exception) -> bool:
    return "Connect" in _kinds(error)


def is_out_of_quota(error: Exception) -> bool:
    codes = (getattr(error, "code", None), getattr(error, "type", None))
    return getattr(error, "status_code", None) == 402 or "insufficient_quota" in codes


def words_of(error: Exception, secrets: Iterable[str]) -> str:
    """What the server said, on one line and without keys."""
    body = getattr(error, "body", None)
    said = str(body.get("message") or error) if isinstance(body, dict) else str(error)
    for secret in secrets:
        said = said.replace(secret, "[key]")
    return " ".join(_KEY.sub("[key]", said).split())[:_SHOWN] or type(error).__name__


def timed_out(model: str) -> ReplyError:
    return ReplyError(
        f"{model} timed out. Raise AGENT4POI_TIMEOUT or, if the server makes calls wait their "
        "turn, lower AGENT4POI_CONCURRENCY."
    )


def explain(error: Exception, endpoint: Endpoint) -> ModelError:
    """Works by status codes and class names, which most providers' clients share."""
    if isinstance(error, ModelError):
        return error
    status, model = getattr(error, "status_code", None), endpoint.name
    said = words_of(error, endpoint.secrets)
    if status in (401, 403):
        return ModelError(f"{model} refused the API key (HTTP {status}): {said}")
    if is_out_of_quota(error):
        return ModelError(f"The account has no quota left for {model}: {said}")
    if status == 404:
        return ModelError(f"{model} was not found. {endpoint.if_not_found}: {said}")
    if is_timeout(error):
        return timed_out(model)
    if is_connection_error(error):
        return ModelError(
            f"Cannot connect to {model}. Is the server running, and the base URL right?"
        )
    if status == 429:
        return ReplyError(
            f"{model} is still over its rate limit. Lower AGENT4POI_CONCURRENCY: {said}"
        )
    if _TOO_LONG.search(f"{said} {getattr(error, 'code', '')}") or "ContextOverflow" in _kinds(
        error
    ):
        return Overflow(f"The prompt is too long for {model}. Set AGENT4POI_CONTEXT_TOKENS: {said}")
    if status in (400, 422) and re.search("response_format|json_schema", said):
        return ModelError(
            f"{model} takes no JSON schema. Set AGENT4POI_ENFORCE_SCHEMA=false: {said}"
        )
    return ReplyError(f"{model} failed{f' (HTTP {status})' if status else ''}: {said}")


def _kinds(error: Exception) -> str:
    return " ".join(kind.__name__ for kind in type(error).__mro__)
