"""Errors whose message is written for the user. Anything else that is raised is a bug."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from pydantic import ValidationError

_LONGEST_NAME = 60


class Agent4POIError(Exception):
    """Base of every error that names its cause and needs no traceback."""


class InputError(Agent4POIError, ValueError):
    """An argument, a setting or a file cannot be used as it is."""

    @classmethod
    def from_validation(cls, error: "ValidationError", what: str) -> Self:
        """The first problem, without the offending value, which may be a key."""
        return cls(first_problem(error.errors(include_url=False), f"Bad {what}"))


def first_problem(errors: Sequence[Any], opening: str) -> str:
    """Of pydantic's errors. An unknown field's name is the caller's, and may be of any length."""
    field = ".".join(str(part)[:_LONGEST_NAME] for part in errors[0]["loc"])
    if errors[0]["type"] == "string_unicode":
        return f"{opening} {field}: its text is not valid in this encoding."
    return f"{opening} {field}: {errors[0]['msg']}."


class StoreError(Agent4POIError):
    """The database cannot be opened, read or written."""


class ServiceError(Agent4POIError):
    """An open-data service cannot be reached, or refuses."""


class ModelError(Agent4POIError):
    """The model cannot be loaded or reached, so the run cannot go on."""


class ReplyError(ModelError):
    """One model call gave no usable reply. Other calls may still succeed."""


class BudgetError(ModelError):
    """The run has used the calls, the tokens or the time that it was allowed."""


class BusyError(StoreError):
    """Another process is writing to the catalogue. Trying again later will do."""


class DamagedError(StoreError):
    """A SQLite file is cut off, overwritten or not a database."""
