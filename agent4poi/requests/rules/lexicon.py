"""Finds what a clause asks for: the bank's entries, and things that it names in its own words."""

from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from agent4poi.bank import Bank, Entry
from agent4poi.domain.affordance import Affordance, offering
from agent4poi.domain.question import Claim
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.requests.rules import vocabulary as words
from agent4poi.requests.rules.clauses import Clause, Token
from agent4poi.requests.rules.phrases import Meaning, Phrases
from agent4poi.requests.rules.things import ThingProbe
from agent4poi.search.embeddings import EmbeddingIndex

_LONGEST_THING = 4  # words; a longer run is a remark, not the name of something
_UNNAMING = words.FUNCTION_WORDS | words.GENERIC | words.BANS
# The probe's score from which a run of words is a need: by whether the request is terse, and
# whether the run stands where a need would.
_NEEDED = {(True, True): -0.7, (True, False): 0.0, (False, True): 0.2, (False, False): 0.6}


@dataclass(frozen=True)
class Mention:
    claim: Claim
    entry: Entry | None = None
    """None for a need that the bank lacks."""
    implied: bool = False
    """A second meaning of its phrase, as dinner is of "date night"."""


class Lexicon:
    def __init__(self, bank: Bank, index: EmbeddingIndex, judge: PassageJudge) -> None:
        self.bank, self.index, self.judge = bank, index, judge
        self._probe = ThingProbe(index)
        self.phrases = Phrases(bank, index, judge, self._probe)

    def mentions(
        self,
        clause: Clause,
        meanings: list[list[Meaning]],
        *,
        asking: bool,
        terse: bool,
        negated: bool = False,
    ) -> list[Mention]:
        """`asking` is false for narrative. In a `terse` request, every word counts."""
        if (
            clause.words & words.INDIFFERENCE
            and clause.words & words.NEGATORS
            and not _tolerates(clause.tokens)
        ):
            return []
        found: list[Mention] = []
        tolerated = _tolerates(clause.tokens)
        for phrase in _phrases_of(clause.tokens[tolerated:]):
            if _is_indispensable(clause.tokens, phrase):
                phrase, negated = [Token("with", "with"), *phrase[1:]], False
            things = [
                run for run in _runs(phrase) if asking and self._is_wanted(phrase, run, terse=terse)
            ]
            own = _read(phrase, meanings, things, negated=negated)
            # A negation lasts until it has found its object.
            negated = not own and not _runs(phrase) and (negated or any(map(_is_negator, phrase)))
            found += own
        return found[1:] if tolerated else found

    def _is_wanted(self, phrase: list[Token], run: range, *, terse: bool) -> bool:
        before = [token.word for token in phrase[: run.start] if token.word not in words.FILLERS]
        after = phrase[run.stop : run.stop + 1]
        describes = any(token.phrase is not None or token.word in words.HEADS for token in after)
        is_introduced = describes or not words.INTRODUCERS.isdisjoint(before[-1:])
        needed = _NEEDED[terse, is_introduced or (terse and not before)]
        return self._probe.scores([_name(phrase, run)])[0] >= needed


def _read(
    phrase: list[Token], meanings: list[list[Meaning]], things: list[range], *, negated: bool
) -> list[Mention]:
    def denied(run: range) -> bool:
        after = phrase[run.stop : run.stop + 3]
        ruled_out = any(map(_is_negator, after)) and not words.RULINGS.isdisjoint(
            t.word for t in after
        )
        ruled_out |= [
            t.word in words.BANS for t in after if t.word in words.NEGATORS | words.BANS
        ] == [True]
        is_free_of = [token.word for token in after[:1] if token.phrase is None] == ["free"]
        # What one "cannot find" is wanted.
        since = max((at for at in range(run.start) if phrase[at].word == "find"), default=0)
        earlier = [at for at in range(since, run.start) if _is_negator(phrase[at])]
        reaching = [at for at in earlier if phrase[at].word != "non" or at == run.start - 1]
        return negated or bool(reaching) or is_free_of or ruled_out

    found = {
        run.stop: (
            run.start,
            Mention(Claim(affordance=offering(_name(phrase, run)), negated=denied(run))),
        )
        for run in things
    }
    known = []
    marked = [place for place, token in enumerate(phrase) if token.phrase is not None]
    for number, places in groupby(marked, key=lambda place: phrase[place].phrase):
        together = list(places)
        run = range(together[0], together[-1] + 1)
        first, *others = (
            Mention(Claim(affordance=entry.affordance, negated=avoids != denied(run)), entry)
            for entry, avoids in meanings[number or 0]
        )
        # "No noisy bars" is about the noise, and "doesn't eat pork" about the pork.
        entry = meanings[number or 0][0][0]
        is_bystander = (
            first.claim.negated and entry.affordance.is_kind and "restaurant" not in entry.covers
        )
        is_part = entry.affordance.is_kind and phrase[0].word == "with" and entry.id != "restaurant"
        if is_part and not first.claim.negated:  # a hotel with a gym is no gym
            start = found[run.start][0] if run.start in found else run.start
            part = offering(_name(phrase, range(start, run.stop)))
            named = {"signs": (_name(phrase, run),)} if start < run.start else {}
            found[run.start] = start, Mention(Claim(affordance=part.model_copy(update=named)))
        elif run.start in found and _can_be_described(entry) and not first.claim.negated:
            start, described = found[run.start]
            whole = _compound(described.claim.affordance.label, _name(phrase, run), entry)
            found[run.start] = start, Mention(Claim(affordance=whole))
        elif not (is_bystander and (things or len({phrase[at].phrase for at in marked}) > 1)):
            known += [(run.start, m) for m in (first, *(replace(m, implied=True) for m in others))]
    return [mention for _, mention in sorted([*found.values(), *known], key=lambda item: item[0])]


