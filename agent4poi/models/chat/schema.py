"""A reply type as a JSON schema that OpenAI's strict mode, vLLM, Ollama and llama.cpp accept."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]


@dataclass(frozen=True)
class Bounds:
    """What one call adds to its reply type."""

    passages: int = 1
    count: int = 1
    topics: Sequence[str] = ("other",)


def portable_schema(kind: type[BaseModel], bounds: Bounds, *, lengths: bool) -> Schema:
    """No references or defaults, and every field required. OpenAI takes no string `lengths`."""
    whole = _schema(kind)
    dropped = {"title", "default", "description", "$defs"} | (set() if lengths else {"maxLength"})

    def plain(node: Schema) -> Schema:
        if "$ref" in node:
            return plain(whole["$defs"][node["$ref"].rpartition("/")[2]])
        result = {key: value for key, value in node.items() if key not in dropped}
        if result.pop("cites", False):
            result |= {"minimum": 1, "maximum": bounds.passages}
        if result.pop("topic", False):
            result["enum"] = list(bounds.topics)
        if result.pop("counted", False):
            result["maxItems"] = bounds.count
        if "properties" in node:
            fields = {name: plain(field) for name, field in node["properties"].items()}
            result |= {
                "properties": fields,
                "required": list(fields),
                "additionalProperties": False,
            }
        if "items" in node:
            result["items"] = plain(node["items"])
        if "anyOf" in node:
            result["anyOf"] = [plain(option) for option in node["anyOf"]]
        return result

    return plain(whole)


@cache
def _schema(kind: type[BaseModel]) -> Schema:
    return kind.model_json_schema()
