"""Whether two listings' names and places differ by no more than a correction would make them."""

from difflib import SequenceMatcher
from typing import NamedTuple, Self

from agent4poi.domain.geo import Position, distance_km
from agent4poi.domain.venue import Venue
from agent4poi.sources.tables.markup import plain_name
from agent4poi.text.words import name_key, word_set, words

SAME_DOOR_KM = 0.03
SAME_STREET_KM = 0.5

_TYPO = 0.8
_GENERIC = word_set("the a and of la le el de cafe coffee bar pub restaurant hotel shop store")
_SHORT = "st rd ave av blvd ln dr sq pl ct hwy n s e w str r"
_LONG = (
    "street road avenue avenue boulevard lane drive square place court highway "
    "north south east west strasse rua"
)
_SPELLED_OUT = dict(zip(_SHORT.split(), _LONG.split(), strict=True))


class Identity(NamedTuple):
    """What people tell venues apart by."""

    name: str
    address: str | None
    position: Position | None

    @classmethod
    def of(cls, venue: Venue) -> Self:
        return cls(venue.name, venue.address, venue.position)

    def plain(self) -> "Identity":
        """As it is read now. An earlier release stored HTML entities as they came."""
        return Identity(
            plain_name(self.name), self.address and plain_name(self.address), self.position
        )

    @property
    def is_placed(self) -> bool:
        return bool(self.address or self.position)

    def km_to(self, other: "Identity") -> float | None:
        if self.position and other.position:
            return distance_km(self.position, other.position)
        return None

    def is_far_from(self, other: "Identity") -> bool:
        return (self.km_to(other) or 0) > SAME_STREET_KM and not self._mirrors(other)

    def has_name_of(self, other: "Identity") -> bool:
        return name_key(self.name) == name_key(other.name)

    def has_name_like(self, other: "Identity") -> bool:
        """`Aldr` and `Alder Café` are like `Alder`. `Pier 3` is not like `Pier 39`."""
        ours, theirs = words(self.name), words(other.name)
        return self.has_name_of(other) or (
            _numbers(ours) == _numbers(theirs) and _one_within_other(ours, theirs)
        )

    def has_door_of(self, other: "Identity") -> bool:
        """By the house number where both give one, or else by the position."""
        if self.house and other.house:
            if self.house != other.house:
                return False
            if self.has_street_of(other):
                return True
        if (km := self.km_to(other)) is None:
            return self.has_street_of(other) and self.house == other.house
        return km <= SAME_DOOR_KM or self._mirrors(other)

    def is_near(self, other: "Identity") -> bool:
        """As near as a mistyped house number or digit would leave it."""
        if (km := self.km_to(other)) is None:
            return self.has_street_of(other)
        return km <= SAME_STREET_KM

    def can_be_compared_with(self, other: "Identity") -> bool:
        return bool((self.address and other.address) or (self.position and other.position))

    def has_street_of(self, other: "Identity") -> bool:
        return _one_within_other(self.street, other.street)

    @property
    def initials(self) -> set[str]:
        return {word[0] for word in words(self.name) if word and word not in _GENERIC}

    @property
    def house(self) -> str | None:
        return next(iter(_numbers(words(self.address or ""))), None)

    @property
    def street(self) -> tuple[str, ...]:
        said = words(self.address or "")
        return tuple(_SPELLED_OUT.get(word, word) for word in said if not word[:1].isdigit())

    def _mirrors(self, other: "Identity") -> bool:
        """A lost minus sign, or latitude and longitude swapped."""
        ours, theirs = (sorted(map(abs, one.position or ())) for one in (self, other))
        return ours == theirs


def _numbers(said: tuple[str, ...]) -> list[str]:
    return [word for word in said if any(map(str.isdigit, word))]


def _is_typo(a: str, b: str) -> bool:
    is_transposed = len(a) > 3 and a[0] == b[0] and sorted(a) == sorted(b)
    return is_transposed or SequenceMatcher(None, a, b).ratio() >= _TYPO


def _one_within_other(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    shorter, longer = sorted((a, b), key=len)
    return not _GENERIC.issuperset(shorter) and all(
        word in longer or any(_is_typo(word, other) for other in longer) for word in shorter
    )
