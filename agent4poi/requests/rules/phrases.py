"""Marks the stretches of a sentence that mean an entry of the bank: by wording, then by meaning."""

import re
from collections import defaultdict
from functools import cached_property

import numpy as np

from agent4poi.bank import Bank, Entry
from agent4poi.models.encoder import Vectors
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.models.vectors import cosines
from agent4poi.requests.rules import vocabulary as words
from agent4poi.requests.rules.clauses import FREE_OF, JOINERS, Token, tokenize
from agent4poi.requests.rules.things import ThingProbe
from agent4poi.search.embeddings import EmbeddingIndex

Meaning = tuple[Entry, bool]  # an entry, and whether the phrase asks to avoid it

_LONGEST_PHRASE, _LONGEST_STRETCH = 10, 6  # words
_CLOSE, _CLOSE_WORD, _SAME = 0.72, 0.8, 0.88  # cosines
_A_THING = 0.45  # gelato is close to dessert, but whoever names it wants gelato
_ABSURD = 0.7  # the judge reads reviews, not requests, so it gets no more than a veto


class Phrases:
    def __init__(
        self, bank: Bank, index: EmbeddingIndex, judge: PassageJudge, probe: ThingProbe
    ) -> None:
        self._bank = bank
        self._index = index
        self._judge = judge
        self._probe = probe

    def mark(self, tokens: list[Token], *, exactly: bool = False) -> list[list[Meaning]]:
        """Sets each token's `phrase`, and returns each phrase's meanings by its number."""
        found: list[list[Meaning]] = []

        def take(span: range, meanings: list[Meaning]) -> None:
            is_suffix = tokens[span.start].text == FREE_OF
            if meanings and not is_suffix and all(tokens[place].phrase is None for place in span):
                for place in span:
                    tokens[place].phrase = len(found)
                found.append(meanings)

        folded = tuple(token.word for token in tokens)
        spans = {
            span: folded[span.start : span.stop] for span in _spans(len(tokens), _LONGEST_PHRASE)
        }
        excused: dict[int, set[str]] = defaultdict(set)
        for span, wording in spans.items():
            for place in span if wording in self._idioms else ():
                excused[place] |= self._idioms[wording]
        for span in sorted(spans, key=lambda span: (-len(span), -span.start)):
            meanings = self._wordings.get(spans[span]) or self._loosely(
                tokens[span.start : span.stop]
            )
            take(
                span, [m for m in meanings if not all(m[0].id in excused[place] for place in span)]
            )
        for span, meaning in () if exactly else self._resembling(tokens):
            is_free = all(
                tokens[p].phrase is None and meaning[0].id not in excused[p] for p in span
            )
            if is_free and self._is_conceivable(tokens, meaning):
                take(span, [meaning])
        return found

    def _loosely(self, stretch: list[Token]) -> list[Meaning]:
        """`bringing it to our door` is `bring it to my door`."""
        if not words.LOOSE.isdisjoint((stretch[0].word, stretch[-1].word)):
            return []
        return self._skeletons.get(_skeleton(stretch), [])

    def _resembling(self, tokens: list[Token]) -> list[tuple[range, Meaning]]:
        """Unmarked stretches that are close to a phrasing, closest first."""
        spans = [
            s for s in _spans(len(tokens), _LONGEST_STRETCH) if _is_open(tokens[s.start : s.stop])
        ]
        if not spans or not self._phrasings:
            return []
        texts = [_text(tokens[span.start : span.stop]) for span in spans]
        closeness = cosines(self._index.texts(texts), self._vectors)
        found = []
        for span, row, thingness in zip(spans, closeness, self._probe.scores(texts), strict=True):
            stretch = tokens[span.start : span.stop]
            # Embeddings hardly see a "not", so both must have one or neither.
            row = np.where(self._negated == any(t.word in words.NEGATORS for t in stretch), row, 0)
            phrasing, meaning = self._phrasings[int(row.argmax())]
            ours, theirs = _content(stretch), _content(tokenize(phrasing))
            needed = _SAME if thingness >= _A_THING else _CLOSE if len(ours) > 1 else _CLOSE_WORD
            # A part of a phrasing is close to it, too: "old" to "year old".
            is_part = len(ours) < min(len(theirs), 2) or ours <= theirs
            if row.max() >= needed and not is_part:
                found.append((-float(row.max()), span, meaning))
        return [(span, meaning) for _, span, meaning in sorted(found, key=lambda item: item[0])]

    def _is_conceivable(self, tokens: list[Token], meaning: Meaning) -> bool:
        entry, avoids = meaning
        if avoids or any(token.word in words.NEGATORS for token in tokens):
            return True
        [(_, against)] = self._judge.weigh([(entry.affordance, f"{_text(tokens)}.")])
        return against < _ABSURD

    @cached_property
    def _skeletons(self) -> dict[tuple[str, ...], list[Meaning]]:
        """Single words are left out, since an ending can change them: park, parking."""
        found = {
            _skeleton([Token(word, word) for word in wording]): meanings
            for wording, meanings in self._wordings.items()
            if wording and words.LOOSE.isdisjoint((wording[0], wording[-1]))
        }
        return {skeleton: meanings for skeleton, meanings in found.items() if len(skeleton) > 1}

    @cached_property
    def _wordings(self) -> dict[tuple[str, ...], list[Meaning]]:
        wordings: dict[tuple[str, ...], list[Meaning]] = defaultdict(list)
        for field in ("words", "asks", "avoids"):
            for entry in self._bank.values():
                for phrase in getattr(entry.affordance if field == "words" else entry, field):
                    known = wordings[_folded(phrase)]
                    # One phrase may want two things, but never want one and avoid another.
                    if not known or (field == "asks" and known[0][0].topic != entry.topic):
                        known.append((entry, field == "avoids"))
        return dict(wordings)

    @cached_property
    def _idioms(self) -> dict[tuple[str, ...], set[str]]:
        idioms: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for entry in self._bank.values():
            for idiom in entry.affordance.unless:
                idioms[_folded(idiom)].add(entry.id)
        return dict(idioms)

    @cached_property
    def _phrasings(self) -> list[tuple[str, Meaning]]:
        """Not the names of kinds: udon is near ramen and Peruvian near Mexican, yet they differ."""
        return [
            (phrase, (entry, avoids))
            for entry in self._bank.values()
            for avoids, phrases in ((False, entry.asks), (True, entry.avoids))
            for phrase in phrases
            + (
                ()
                if avoids or entry.affordance.is_kind or not entry.asks
                else entry.affordance.words
            )
        ]

    @cached_property
    def _vectors(self) -> Vectors:
        return self._index.encoder.embed_fixed([phrase for phrase, _ in self._phrasings])

    @cached_property
    def _negated(self) -> Vectors:
        return np.array(
            [not words.NEGATORS.isdisjoint(_folded(phrase)) for phrase, _ in self._phrasings]
        )


def _spans(size: int, longest: int) -> list[range]:
    return [
        range(start, end)
        for start in range(size)
        for end in range(start + 1, min(start + longest, size) + 1)
    ]


def _is_open(stretch: list[Token]) -> bool:
    """It lies within one clause, is unmarked, and says something."""
    if any(token.phrase is not None or token.word in JOINERS for token in stretch):
        return False
    content = [token.word for token in stretch if token.word not in words.FUNCTION_WORDS]
    return len(content) > 1 or not words.GENERIC.issuperset(content)


def _skeleton(stretch: list[Token]) -> tuple[str, ...]:
    return tuple(_stem(token.word) for token in stretch if token.word not in words.LOOSE)


def _content(stretch: list[Token]) -> set[str]:
    return {_stem(token.word) for token in stretch if token.word not in words.FUNCTION_WORDS}


def _stem(word: str) -> str:
    if word in words.NEGATORS:
        return "no"
    return re.sub(r"(\w)\1$", r"\1", re.sub(r"(?<=\w{3})(?:ing|ed|e)$", "", word))


def _text(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


def _folded(phrase: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenize(phrase))
