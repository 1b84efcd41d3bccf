"""The base of every value type, and the content hash that cache keys are made from."""

import hashlib
import json

from pydantic import BaseModel, ConfigDict
from pydantic_core import to_jsonable_python


class Value(BaseModel):
    """Validated on creation and immutable afterwards."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def digest(*parts: object) -> str:
    """A hash of JSON-like values that is the same in every process and on every machine."""
    text = json.dumps(parts, sort_keys=True, default=to_jsonable_python)
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
