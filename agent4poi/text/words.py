"""Words folded for matching: case, accents and plurals. Stemming would equate park and parking."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
# These mean something else than their singulars.
_PLURALS_APART = frozenset(
    WORD.findall(
        "afters crowds littles locals presents shorts shots spirits steps sweats sweets treats"
    )
)


@lru_cache(maxsize=100_000)
def fold(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().replace("’", "'"))
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    plain = plain.removesuffix("'s").replace("'", "")
    if plain in _PLURALS_APART:
        return plain
    if len(plain) > 4 and plain.endswith("ies"):
        return plain[:-3] + "y"
    if len(plain) > 4 and plain.endswith("ie"):  # so that smoothie meets smoothies
        return plain[:-2] + "y"
    if plain.endswith(("ches", "shes", "sses", "xes", "toes")):
        return plain[:-2]
    if len(plain) > 2 and plain.endswith("s") and not plain.endswith(("ss", "us", "is", "as")):
        return plain[:-1]
    if len(plain) > 4 and plain.endswith("as"):
        return plain[:-1]
    return plain


@lru_cache(maxsize=50_000)
def lowered(text: str) -> tuple[str, ...]:
    """Its words as they are written, but for their case."""
    return tuple(WORD.findall(text.casefold()))


@lru_cache(maxsize=50_000)
def words(text: str) -> tuple[str, ...]:
    return tuple(map(fold, lowered(text.replace("&", " and "))))


def word_set(text: str) -> frozenset[str]:
    """The folded words of a list that is written as one string."""
    return frozenset(words(text))


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """`Wi-Fi`, `wifi` and `wi_fi` name one thing."""
    return fold("".join(WORD.findall(name.replace("&", "and")))) or name.strip()


def spans(text: Sequence[str], phrase: Sequence[str]) -> Iterator[range]:
    """Where the phrase's words stand, in order, among the text's."""
    if phrase and phrase[0] in text:
        size = len(phrase)
        for start in range(len(text) - size + 1):
            if tuple(text[start : start + size]) == tuple(phrase):
                yield range(start, start + size)


def mentions(text: str, phrases: Iterable[str], unless: Iterable[str] = ()) -> list[range]:
    """Where the text uses a phrase, other than inside one of the `unless` idioms."""
    folded = words(text)
    phrases = tuple(phrases)
    if _first_words(phrases).isdisjoint(folded):  # true of nearly every text
        return []
    found = [span for phrase in phrases for span in spans(folded, words(phrase))]
    if not found:
        return []
    idioms = {place for idiom in unless for span in spans(folded, words(idiom)) for place in span}
    return [span for span in found if not idioms.issuperset(span)]


@lru_cache(maxsize=5_000)
def _first_words(phrases: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word for phrase in phrases for word in words(phrase)[:1])


def join(items: Sequence[str], conjunction: str = "and") -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


NEGATORS = word_set(
    """no not never without none nothing nowhere neither nor non cannot cant dont doesnt didnt
    isnt arent wasnt werent wont wouldnt couldnt shouldnt hasnt havent aint lacks lacking zero"""
)