def _can_be_described(entry: Entry) -> bool:
    """Something that a place has, such as a patio, and not a kind of place or an occasion."""
    item = entry.affordance
    is_had = entry.topic not in ("meal", "mood", "noise", "price")
    is_listed = bool(item.flags or item.yes_if or item.listed)
    return is_had and is_listed and not (item.is_kind or entry.essential)


def _compound(quality: str, thing: str, entry: Entry) -> Affordance:
    """One claim, since a heater in one review and a patio in another are no heated patio."""
    part = {"signs": (quality, *entry.affordance.words), "related": (entry.id,)}
    return offering(f"{quality} {thing}").model_copy(update=part)


def _tolerates(tokens: list[Token]) -> int:
    """Where "I don't mind" or "we're fine with" ends, or 0. What comes next is not a need."""
    said = [token.word for token in tokens]
    for at in range(1, len(said) - 1):
        minds = said[at] == "mind" and said[at - 1] in words.NEGATORS and said[at - 1] != "wouldnt"
        accepts = (
            said[at] == "with"
            and said[at - 1] in ("ok", "okay", "fine")
            and said[0] in words.SPEAKERS
        )
        if minds or accepts:
            return at + 1
    return 0


def _is_indispensable(clause: list[Token], phrase: list[Token]) -> bool:
    """In "I can't work without coffee" the negations cancel. In "I can't find..." they do not."""
    if not phrase or phrase[0].word != "without" or phrase[0].phrase is not None:
        return False
    before = {token.word for token in takewhile(lambda token: token is not phrase[0], clause)}
    return "find" not in before and not before.isdisjoint(words.INABILITY)


def _is_negator(token: Token) -> bool:
    return token.phrase is None and token.word in words.NEGATORS


def _name(phrase: list[Token], run: range) -> str:
    return " ".join(phrase[place].text for place in run)


def _phrases_of(tokens: list[Token]) -> list[list[Token]]:
    phrases: list[list[Token]] = [[]]
    for token in tokens:
        if token.phrase is None and token.word in words.LINKS and phrases[-1]:
            phrases.append([])
        phrases[-1].append(token)
    return phrases


def _runs(phrase: list[Token]) -> list[range]:
    """Runs of words that may name something, and that no phrase of the bank accounts for."""

    def names(place: int) -> bool:
        token = phrase[place]
        if token.phrase is None and token.word in words.QUALIFIERS:
            return place + 1 < len(phrase) and names(place + 1)
        if token.phrase is not None or token.word in _UNNAMING:
            return False
        before = [earlier.word for earlier in phrase[max(0, place - 2) : place]]
        # A word after a subject or "to" is a verb, which is a need only in "somewhere to surf".
        wanted = before[-1:] == ["to"] and bool(words.WANTING.intersection(before))
        is_verb = bool(before) and before[-1] in words.SUBJECTS | words.MODALS - {"do", "doe"}
        return token.word != "free" and not token.word.isdigit() and (wanted or not is_verb)

    runs = (list(run) for named, run in groupby(range(len(phrase)), key=names) if named)
    return [range(run[0], run[-1] + 1) for run in runs if len(run) <= _LONGEST_THING]
