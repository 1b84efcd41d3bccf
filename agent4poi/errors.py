"""Errors whose message is written for the user. Anything else that is raised is a bug."""

from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from pydantic import ValidationError


class Agent4POIError(Exception):
    """Base of every error that names its cause and needs no traceback."""


class InputError(Agent4POIError, ValueError):
    """An argument, a setting or a file cannot be used as it is."""

    @classmethod
    def from_validation(cls, error: "ValidationError", what: str) -> Self:
        """The first problem, without the offending value, which may be a key."""
        first = error.errors()[0]
        return cls(f"Bad {what} {'.'.join(map(str, first['loc']))}: {first['msg']}.")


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
