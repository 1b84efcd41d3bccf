"""Reads marked requests. `python -m training.reader.examples FILE` checks a file of them."""

import re
import sys
from collections import Counter
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, get_args

from agent4poi.bank import Bank
from agent4poi.domain.draft import FORMS, MEANINGS, NEED_PARTS, Link, Part
from agent4poi.errors import InputError
from agent4poi.models.reader.labels import WORD, Stretch
from agent4poi.text.words import words
from training.judge.examples import read_text

DATA = Path(__file__).parents[1] / "data"
_MARK = re.compile(r"\[([^\[\]]+)\](?:\(([^()]*)\))?")
_PART_OF = {meaning: part for part, some in MEANINGS.items() for meaning in some}


class Piece(NamedTuple):
    """A stretch of a request. A misspelt word in it is written `typed~meant`."""

    text: str
    part: Part | None = None
    meaning: str = ""
    link: Link = ""


class Example(NamedTuple):
    pieces: tuple[Piece, ...]
    is_follow_up: bool = False


@cache
def bank() -> Bank:
    return Bank.load()


@cache
def wordings() -> list[tuple[str, str, bool]]:
    """Each wording, the entry that it speaks of, and whether it asks for that entry."""
    found = [(word, e.id, True) for e in bank().values() for word in e.affordance.words]
    for line in read_text(DATA / "reader-wordings.txt").splitlines():
        if not line.startswith("#"):
            name, sign, listed = line.split(" ", 2)
            found += [(wording, name, sign == "+") for wording in listed.split(", ")]
    return found


def read_examples(file: Path) -> list[Example]:
    examples = []
    for number, line in enumerate(read_text(file).splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            try:
                examples.append(parse(line))
            except ValueError as error:
                raise InputError(f"{file}, line {number}: {error}") from None
    return examples


def parse(line: str) -> Example:
    parts = _MARK.split(line.removeprefix(">").strip())
    pieces = [Piece(parts[0])]
    for text, labels, between in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        pieces += [_marked(text, (labels or "").split()), Piece(between)]
    if any(bracket in piece.text for piece in pieces for bracket in "[]"):
        raise ValueError("a bracket is not closed")
    return Example(tuple(piece for piece in pieces if piece.text), line.startswith(">"))


def as_typed(example: Example) -> tuple[list[str], list[Stretch], list[bool]]:
    """Its words, its marked stretches, and which of the words are misspelt."""
    text, slips = "", set()
    owners: list[int] = []
    for number, piece in enumerate(example.pieces):
        for place, some in enumerate(re.split(r"([\w'’]+)~[\w'’]+", piece.text)):
            slips |= {len(text)} if place % 2 else set()
            text += some
        owners += [number] * (len(text) - len(owners))
    found, stretches = list(WORD.finditer(text)), []
    for number, run in groupby(range(len(found)), lambda at: owners[found[at].start()]):
        places, (_, part, meaning, link) = list(run), example.pieces[number]
        if part:
            stretches.append(Stretch(range(places[0], places[-1] + 1), part, meaning, link))
    return [word[0] for word in found], stretches, [word.start() in slips for word in found]


def meaning_of(text: str) -> str:
    """The entry that these words name, or else `thing`."""
    said = words(re.sub(r"\w+~", "", text))
    return _named().get(said) or _named().get(said[said[:1] in [("a",), ("an",)] :], "thing")


def default_part(meaning: str) -> Part:
    is_kind = meaning in bank() and bank()[meaning].affordance.is_kind and meaning != "work"
    return _PART_OF.get(meaning) or ("kind" if is_kind else "want")


def _marked(text: str, labels: list[str]) -> Piece:
    given: dict[str, Any] = {}
    for label in labels:
        field = "part" if label in get_args(Part) else "link" * (label in get_args(Link))
        if (field or "meaning") in given:
            raise ValueError(f"[{text}] has more than one {field or 'meaning'}")
        given[field or "meaning"] = label
    part: Any = given.get("part")
    meaning: Any = given.get("meaning")
    if meaning is None and part in (None, "drop", *NEED_PARTS):
        meaning = meaning_of(text)
    part = part or default_part(meaning or "")
    allowed = MEANINGS.get(part, ()) + (*FORMS, *bank()) * (part in {"drop", *NEED_PARTS})
    if meaning and meaning not in allowed:
        raise ValueError(f"[{text}] cannot mean {meaning!r} as {part!r}")
    if part in ("avoid", "dislike") and meaning in bank() and bank()[meaning].instead:
        part, meaning = "want" if part == "avoid" else "wish", bank()[meaning].instead
    return Piece(text, part, meaning or "".join(allowed[:1]), given.get("link", ""))


@cache
def _named() -> dict[tuple[str, ...], str]:
    return {words(wording): name for wording, name, asks in reversed(wordings()) if asks}


if __name__ == "__main__":
    try:
        read = [example for name in sys.argv[1:] for example in read_examples(Path(name))]
    except InputError as problem:
        sys.exit(str(problem))
    marked = [piece for example in read for piece in example.pieces if piece.part]
    print(f"{len(read)} examples:", dict(Counter(piece.part for piece in marked).most_common()))
    things = sorted({piece.text for piece in marked if piece.meaning == "thing"})
    print("Outside the bank:", "; ".join(things))
