"""What the reader learns from, how often, and how fast."""

import random
from typing import NamedTuple
from zlib import crc32

from training.reader.examples import DATA, Example, read_examples
from training.reader.variation import Variation

PASSES, TOP_UP_PASSES = 8, 3
TOP_UP_LIMIT = 400
_SET_ASIDE = 25  # one example in so many
_ADDED_COPIES = 3


class Recipe(NamedTuple):
    passes: list[list[Example]]
    rate: float
    """The learning rate at the start. It falls to zero."""
    validation: list[Example]
    seed: int


def recipe(added: list[Example], passes: int, limit: int | None, rate: float, seed: int) -> Recipe:
    """In each pass, at most `limit` of our examples join the `added` ones."""
    ours = [e for file in sorted((DATA / "reader").glob("*.txt")) for e in read_examples(file)]
    kept: list[Example] = []
    validation: list[Example] = []
    for example in dict.fromkeys(ours):
        text = "".join(piece.text for piece in example.pieces)
        (kept if crc32(text.encode()) % _SET_ASIDE else validation).append(example)
    chance = random.Random(seed)
    variation = Variation(kept + added, chance)

    def one_pass() -> list[Example]:
        varied = [*map(variation.of, kept), *variation.from_wordings()]
        some = varied if limit is None else chance.sample(varied, min(limit, len(varied)))
        return [*some, *added, *map(variation.of, added * (_ADDED_COPIES - 1))]

    return Recipe([one_pass() for _ in range(passes)], rate, validation[:limit], seed)
