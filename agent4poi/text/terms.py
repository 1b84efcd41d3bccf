"""Text as the word index holds it: folded words, with those that are denied marked."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from agent4poi.text.sentences import is_keyword_list, split_sentences
from agent4poi.text.words import NEGATORS, words

DENIED = "not0"  # before a word. Both databases read the result as one word
_REACH = 4  # words after a negator that it denies, unless the clause ends sooner
_LONGEST = 40  # letters
_CLAUSE_END = re.compile(r"[,;:()!?]|\.\.|\s[-–—]+\s|\b(?:but|and|so|because|if|which)\b", re.I)


def terms(sentence: str) -> list[str]:
    """`no patio, sadly` gives `no not0patio sadly`, so that a search for `patio` passes it by."""
    found = _folded(sentence)
    if NEGATORS.isdisjoint(found):
        return found
    ends = [0, *(end.start() for end in _CLAUSE_END.finditer(sentence)), len(sentence)]
    clauses = (sentence[start:end] for start, end in pairwise(ends))
    return [term for clause in clauses for term in _marked(_folded(clause))]


def affirmed(phrase: str) -> str:
    """What finds the texts that use the phrase."""
    return " ".join(terms(phrase))


def denied(phrase: str) -> list[str]:
    """What finds those that deny it. A negator's reach may end within the phrase."""
    found = _folded(phrase)
    if not NEGATORS.isdisjoint(found):
        return []
    marked = [DENIED + word for word in found]
    return [" ".join(marked[:count] + found[count:]) for count in range(1, len(found) + 1)]


def said_once(texts: Iterable[str]) -> Iterator[list[str]]:
    """Each text's terms, without keyword lists and what an earlier text has said word for word."""
    said: set[tuple[str, ...]] = set()
    for text in texts:
        kept: list[str] = []
        for sentence in split_sentences(text):
            if (wording := tuple(terms(sentence))) not in said and not is_keyword_list(sentence):
                said.add(wording)
                kept += wording
        yield kept


def unnamed(found: list[str], name: str) -> list[str]:
    """Without a venue's name of several words: to name Noodle Garden is to tell of no garden."""
    if " " not in (whole := affirmed(name)):
        return found
    return f" {' '.join(found)} ".replace(f" {whole} ", " ").split()


def _folded(text: str) -> list[str]:
    return [word[:_LONGEST] for word in words(text)]


def _marked(clause: list[str]) -> Iterator[str]:
    reach = 0
    for word in clause:
        yield DENIED + word if reach > 0 and word not in NEGATORS else word
        reach = _REACH if word in NEGATORS else reach - 1
