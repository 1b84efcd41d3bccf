"""Scripts for the chat server that follow each provider's published API, errors included."""

from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from tests.chat_server import Completion, Refusal

KEY = "not-a-real-key-0123456789"


def openai_error(status, message, code=None, param=None, kind="invalid_request_error", **headers):
    error = {"message": message, "type": kind, "param": param, "code": code}
    return Refusal(status, message, headers=headers, body={"error": error})


def azure_error(status, code, message, **headers):
    body = {"error": {"code": code, "message": message}}
    return Refusal(status, message, headers=headers, body=body)


def vllm_error(status, message):
    body = {"object": "error", "message": message, "type": "BadRequestError", "code": status}
    return Refusal(status, message, body=body)


def is_strict(schema):
    """Whether it keeps to the subset that OpenAI's structured outputs take."""
    fields = schema.get("properties", {})
    is_closed = schema.get("additionalProperties") is False and schema["required"] == list(fields)
    inner = [*fields.values(), *schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
    return (
        (is_closed or "properties" not in schema)
        and not schema.keys() & {"default", "maxLength", "allOf"}
        and all(map(is_strict, inner))
    )


@dataclass
class OpenAI:
    reasons: bool = False
    """The o-series and GPT-5 take neither a temperature nor `max_tokens`."""
    checks_schema: bool = True

    def __call__(self, call):
        if call.headers.get("authorization") != f"Bearer {KEY}":
            return openai_error(401, "Incorrect API key provided.", "invalid_api_key")
        if call.path != "/v1/chat/completions":
            return openai_error(404, f"Invalid URL (POST {call.path})")
        if call.body["model"] == "missing":
            return openai_error(404, "The model `missing` does not exist", "model_not_found")
        return self.complete(call)

    def complete(self, call):
        if self.reasons and "max_tokens" in call.body:
            message = (
                "Unsupported parameter: 'max_tokens' is not supported with this model. "
                "Use 'max_completion_tokens' instead."
            )
            return openai_error(400, message, "unsupported_parameter", "max_tokens")
        if self.reasons and call.body.get("temperature", 1) != 1:
            message = "Unsupported value: 'temperature' does not support 0 with this model."
            return openai_error(400, message, "unsupported_value", "temperature")
        if self.checks_schema and not is_strict(call.schema):
            return openai_error(400, "Invalid schema for response_format 'reply'.")
        return call.valid


class Azure(OpenAI):
    def __call__(self, call):
        url = urlsplit(call.path)
        if call.headers.get("api-key") != KEY:
            return azure_error(401, "401", "Access denied due to invalid subscription key.")
        is_versioned = "api-version" in parse_qs(url.query)
        match url.path.split("/")[1:]:
            case ["openai", "v1", "chat", "completions"]:
                deployment = call.body["model"]
            case ["openai", "deployments", deployment, "chat", "completions"] if is_versioned:
                pass
            case _:
                return azure_error(404, "404", "Resource not found")
        if deployment == "missing":
            message = "The API deployment for this resource does not exist."
            return azure_error(404, "DeploymentNotFound", message)
        return self.complete(call)


def gemma_on_vllm(call):
    if call.body["messages"][0]["role"] == "system":
        return vllm_error(400, "System role not supported")
    return call.valid


@dataclass
class Ollama:
    window: int = 4096
    thoughts: int = 0
    """Tokens that it spends before it replies."""
    switch: str = "works"
    """What `reasoning_effort: "none"` does: it works, is ignored or is refused."""

    def __call__(self, call):
        if call.body["model"] == "missing":
            return openai_error(404, "model 'missing' not found", kind="not_found_error")
        is_told = call.body.get("reasoning_effort") == "none"
        if is_told and self.switch == "refused":
            return openai_error(400, "invalid reasoning value: 'none'")
        read = sum(len(message["content"]) for message in call.body["messages"]) // 4
        read = read if read <= self.window else self.window // 2 + 2
        room = call.body.get("max_tokens", self.window - read)
        if self.thoughts > room and not (is_told and self.switch == "works"):
            return Completion("", "length", read, room, {"reasoning": "Let me see."})
        return Completion(call.valid, prompt_tokens=read)
