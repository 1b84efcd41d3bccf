"""Where chat prompts go: a named provider, any compatible server, or a LangChain model object."""

import os
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from langchain_core.runnables import Runnable
from pydantic import SecretStr

from agent4poi.domain.base import digest
from agent4poi.errors import InputError, ModelError
from agent4poi.models.chat.dialect import Dialect
from agent4poi.models.chat.schema import Schema
from agent4poi.settings import Settings

Model = Runnable[Any, Any]

SMALL_CONTEXT = 4096  # LLaVA-1.5's, and Ollama's default
_HOSTED_CONTEXT = 8192  # more evidence than this adds cost and little else
_OPENAI_HOST = "api.openai.com"
_LOCAL_URLS = {"vllm": "http://localhost:8000/v1", "ollama": "http://localhost:11434/v1"}
_KEY_VARIABLES = {
    "openai": "OPENAI_API_KEY",
    "azure": "AZURE_OPENAI_API_KEY",
    "vllm": "VLLM_API_KEY",
}
_IF_NOT_FOUND = {
    "azure": "Check the deployment's name, and that the endpoint is the resource's address alone "
    "or ends in /openai/v1",
    "ollama": "Fetch it with `ollama pull`, and check that the base URL ends in /v1",
}
_TIMEOUTS = ("request_timeout", "default_request_timeout", "timeout")
_AZURE_VERSION = "2024-10-21"  # the first stable one with JSON schemas
_SAMPLING = ("model", "model_name", "model_id", "deployment_name", "temperature", "top_p", "seed")
_ADDRESSES = ("base_url", "openai_api_base", "azure_endpoint")


@dataclass(frozen=True)
class Endpoint:
    name: str
    """For messages."""
    identity: str
    build: Callable[[Dialect], Model]
    """Called at the first prompt, so that a cached request imports no client."""
    options: Callable[[Schema | None, Dialect], dict[str, Any]]
    """The arguments of a call that make the server keep to a schema."""
    context_tokens: int
    limits_lengths: bool = False
    max_concurrency: int | None = None
    secrets: tuple[str, ...] = ()
    seconds: float | None = None
    """After which a call is abandoned. None where the model has a limit of its own."""
    retries: int = 0
    if_not_found: str = "Check its name, and that the base URL ends in /v1"


def from_settings(settings: Settings) -> Endpoint:
    provider, name = _provider_and_name(settings)
    if provider == "vllm-engine":
        from agent4poi.models.chat.vllm_engine import engine_endpoint

        return engine_endpoint(name, settings)
    url = _url(provider, settings)
    host = urlsplit(url).netloc.rpartition("@")[2]
    hosted = provider == "azure" or host == _OPENAI_HOST
    variable = _KEY_VARIABLES.get(provider, "")
    key = (
        settings.api_key.get_secret_value() if settings.api_key else os.environ.get(variable, "")
    ).strip()
    context = settings.context_tokens or (_HOSTED_CONTEXT if hosted else SMALL_CONTEXT)

    def build(dialect: Dialect) -> Model:
        if hosted and not key:
            raise ModelError(f"{provider}:{name} needs a key. Set {variable}.")
        if not (key.isascii() and key.isprintable()):
            raise ModelError("The API key holds a character that no key has. Copy it again.")
        temperature = None if "no temperature" in dialect else settings.temperature
        return _client(provider, name, url, key, temperature, settings.timeout)

    def options(schema: Schema | None, dialect: Dialect) -> dict[str, Any]:
        body = _response_format(schema)
        # A hosted model's cap would count its hidden reasoning too. Ollama knows only this name.
        if not (hosted or "no cap" in dialect):
            body["max_tokens"] = context // 4
        if "thinking off" in dialect and "no thinking switch" not in dialect:
            body["reasoning_effort"] = "none"
        return {"extra_body": body}

    # Ollama takes one call at a time unless told otherwise, and the others would time out waiting.
    takes_turns = provider == "ollama" and "concurrency" not in settings.model_fields_set
    return Endpoint(
        name=f"{name} at {host}",
        identity=f"{provider}:{name}#{digest(host, urlsplit(url).path, settings.temperature)[:8]}",
        build=build,
        options=options,
        context_tokens=context,
        limits_lengths=not hosted,
        max_concurrency=1 if takes_turns else None,
        secrets=(key,) if key else (),
        seconds=settings.timeout + 1,  # the client's own timeout comes first, and hangs up
        retries=settings.retries,
        if_not_found=_IF_NOT_FOUND.get(provider, Endpoint.if_not_found),
    )


