"""From a request's words to those that this catalogue's reviews would use for the same."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from agent4poi.models.vectors import cosines
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.search.word_search import Words
from agent4poi.text.words import words as words_of

_MOST_READ, _MOST_SEARCHED = 60, 12  # words of one text
_COMMON = 20  # a word that fewer texts use is no more telling for that


class Idea(NamedTuple):
    """One word of a request."""

    weight: float
    """The weights of a text's ideas add up to 1."""
    words: dict[str, float]
    """How reviews say it, each with its closeness."""


def ideas(
    wording: Sequence[str], words: Words, index: EmbeddingIndex, unwanted: Collection[str] = ()
) -> list[Idea]:
    """A word weighs more the rarer it is here, and the more of the whole's meaning it carries."""
    whole = " ".join(wording)
    said = list(dict.fromkeys(words_of(whole)))[:_MOST_READ]
    if not (said and words.counts.texts):
        return []
    meaning, *parts = index.texts([whole, *said])
    carried = np.clip(cosines(np.array(parts), meaning), 0.02, 1)
    found = []
    for place in np.argsort(-carried, kind="stable")[:_MOST_SEARCHED]:
        if near := {w: x for w, x in words.neighbours(said[place]).items() if w not in unwanted}:
            using = sum(x * len(words.counts.using([word])) for word, x in near.items())
            rarity = max(0.1, math.log(words.counts.texts / max(using, _COMMON)))
            found.append(Idea(rarity * float(carried[place]), near))
    total = sum(idea.weight for idea in found)
    return [Idea(idea.weight / total, idea.words) for idea in found]
