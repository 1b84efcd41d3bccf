"""Which of one venue's sentences use a phrase."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from agent4poi.text.terms import affirmed, denied
from agent4poi.text.words import NEGATORS, mentions, words


class PhraseFinder:
    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences = sentences

    def using(self, phrases: Sequence[str], unless: Sequence[str] = ()) -> set[int]:
        """The places of those that use any, other than inside one of the `unless` idioms."""
        found: set[int] = set()
        for phrase in phrases:
            holding = self._holding(phrase)
            if len(words(phrase)) > 1:
                holding = {at for at in holding if mentions(self._sentences[at], [phrase])}
            found |= holding
        doubtful = {at for idiom in unless for at in self._holding(idiom) & found}
        return found - {at for at in doubtful if not mentions(self._sentences[at], phrases, unless)}

    def denying(self, phrases: Sequence[str]) -> set[int]:
        """Those in which a negator reaches one of them."""
        denials = [f" {denial} " for phrase in phrases for denial in denied(phrase)]
        likely = self.using(phrases) & self.using(sorted(NEGATORS))
        marked = {at: f" {affirmed(self._sentences[at])} " for at in likely}
        return {at for at, text in marked.items() if any(denial in text for denial in denials)}

    def _holding(self, phrase: str) -> set[int]:
        """All of its words, in any order."""
        places = [self._places.get(word, ()) for word in words(phrase)]
        return set(min(places, key=len)).intersection(*places) if places else set()

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for at, sentence in enumerate(self._sentences):
            for word in words(sentence):
                found[word].append(at)
        return found