def from_object(model: object, settings: Settings) -> Endpoint:
    """The object's own retries and sampling settings apply, and its timeout if it has one."""
    if not isinstance(model, Runnable):
        raise InputError(
            f"`model` must be a name, a LangChain model or a reasoner, not {type(model).__name__}."
        )
    inner = getattr(model, "bound", model)
    known = {
        name: str(value)
        for name in _SAMPLING + _ADDRESSES
        if (value := getattr(inner, name, None)) is not None
    }
    name = next((known[field] for field in _SAMPLING[:4] if field in known), None)
    described = [
        known,
        repr(getattr(inner, "_identifying_params", None)),
        repr(getattr(model, "kwargs", None)),
    ]
    # Nothing tells one nameless model from another, so it shares no cached result.
    identity = digest(described) if name else uuid.uuid4().hex
    speaks_openai = any(kind.__name__ == "BaseChatOpenAI" for kind in type(inner).__mro__)
    takes_schema = speaks_openai and not getattr(inner, "use_responses_api", False)
    is_engine = type(inner).__name__ == "VLLM"  # not thread-safe, so a call cannot be left behind
    has_timeout = any(getattr(inner, field, None) for field in _TIMEOUTS)
    own_body = getattr(inner, "extra_body", None) or {}
    return Endpoint(
        name=name or type(inner).__name__,
        identity=f"{type(inner).__name__}:{name or 'unnamed'}#{identity[:12]}",
        build=lambda _: model,
        options=lambda schema, _: (
            # A host that streams would make it stream too, and a stream may report no usage.
            {"extra_body": own_body | _response_format(schema), "stream": False}
            if takes_schema
            else {}
        ),
        context_tokens=settings.context_tokens or SMALL_CONTEXT,
        max_concurrency=1 if is_engine else None,
        seconds=None if is_engine or has_timeout else settings.timeout,
        secrets=tuple(
            value.get_secret_value()
            for value in vars(inner).values()
            if isinstance(value, SecretStr) and value.get_secret_value()
        ),
    )


def _provider_and_name(settings: Settings) -> tuple[str, str]:
    provider, _, name = settings.model.partition(":")
    if provider in ("openai", "azure", "vllm", "ollama", "vllm-engine"):
        if not name and provider != "openai":
            raise InputError(f"Name the model too, as in {provider}:NAME.")
        return provider, name or "gpt-4o"
    if settings.base_url:
        return "openai", settings.model
    raise InputError(
        f"Unknown model {settings.model!r}. Use embedded, embedded:large, openai:NAME, "
        "azure:DEPLOYMENT, vllm:NAME, ollama:NAME or vllm-engine:NAME."
    )


def _url(provider: str, settings: Settings) -> str:
    defaults = _LOCAL_URLS | {
        "openai": os.environ.get("OPENAI_BASE_URL") or f"https://{_OPENAI_HOST}/v1",
        "azure": os.environ.get("AZURE_OPENAI_ENDPOINT", ""),
    }
    url = (settings.base_url or defaults[provider]).strip().rstrip("/")
    if not url:
        raise InputError("Azure needs its endpoint. Set AZURE_OPENAI_ENDPOINT, or give a base URL.")
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise InputError("The base URL must look like http://localhost:8000/v1.")
    return url


def _client(
    provider: str, name: str, url: str, key: str, temperature: float | None, timeout: float
) -> Model:
    from langchain_openai import AzureChatOpenAI, ChatOpenAI

    shared: dict[str, Any] = {
        "api_key": SecretStr(key or "no-key"),
        "temperature": temperature,
        "timeout": timeout,
        "max_retries": 0,  # the SDK would wait out every timeout again
        "use_responses_api": False,
        "disable_streaming": True,
    }
    if provider != "azure":
        return ChatOpenAI(model=name, base_url=url, **shared)
    if url.endswith("/openai/v1"):
        return ChatOpenAI(model=name, base_url=url, default_headers={"api-key": key}, **shared)
    return AzureChatOpenAI(
        azure_deployment=name,
        azure_endpoint=url.partition("/openai/deployments/")[0],  # the portal shows a whole call's
        api_version=os.environ.get("OPENAI_API_VERSION") or _AZURE_VERSION,
        **shared,
    )


def _response_format(schema: Schema | None) -> dict[str, Any]:
    """Sent as a raw field: LangChain's own structured output loses a reply that it cannot parse."""
    if schema is None:
        return {}
    described = {"name": "reply", "strict": True, "schema": schema}
    return {"response_format": {"type": "json_schema", "json_schema": described}}
