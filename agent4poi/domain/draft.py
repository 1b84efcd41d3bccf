"""What a reader points at in a request, before code grounds its names, times and sums."""

from typing import Literal

from agent4poi.domain.base import Value
from agent4poi.domain.question import Needs

Part = Literal[
    "kind", "want", "wish", "avoid", "dislike", "allergy",
    "near", "away", "like", "when", "stay", "party", "money", "then",
    "skip", "keep", "drop", "closer", "undo",
    "about", "versus", "fact", "foreign",
]  # fmt: skip
Link = Literal["", "or", "and", "instead"]

NEED_PARTS = frozenset({"kind", "want", "wish", "avoid", "dislike"})
NAME_PARTS = frozenset({"near", "away", "like", "skip", "keep", "about", "versus"})

FORMS = ("thing", "is", "to", "does", "where")
"""How a need outside the bank is worded: oysters, dimly lit, to nap, has a cat, where I can nap."""
MEANINGS: dict[Part, tuple[str, ...]] = {
    "party": ("people", "alone", "partner", "friends", "family", "colleagues", "children"),
    "money": ("ceiling", "floor", "cheaper", "dearer"),
    "skip": ("one", "all"),
    "fact": ("hours", "address", "price"),
    "drop": ("time", "budget", "area"),
}
"""What a part may mean. A need, and a need that is dropped, means a form or a bank entry."""


class Mention(Value):
    part: Part
    text: str = ""
    """The request's own words, with spelling corrected."""
    meaning: str = ""
    link: Link = ""
    """`or` starts an alternative to the need before it, and `and` adds to an alternative."""
    start: int = 0
    end: int = 0
    """Its place in the draft's `text`, where the reader knows it."""


class Draft(Value):
    text: str = ""
    """The request, with spelling corrected."""
    mentions: tuple[Mention, ...] = ()
    """In the order of the request."""
    needs: Needs = Needs()
    """Needs that a model has already worded as questions, and the request's language."""
    is_readable: bool = True
    """False for a language that the reader cannot read."""
    corrected: dict[str, str] = {}
