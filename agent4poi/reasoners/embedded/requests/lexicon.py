"""Finds what a clause asks for: by the bank's phrases, then by meaning, then in its own words."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import numpy as np

from agent4poi.domain.affordance import offering
from agent4poi.domain.bank import Bank, Entry
from agent4poi.domain.question import Claim
from agent4poi.reasoners.embedded.judge import Judge
from agent4poi.reasoners.embedded.requests import vocabulary as words
from agent4poi.reasoners.embedded.requests.clauses import Clause, Token, tokenize
from agent4poi.reasoners.encoder import Vectors
from agent4poi.reasoners.index import Index

_SURE, _PLAUSIBLE = 0.80, 0.60  # cosines; between them the judge decides
_BELIEVED = 0.6
_LONGEST_THING = 4  # words; a longer run is a remark, not the name of something

Meaning = tuple[Entry, bool]  # an entry, and whether the phrase asks to avoid it


@dataclass(frozen=True)
class Mention:
    claim: Claim
    entry: Entry | None = None
    """None for a need that the bank lacks."""
    implied: bool = False
    """A second meaning of its phrase, as dinner is of "date night"."""


class Lexicon:
    def __init__(self, bank: Bank, index: Index, judge: Judge) -> None:
        self.bank = bank
        self._index = index
        self._judge = judge

    def mark(self, tokens: list[Token]) -> list[list[Meaning]]:
        """Mark the bank's phrases, longest first. Returns each one's meanings, by its number."""
        folded = tuple(token.word for token in tokens)
        spans = [
            range(start, end)
            for start in range(len(folded))
            for end in range(start + 1, min(start + 10, len(folded)) + 1)
            if folded[start:end] in self._phrases or folded[start:end] in self._idioms
        ]
        excused: dict[int, set[str]] = defaultdict(set)
        for span in spans:
            for place in span:
                excused[place] |= self._idioms.get(folded[span.start : span.stop], set())
        found: list[list[Meaning]] = []
        for span in sorted(spans, key=lambda span: (-len(span), -span.start)):
            meanings = [
                (entry, avoids)
                for entry, avoids in self._phrases.get(folded[span.start : span.stop], [])
                if not all(entry.id in excused[place] for place in span)
            ]
            if meanings and all(tokens[place].phrase is None for place in span):
                for place in span:
                    tokens[place].phrase = len(found)
                found.append(meanings)
        return found

    def mentions(
        self, clause: Clause, meanings: list[list[Meaning]], *, asking: bool, negated: bool = False
    ) -> list[Mention]:
        """`asking` is false for narrative, in which only what the bank knows is taken up."""
        if clause.words & words.INDIFFERENCE and clause.words & words.NEGATORS:
            return []
        found: list[Mention] = []
        for phrase in _phrases_of(clause.tokens):
            before = len(found)
            negated = self._read(phrase, meanings, found, asking=asking, negated=negated)
            negated &= len(found) == before  # a negation lasts until it has found its object
        return found

    def _read(
        self,
        phrase: list[Token],
        meanings: list[list[Meaning]],
        found: list[Mention],
        *,
        asking: bool,
        negated: bool,
    ) -> bool:
        """Add one phrase's mentions. Returns whether a negation stands at its end."""
        is_negator = [t.phrase is None and t.word in words.NEGATORS for t in phrase]
        things = _things(phrase)
        marked = [place for place, token in enumerate(phrase) if token.phrase is not None]

        def denied(run: range) -> bool:
            after = [token.word for token in phrase[run.stop : run.stop + 3]]
            ruled_out = any(is_negator[run.stop :]) and _RULINGS & set(after)
            return (
                negated or any(is_negator[: run.start]) or after[:1] == ["free"] or bool(ruled_out)
            )

        if things and not marked:
            said = " ".join(t.text for t, no in zip(phrase, is_negator, strict=True) if not no)
            said_briefly = " ".join(phrase[place].text for run in things for place in run)
            if meaning := self._by_meaning(said, said_briefly):
                found.append(_mention(meaning, denied(things[-1])))
                return False
        runs: list[tuple[int, Mention]] = []
        for number, places in groupby(marked, key=lambda place: phrase[place].phrase):
            together = list(places)
            run = range(together[0], together[-1] + 1)
            first, *others = (_mention(meaning, denied(run)) for meaning in meanings[number or 0])
            runs += [(run.start, m) for m in (first, *(replace(m, implied=True) for m in others))]
        for run in things if asking else ():
            name = " ".join(phrase[place].text for place in run)
            meaning = self._by_meaning(name, name) if marked else None
            claim = Claim(affordance=offering(name), negated=denied(run))
            runs.append((run.start, _mention(meaning, denied(run)) if meaning else Mention(claim)))
        found += [mention for _, mention in sorted(runs, key=lambda item: item[0])]
        return negated or any(is_negator)

    def _by_meaning(self, said: str, said_briefly: str) -> Meaning | None:
        """Cosine alone puts "indoor only" on outdoor seating, so the judge checks the doubtful."""
        closeness = (self._vectors @ self._index.texts([said, said_briefly]).T).max(axis=1)
        best = int(np.argmax(closeness))
        phrasing, meaning = self._phrasings[best]
        if closeness[best] >= _SURE:
            return meaning
        if closeness[best] < _PLAUSIBLE:
            return None
        belief = self._judge.entails([(f"What I want: {said}.", f"what I want: {phrasing}")])[0]
        return meaning if belief >= _BELIEVED else None

    @cached_property
    def _phrases(self) -> dict[tuple[str, ...], list[Meaning]]:
        phrases: dict[tuple[str, ...], list[Meaning]] = defaultdict(list)
        for field in ("words", "asks", "avoids"):
            for entry in self.bank.values():
                for phrase in getattr(entry.affordance if field == "words" else entry, field):
                    known = phrases[_folded(phrase)]
                    # One phrase may want two things, but never want one and avoid another.
                    if not known or (field == "asks" and known[0][0].topic != entry.topic):
                        known.append((entry, field == "avoids"))
        return dict(phrases)

    @cached_property
    def _idioms(self) -> dict[tuple[str, ...], set[str]]:
        idioms: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for entry in self.bank.values():
            for idiom in entry.affordance.unless:
                idioms[_folded(idiom)].add(entry.id)
        return dict(idioms)

    @cached_property
    def _phrasings(self) -> list[tuple[str, Meaning]]:
        """Kinds are left out: udon is near ramen, and Peruvian near Mexican, but not the same."""
        return [
            (phrase, (entry, avoids))
            for entry in self.bank.values()
            if not entry.affordance.is_kind and (entry.asks or entry.avoids)
            for avoids, phrases in (
                (False, entry.affordance.words + entry.asks),
                (True, entry.avoids),
            )
            for phrase in phrases
        ]

    @cached_property
    def _vectors(self) -> Vectors:
        return self._index.encoder.embed_fixed([phrase for phrase, _ in self._phrasings] or [""])


