"""Turns a user's own yes/no question into something that the judge can weigh."""

import re
from typing import NamedTuple

import numpy as np

from agent4poi.bank import Bank, Entry
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.draft import NEED_PARTS, Mention
from agent4poi.domain.question import Claim, Question
from agent4poi.errors import InputError
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.models.vectors import cosines
from agent4poi.requests.asking import claim_of
from agent4poi.requests.marking import Marker
from agent4poi.requests.needs import entry_named, text_of
from agent4poi.text.function_words import FUNCTION_WORDS
from agent4poi.text.language import NOT_ENGLISH, is_english
from agent4poi.text.words import NEGATORS, WORD, fold, mentions, word_set, words

_AUXILIARY = r"is|are|was|were|do|does|did|can|could|will|would|should|has|have|may"
_VENUE = r"it|(?:this|the) (?:place|venue|spot|restaurant|cafe|café|bar)|this"
_INVERTED = re.compile(
    rf"({_AUXILIARY}) (?:({_VENUE})|((?:the|their|its|my|our|a|an) \S+|\S+)) (.+)", re.IGNORECASE
)
_GRADING = re.compile(
    r"(?P<verb>is|are) (?:the|their|its) (?P<thing>[\w-]+(?: [\w-]+){0,2}?) "
    r"(?:any good|good|great|(?P<blame>bad|awful|terrible|poor|disappointing)) ?\??",
    re.IGNORECASE,
)
_JOINED = re.compile(r"\b(?:and|or|but)\b", re.IGNORECASE)
_HAS = re.compile(r"(?:(?:is|are) there|is (?:it|this) an?|do|does|can)\b", re.IGNORECASE)
_CLOSE = 0.7  # the cosine from which a question of the bank may be the same one
_SAME = 0.7  # how sure the judge must be that it is
_OPEN_QUESTION = re.compile(r"(?:what|which|who|when|where|why|how)\b", re.IGNORECASE)
_HAVING = word_set(
    """serve offer sell allow allowed accept welcome provide available take bring get go order use
    friendly option menu food dish sit seating suitable visit accessible access"""
)
_SUITS = re.compile(r"\b(?:good|great|nice) (?:(?:place|spot) )?(?=for|to)\b", re.IGNORECASE)


class _Named(NamedTuple):
    mention: Mention
    entry: Entry | None
    claim: Claim


def interpret(text: str, marker: Marker, judge: PassageJudge) -> Question:
    """A need of the bank, with its attributes, only where that is all that the question asks."""
    if not is_english(text):
        raise InputError(f"{text!r}: {NOT_ENGLISH}")
    if _OPEN_QUESTION.match(text):
        raise InputError(f"{text!r} cannot be answered with yes or no.")
    # Praise and blame of one thing are one question, so that they cannot disagree.
    if (grading := _GRADING.fullmatch(text)) and NEGATORS.isdisjoint(words(text)):
        plain = f"{grading['verb'].title()} the {grading['thing']} good?"
        if plain != text and len(praise := interpret(plain, marker, judge).claims) == 1:
            negated = praise[0].negated != bool(grading["blame"])
            same = Question.about(praise[0].affordance, "must", negated=negated)
            return same.model_copy(update={"text": text})
    claim = _same_question(text, marker.bank)
    options = [[claim]] if claim else _options(text, marker, judge, is_grading=bool(grading))
    return Question.of(options, "must").model_copy(update={"text": text})


def _options(
    text: str, marker: Marker, judge: PassageJudge, *, is_grading: bool
) -> list[list[Claim]]:
    bank = marker.bank
    named = [_named(m, bank) for m in marker.draft(text).mentions if m.part in NEED_PARTS]
    typed = _as_typed(text, named, bank)
    if is_grading:  # how good a thing is, which is not how friendly or how quick
        return [[Claim(affordance=typed)]]
    if len(named) > 1 and all(item.entry for item in named) and _JOINED.search(text):
        links = {item.mention.link == "or" for item in named[1:]}
        if len(links) == 1:
            claims = [item.claim for item in named]
            return [[claim] for claim in claims] if links.pop() else [claims]
    equals = (_equal_to(typed, item, judge) for item in _candidates(text, named, marker))
    claim = next(filter(None, equals), None)
    if not claim and len(named) == 1 and _asks_only_for(named[0], typed, judge):
        claim = named[0].claim
        if not (claim.negated or named[0].entry):
            claim = Claim(
                affordance=Affordance(**claim.affordance.model_dump() | {"question": text})
            )
    return [[claim or Claim(affordance=_with_hints(typed, bank, judge))]]


def _named(mention: Mention, bank: Bank) -> _Named:
    text, is_wanted = text_of(mention, bank), mention.part not in ("avoid", "dislike")
    names = [word for word in words(mention.text) if bank.names.get((word,)) == mention.meaning]
    if len(names) > 1 and not entry_named(mention.text, bank):
        text = mention.text.lower()  # two names of one need ask for one kind of it: garage parking
    return _Named(mention, entry_named(text, bank), claim_of(text, bank, wanted=is_wanted))


def _same_question(text: str, bank: Bank) -> Claim | None:
    claims = (
        Claim(affordance=e.affordance, negated=no) for e in bank.values() for no in (False, True)
    )
    return next((claim for claim in claims if words(claim.text) == words(text)), None)


