"""Varies the examples for each pass, so that the model learns their kinds and not their words."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from agent4poi.domain.draft import NEED_PARTS, Part
from agent4poi.text.words import words
from training.reader.examples import Example, Piece, bank, default_part, meaning_of, wordings

_SWAPPED, _JOINED, _MISTYPED = 0.3, 0.07, 0.14
_LISTS: tuple[str, ...] = (
    "{}",
    "{}, {}",
    "{} and {}",
    "{}, {}, {}",
    "I want {}, {}",
    "looking for {} with {}",
)
_LISTS += ("{} - {} please", "{} + {}", "we need {}. Also {}.", "where can I find {}?", "{} {}")
_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SOUNDS = ("ae", "ai", "ei", "eu", "ou", "ao", "iy", "ck", "cs", "sz")
_STANDS_ALONE = {"foreign", "about", "versus", "fact", "then"}


class Variation:
    def __init__(self, examples: Sequence[Example], chance: random.Random) -> None:
        self._chance = chance
        self._joinable = [e for e in examples if _is_joinable(e)]
        self._fillers: dict[str, list[Piece]] = defaultdict(list)
        marked = [(p, e.is_follow_up) for e in examples for p in e.pieces if p.part]
        for piece, is_follow_up in dict.fromkeys(marked):
            self._fillers[_slot(piece, is_follow_up)].append(piece)
        taught = Counter(words(piece.text) for piece, _ in marked)
        self._untaught = [item for item in wordings() if taught[words(item[0])] < 2]

    def of(self, example: Example) -> Example:
        pieces = list(example.pieces)
        if _is_joinable(example) and self._chance.random() < _JOINED:
            stop = " " if pieces[-1].text[-1] in ".!?" else ". "
            pieces += [Piece(stop), *self._chance.choice(self._joinable).pieces]
        pieces = [self._swapped(piece, example.is_follow_up) for piece in pieces]
        return example._replace(pieces=self._typed(pieces))

    def from_wordings(self) -> list[Example]:
        """Short requests that together use each wording of the bank's needs once."""
        waiting, made = self._chance.sample(self._untaught, len(self._untaught)), []
        while len(waiting) > 2:
            first, *between = self._chance.choice(_LISTS).split("{}")
            pieces = [Piece(first)]
            for text in between:
                pieces += [*self._worded(*waiting.pop()), Piece(text)]
            made.append(Example(self._typed([piece for piece in pieces if piece.text])))
        return made

    def _worded(self, wording: str, name: str, asks: bool) -> list[Piece]:
        is_negated = self._chance.random() < (0.1 if asks else 0.6)
        part: Part = default_part(name) if asks != is_negated else "avoid"
        if part == "avoid" and (other := bank()[name].instead):
            part, name = "want", other
        negator = self._chance.choice(["no ", "not ", "without ", "nothing "]) * is_negated
        return [Piece(negator), Piece(wording, part, name)]

    def _swapped(self, piece: Piece, is_follow_up: bool) -> Piece:
        slot = _slot(piece, is_follow_up)
        if not (slot and self._chance.random() < _SWAPPED):
            return piece
        other = self._chance.choice(self._fillers[slot])
        return piece._replace(text=other.text, meaning=other.meaning)

    def _typed(self, pieces: list[Piece]) -> tuple[Piece, ...]:
        chance, texts = self._chance, [piece.text for piece in pieces]
        if chance.random() < 0.3:
            texts = [text.lower() for text in texts]
        elif chance.random() < 0.25 and "~" not in texts[0]:
            texts[0] = texts[0][0].upper() + texts[0][1:]
        if chance.random() < 0.3 and not pieces[-1].part:
            texts[-1] = texts[-1].rstrip(".?!")
        if chance.random() < 0.07:
            texts = [
                t if p.part else t.replace(",", "") for t, p in zip(texts, pieces, strict=True)
            ]
        if chance.random() < _MISTYPED and pieces[0].part != "foreign":
            texts = [re.sub(r"(?<![\w~'’])[A-Za-z]{4,}(?![\w~'’])", self._slip, t) for t in texts]
        return tuple(piece._replace(text=text) for piece, text in zip(pieces, texts, strict=True))

    def _slip(self, match: re.Match[str]) -> str:
        word, chance = match[0], self._chance
        if chance.random() > 0.3:
            return word
        at = chance.randrange(1, len(word))
        before, letter, after = word[:at], word[at], word[at + 1 :]
        near = [row[max(0, (n := row.find(letter)) - 1) : n + 2] for row in _KEYS if letter in row]
        alike = "".join(pair for pair in _SOUNDS if letter in pair) or "".join(near) or letter
        slips = [
            *[before + after] * 2,
            before + letter * 2 + after,
            before + after[:1] + letter + after[1:],
            *[before + chance.choice(alike.replace(letter, "") or letter) + after] * 2,
            before + chance.choice("".join(near) or letter) + after,
        ]
        typed = chance.choice(slips)
        return word if word in (typed, f"{typed}s") else f"{typed}~{word}"


def _is_joinable(example: Example) -> bool:
    return not example.is_follow_up and _STANDS_ALONE.isdisjoint(p.part for p in example.pieces)


def _slot(piece: Piece, is_follow_up: bool) -> str:
    """Pieces of one slot can stand in for each other. Empty where only its own words fit."""
    first = "".join(words(piece.text)[:1])
    if piece.part in NEED_PARTS or piece.part == "drop":
        entry = bank().get(piece.meaning)
        is_named = meaning_of(piece.text) == piece.meaning and len(piece.text.split()) < 4
        if not is_named or (entry and entry.instead):
            return ""
        is_kind = piece.part == "kind" or default_part(piece.meaning) == "kind"
        return f"{'kind' if is_kind else 'need'} {first in ('a', 'an')}"
    if piece.part in ("like", "about", "versus", "skip"):
        return "name" * (not is_follow_up and len(piece.text) > 4)
    if piece.part == "party":
        return f"party {first if first in ('with', 'for') else ''}"
    if piece.part == "money":
        return f"money {piece.meaning in ('ceiling', 'floor')}"
    return piece.part if piece.part in ("near", "away", "when", "stay", "allergy") else ""