_RULINGS = frozenset(["allowed", "welcome", "permitted", "wanted", "needed", "please"])


def _folded(phrase: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenize(phrase))


def _mention(meaning: Meaning, denied: bool) -> Mention:
    entry, avoids = meaning
    return Mention(Claim(affordance=entry.affordance, negated=avoids != denied), entry)


def _phrases_of(tokens: list[Token]) -> list[list[Token]]:
    phrases: list[list[Token]] = [[]]
    for token in tokens:
        if token.phrase is None and token.word in words.LINKS and phrases[-1]:
            phrases.append([])
        phrases[-1].append(token)
    return phrases


def _things(phrase: list[Token]) -> list[range]:
    """Runs of words that name something and that no phrase of the bank accounts for."""

    def names(place: int) -> bool:
        token = phrase[place]
        if token.phrase is not None or token.word in words.FUNCTION_WORDS | words.GENERIC:
            return False
        before = [earlier.word for earlier in phrase[max(0, place - 2) : place]]
        # A word after a subject or "to" is a verb, which is a need only in "somewhere to surf".
        wanted = before[-1:] == ["to"] and bool(words.WANTING.intersection(before))
        is_verb = bool(before) and before[-1] in words.SUBJECTS | words.MODALS - {"do", "doe"}
        return token.word != "free" and (wanted or not is_verb)

    runs = (list(run) for named, run in groupby(range(len(phrase)), key=names) if named)
    return [range(run[0], run[-1] + 1) for run in runs if len(run) <= _LONGEST_THING]
