"""Batches of like length, which spares padding."""

import random
from collections.abc import Sequence
from typing import Protocol, TypeVar


class Tokenized(Protocol):
    @property
    def tokens(self) -> list[int]: ...


T = TypeVar("T", bound=Tokenized)


def batches_of(items: Sequence[T], size: int, bucket: int, chance: random.Random) -> list[list[T]]:
    """Each `bucket` shuffled items are sorted by length before they are cut into batches."""
    shuffled, batches = chance.sample(items, len(items)), []
    for start in range(0, len(shuffled), bucket):
        alike = sorted(shuffled[start : start + bucket], key=lambda item: len(item.tokens))
        batches += [alike[first : first + size] for first in range(0, len(alike), size)]
    chance.shuffle(batches)
    return batches