def _asks_only_for(named: _Named, typed: Affordance, judge: PassageJudge) -> bool:
    """Whether it asks if the place is or has that thing, and not how good or how dear it is."""
    text, item = typed.question, named.claim.affordance
    names = " ".join((item.label, *item.words) if named.entry else [named.mention.text])
    rest = set(words(_SUITS.sub("", text))) - set(words(names)) - FUNCTION_WORDS - _HAVING
    # An unknown word may be a quality, as in "Is it hard?". A thing is one that a place has.
    if rest or item.graded or not (named.entry or _HAS.match(text)):
        return False
    [(yes, no)] = judge.weigh([(typed, _sentence(item.statement))])
    return (yes if named.claim.negated else no) < 0.5  # or it was read the wrong way round


def _sentence(statement: str) -> str:
    return f"{statement[0].upper()}{statement[1:]}."


def _candidates(text: str, named: list[_Named], marker: Marker) -> list[Affordance]:
    """What might be the whole question: a need that accounts for all that it mentions."""
    if len(entries := [item.entry for item in named if item.entry]) < len(named):
        return []
    bank, index = list(marker.bank.values()), marker.index
    questions = index.encoder.embed_fixed([entry.affordance.question for entry in bank])
    closeness = cosines(questions, index.texts([text])[0])
    nearest = [bank[row] for row in np.argsort(-closeness)[:2] if closeness[row] >= _CLOSE]
    return [
        entry.affordance
        for entry in {entry.id: entry for entry in (*nearest, *entries)}.values()
        if all(_accounts_for(entry, other) for other in entries)
    ]


def _accounts_for(entry: Entry, other: Entry) -> bool:
    """ "Quiet enough to talk" is about noise alone, and any question may speak of "the food"."""
    is_alike = entry.topic not in (None, "dish") and entry.topic == other.topic
    return is_alike or other.id in (entry.id, "restaurant", *entry.covers)


def _equal_to(typed: Affordance, item: Affordance, judge: PassageJudge) -> Claim | None:
    """If it is so, and if it is not, must each answer the question, and in opposite ways."""
    denial = item.opposite or f"it is not true that {item.statement}"
    so, not_so = judge.weigh([(typed, _sentence(s)) for s in (item.statement, denial)])
    if min(so[0], not_so[1]) >= _SAME:
        return Claim(affordance=item)
    is_opposite = min(so[1], not_so[0]) >= _SAME
    return Claim(affordance=item, negated=True) if is_opposite else None


def _as_typed(text: str, named: list[_Named], bank: Bank) -> Affordance:
    """No attribute of a part settles it: "outdoor seating" does not say that it is heated."""
    things = [item.claim.affordance.label for item in named if item.entry is None]
    spoken_of = [
        e for e in bank.values() if mentions(text, e.affordance.words, e.affordance.unless)
    ]
    entries = {e.id: e for e in (*(item.entry for item in named), *spoken_of) if e}
    # Any question may speak of eating, which says nothing of where to look.
    related = [entry.affordance for name, entry in entries.items() if name != "restaurant"]
    said = [word.lower() for word in WORD.findall(text) if fold(word) not in FUNCTION_WORDS]
    subject = things or [word for item in related for word in item.words] or said
    statement, opposite = _statements(text.rstrip("?. "))
    return Affordance(
        question=text,
        statement=statement,
        opposite=opposite,
        label=" ".join(said) or statement,
        examples=tuple(example for item in related for example in item.examples),
        counterexamples=tuple(example for item in related for example in item.counterexamples),
        words=tuple(subject),
        signs=tuple(word for item in related for word in (*item.words, *item.signs)),
        against=tuple(word for item in related for word in item.against),
        unless=tuple(word for item in related for word in item.unless),
        related=tuple(item.id for item in related if item.id),
        as_typed=True,
    )


def _with_hints(typed: Affordance, bank: Bank, judge: PassageJudge) -> Affordance:
    """It leans as the listing does on a related need, if to have that is to answer it with yes."""

    def answers_it(item: Affordance) -> bool:
        said = (_sentence(item.statement), *item.examples)
        return any(yes >= _SAME for yes, _ in judge.weigh([(typed, text) for text in said]))

    related = (bank[name].affordance for name in typed.related)
    alike = [item for item in related if not (item.graded or item.is_kind) and answers_it(item)]
    hints = {
        "likely": tuple(name for item in alike for name in (*item.categories, *item.likely)),
        "unlikely": tuple(name for item in alike for name in item.unlikely),
        "flags": tuple(name for item in alike for name in item.flags),
    }
    return Affordance(**typed.model_dump() | hints)


def _statements(question: str) -> tuple[str, str | None]:
    match = _INVERTED.fullmatch(question)
    if not match:
        return question, None
    auxiliary, subject, rest = match[1].lower(), "the place" if match[2] else match[3], match[4]
    if auxiliary == "does" and rest.startswith("have "):
        return f"{subject} has {rest[5:]}", f"{subject} does not {rest}"
    affirmed = rest if auxiliary == "do" else f"{auxiliary} {rest}"
    return f"{subject} {affirmed}", f"{subject} {auxiliary} not {rest}"
