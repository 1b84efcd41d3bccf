"""What a reader points at in a request, before code grounds its names, times and sums."""

from typing import Literal

from agent4poi.domain.base import Value

Part = Literal[
    "kind",
    "want",
    "wish",
    "avoid",
    "dislike",
    "allergy",
    "near",
    "away",
    "like",
    "skip",
    "keep",
    "drop",
    "when",
    "stay",
    "party",
    "money",
    "closer",
    "undo",
    "then",
]


class Mention(Value):
    part: Part
    text: str = ""
    """The request's own words, with spelling corrected. Empty for a need that is only implied."""
    meaning: str = ""
    """The id of a bank entry, or plain English, where `text` does not do as it is."""
    is_alternative: bool = False
    """Joined by "or" to the last mention of the same part."""


class Draft(Value):
    mentions: tuple[Mention, ...] = ()
    """In the order of the request."""
    language: str = "English"
    is_readable: bool = True
    """False for a language that the reader cannot read."""
    corrected: dict[str, str] = {}
    unused: tuple[str, ...] = ()
    """Phrases that were weighed and left out."""
