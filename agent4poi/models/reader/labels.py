"""What the reader's model says of each word, and how that is read as marked stretches."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from agent4poi.domain.draft import FORMS, MEANINGS, NEED_PARTS, Link, Part
from agent4poi.models.deberta.base import MAX_TOKENS, Vocabulary
from agent4poi.models.deberta.differences import BaseCard, Floats

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*|[$€£¥]+|\S")
"""Marks count as words."""
OUTSIDE, FIRST, INSIDE = range(3)
PARTS: tuple[Part, ...] = get_args(Part)
LINKS: tuple[Link, ...] = get_args(Link)

_MAX_PIECES = 12  # of one word
_SITUATION = {meaning for some in MEANINGS.values() for meaning in some}


class Card(BaseCard):
    format: Literal[1] = 1
    meanings: tuple[str, ...]
    """The forms, the meanings of the situation's parts, and the bank's entries at training."""

    @property
    def columns(self) -> dict[str, slice]:
        """Where each decision stands among a word's scores."""
        sizes = {"place": 3, "misspelt": 2, "part": len(PARTS), "link": len(LINKS)}
        sizes["meaning"] = len(self.meanings)
        ends = np.cumsum(list(sizes.values())).tolist()
        return {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}

    @property
    def outputs(self) -> int:
        return int(self.columns["meaning"].stop)

    def allows(self, part: Part) -> list[bool]:
        """For each meaning, whether that part can have it."""
        own, is_need = MEANINGS.get(part, ()), part in NEED_PARTS or part == "drop"
        return [name in own or (is_need and name not in _SITUATION) for name in self.meanings]


class Stretch(NamedTuple):
    words: range
    part: Part
    meaning: str
    link: Link


def encode(
    words: Sequence[str], is_follow_up: bool, vocabulary: Vocabulary
) -> tuple[list[int], list[range]]:
    """The tokens of as many words as fit, and the places of each word's."""
    end = vocabulary.markers["[SEP]"]
    tokens, places = [vocabulary.markers["[CLS]"], *[end] * is_follow_up], []
    for word in words:
        plain = word.replace("’", "'")
        pieces = vocabulary.encode(plain.lower() if len(word) > 3 and word.isupper() else plain)
        pieces = pieces[:_MAX_PIECES] or [vocabulary.markers["[UNK]"]]
        if len(tokens) + len(pieces) >= MAX_TOKENS:
            break
        places.append(range(len(tokens), len(tokens) + len(pieces)))
        tokens += pieces
    return [*tokens, end], places


def stretches(scores: Floats, card: Card) -> list[Stretch]:
    """`scores` has a row for each word. The words of a stretch decide its labels together."""
    columns, found = card.columns, []
    for words in _runs(scores[:, columns["place"]]):
        mean = scores[words].mean(axis=0)
        part = PARTS[mean[columns["part"]].argmax()]
        allowed = card.allows(part)
        best = np.where(allowed, mean[columns["meaning"]], -np.inf).argmax()
        link = LINKS[mean[columns["link"]].argmax()]
        found.append(Stretch(words, part, card.meanings[best] if any(allowed) else "", link))
    return found


def sureness(scores: Floats, card: Card, stretch: Stretch) -> tuple[float, float, str]:
    """The probabilities that a need is one and has its meaning, and its likeliest form."""
    rows, columns = scores[stretch.words], card.columns
    places = np.exp(
        rows[:, columns["place"]] - rows[:, columns["place"]].max(axis=1, keepdims=True)
    )
    meanings = np.where(card.allows(stretch.part), rows.mean(axis=0)[columns["meaning"]], -np.inf)
    form = max(FORMS, key=lambda name: meanings[card.meanings.index(name)])
    marked = 1 - float(np.mean(places[:, OUTSIDE] / places.sum(axis=1)))
    return marked, 1 / float(np.exp(meanings - meanings.max()).sum()), form


def misspelt(scores: Floats, card: Card) -> list[float]:
    """Each word's probability of being so."""
    right, wrong = scores[:, card.columns["misspelt"]].T
    return list((1 / (1 + np.exp(np.clip(right - wrong, -30, 30)))).tolist())


def _runs(places: Floats) -> list[range]:
    """The likeliest path on which no word is inside a stretch that has not begun."""
    paths: list[tuple[float, list[int]]] = [(0.0, []), (-np.inf, []), (-np.inf, [])]
    for row in places.tolist():
        before = max(paths), max(paths), max(paths[FIRST:])
        paths = [(total + row[at], [*path, at]) for at, (total, path) in enumerate(before)]
    runs: list[range] = []
    for word, place in enumerate(max(paths)[1]):
        if place != OUTSIDE:
            runs.append(range(word if place == FIRST else runs.pop().start, word + 1))
    return runs
