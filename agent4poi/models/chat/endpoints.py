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
from agent4poi.models.chat.schema import Schema
from agent4poi.settings import Settings

Model = Runnable[Any, Any]

SMALL_CONTEXT = 4096  # LLaVA-1.5's, and Ollama's default
_HOSTED_CONTEXT = 8192  # more evidence than this adds cost and little else
_LOCAL_URLS = {"vllm": "http://localhost:8000/v1", "ollama": "http://localhost:11434/v1"}
_KEY_VARIABLES = {
    "openai": "OPENAI_API_KEY",
    "azure": "AZURE_OPENAI_API_KEY",
    "vllm": "VLLM_API_KEY",
}
_AZURE_VERSION = "2024-10-21"  # the first stable one with JSON schemas
_SAMPLING = ("model", "model_name", "model_id", "deployment_name", "temperature", "top_p", "seed")
_ADDRESSES = ("base_url", "openai_api_base", "azure_endpoint")


@dataclass(frozen=True)
class Endpoint:
    name: str
    """For messages."""
    identity: str
    build: Callable[[], Model]
    """Called at the first prompt, so that a cached request imports no client."""
    options: Callable[[Schema | None], dict[str, Any]]
    """The arguments of a call that make the server keep to a schema."""
    context_tokens: int
    limits_lengths: bool = False
    max_concurrency: int | None = None
    secrets: tuple[str, ...] = ()


def from_settings(settings: Settings) -> Endpoint:
    provider, name = _provider_and_name(settings)
    if provider == "vllm-engine":
        from agent4poi.models.chat.vllm_engine import engine_endpoint

        return engine_endpoint(name, settings)
    url = _url(provider, settings)
    host = urlsplit(url).netloc.rpartition("@")[2]
    hosted = provider == "azure" or host == "api.openai.com"
    variable = _KEY_VARIABLES.get(provider, "")
    key = (
        settings.api_key.get_secret_value() if settings.api_key else os.environ.get(variable, "")
    ).strip()
    context = settings.context_tokens or (_HOSTED_CONTEXT if hosted else SMALL_CONTEXT)

    def build() -> Model:
        if hosted and not key:
            raise ModelError(f"{provider}:{name} needs a key. Set {variable}.")
        if not (key.isascii() and key.isprintable()):
            raise ModelError("The API key holds a character that no key has. Copy it again.")
        return _client(provider, name, url, key, settings)

    # A hosted model's cap would count its hidden reasoning too. Ollama knows only this name for it.
    cap = {} if hosted else {"max_tokens": context // 4}
    return Endpoint(
        name=f"{name} at {host}",
        identity=f"{provider}:{name}#{digest(host, urlsplit(url).path, settings.temperature)[:8]}",
        build=build,
        options=lambda schema: {"extra_body": cap | _response_format(schema)},
        context_tokens=context,
        limits_lengths=not hosted,
        secrets=(key,) if key else (),
    )


def from_object(model: object, settings: Settings) -> Endpoint:
    """The object's own timeout, retries and sampling settings apply."""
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
    own_body = getattr(inner, "extra_body", None) or {}
    return Endpoint(
        name=name or type(inner).__name__,
        identity=f"{type(inner).__name__}:{name or 'unnamed'}#{identity[:12]}",
        build=lambda: model,
        options=lambda schema: (
            # A host that streams would make it stream too, and a stream may report no usage.
            {"extra_body": own_body | _response_format(schema), "stream": False}
            if takes_schema
            else {}
        ),
        context_tokens=settings.context_tokens or SMALL_CONTEXT,
        max_concurrency=1 if type(inner).__name__ == "VLLM" else None,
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
        "openai": os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com/v1",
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


def _client(provider: str, name: str, url: str, key: str, settings: Settings) -> Model:
    from langchain_openai import AzureChatOpenAI, ChatOpenAI

    shared: dict[str, Any] = {
        "api_key": SecretStr(key or "no-key"),
        "temperature": settings.temperature,
        "timeout": settings.timeout,
        "max_retries": settings.retries,  # the SDK backs off, and honours Retry-After
        "use_responses_api": False,
        "disable_streaming": True,
    }
    if provider == "azure":
        version = os.environ.get("OPENAI_API_VERSION") or _AZURE_VERSION
        return AzureChatOpenAI(
            azure_deployment=name, azure_endpoint=url, api_version=version, **shared
        )
    return ChatOpenAI(model=name, base_url=url, **shared)


def _response_format(schema: Schema | None) -> dict[str, Any]:
    """Sent as a raw field: LangChain's own structured output loses a reply that it cannot parse."""
    if schema is None:
        return {}
    described = {"name": "reply", "strict": True, "schema": schema}
    return {"response_format": {"type": "json_schema", "json_schema": described}}
