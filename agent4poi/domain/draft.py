"""What a reader points at in a request, before code grounds its names, times and sums."""

from collections.abc import Sequence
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
_FOR_ALL_STOPS = ("party", "allergy")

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
    has_situation: bool = True
    """False where the reader gave needs alone, and did not look for names, times or sums."""
    corrected: dict[str, str] = {}
    unknown: tuple[str, ...] = ()
    """Words that were neither understood nor corrected."""
    later: tuple["Draft", ...] = ()
    """The stops after this one."""

    def in_stops(self, mentions: Sequence[Mention]) -> "Draft":
        """With those mentions, of which each `then` starts a stop with its own part of the text."""
        cuts = [m for m in mentions if m.part == "then"]
        starts, ends = [0, *(m.end for m in cuts)], [*(m.start for m in cuts), len(self.text)]
        first, *later = (
            Draft(
                text=" " * start + self.text[start:end],  # so that the mentions keep their places
                mentions=tuple(m for m in mentions if start <= m.start < end),
            )
            for start, end in zip(starts, ends, strict=True)
        )
        fields = {"text": first.text, "mentions": first.mentions, "later": tuple(later)}
        return self.model_copy(update=fields)

    def for_the_whole_outing(self) -> "Draft":
        """Who comes, and what they must not eat, holds from the first stop on."""
        shared = [m for stop in self.later for m in stop.mentions if m.part in _FOR_ALL_STOPS]
        return self.model_copy(update={"mentions": (*self.mentions, *shared)})

    def rest(self) -> str:
        """The text without the times, people, sums and names that were marked."""
        text = self.text
        for mention in self.mentions:
            if mention.part not in NEED_PARTS | {"drop"}:
                text = text[: mention.start].ljust(mention.end) + text[mention.end :]
        return " ".join(text.split())

    @property
    def is_only_an_edit(self) -> bool:
        return bool(self.mentions) and NEED_PARTS.isdisjoint(m.part for m in self.mentions)
