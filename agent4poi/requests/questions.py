"""Turns a user's own yes/no question into something that the judge can weigh."""

import re

import numpy as np

from agent4poi.bank import Entry
from agent4poi.domain.affordance import Affordance, offering
from agent4poi.domain.question import Claim, Question
from agent4poi.errors import InputError
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.models.vectors import cosines
from agent4poi.requests.rules import assembly, clauses
from agent4poi.requests.rules import vocabulary as words
from agent4poi.requests.rules.lexicon import Lexicon, Mention
from agent4poi.text.language import is_english
from agent4poi.text.words import words as folded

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
_SUITS = re.compile(r"\b(?:good|great|nice) (?:(?:place|spot) )?for\b", re.IGNORECASE)
_HAS = re.compile(r"(?:(?:is|are) there|is (?:it|this) an?|do|does|can)\b", re.IGNORECASE)
_CLOSE = 0.7  # the cosine from which a question of the bank may be the same one
_SAME = 0.7  # how sure the judge must be that it is
_OPEN_QUESTION = re.compile(r"(?:what|which|who|when|where|why|how)\b", re.IGNORECASE)


def interpret(text: str, lexicon: Lexicon) -> Question:
    """A need of the bank, with its attributes, only where that is all that the question asks."""
    if not is_english(text):
        raise InputError(f"{text!r}: {assembly.NOT_ENGLISH}")
    if _OPEN_QUESTION.match(text):
        raise InputError(f"{text!r} cannot be answered with yes or no.")
    # Praise and blame of one thing are one question, so that they cannot disagree.
    if (grading := _GRADING.fullmatch(text)) and words.NEGATORS.isdisjoint(folded(text)):
        plain = f"{grading['verb'].title()} the {grading['thing']} good?"
        if plain != text and len(praise := interpret(plain, lexicon).claims) == 1:
            negated = praise[0].negated != bool(grading["blame"])
            same = Question.about(praise[0].affordance, "must", negated=negated)
            return same.model_copy(update={"text": text})
    needs = assembly.gather(text.rstrip("?. ") + "?", lexicon)
    mentions = [m for need in needs for option in need.options for m in option if not m.implied]
    typed = _as_typed(text, mentions)
    is_joined = len(mentions) > 1 and all(m.entry for m in mentions) and _JOINED.search(text)
    if claim := _same_question(text, lexicon):
        options = [[claim]]
    elif grading:  # how good a thing is, which is not how friendly or how quick
        options = [[Claim(affordance=typed)]]
    elif is_joined and len(needs) == 1:
        options = [[mention.claim for mention in option] for option in needs[0].options]
    elif is_joined and all(len(need.options) == 1 for need in needs):
        options = [[mention.claim for mention in mentions]]
    else:
        equals = (
            _equal_to(typed, item, lexicon.judge) for item in _candidates(text, mentions, lexicon)
        )
        claim = next(filter(None, equals), None)
        if not claim and len(mentions) == 1 and _asks_only_for(mentions[0], typed, lexicon):
            claim = _worded(mentions[0], text, lexicon)
        options = [[claim or Claim(affordance=_with_hints(typed, lexicon))]]
    return Question.of(options, "must").model_copy(update={"text": text})


def _same_question(text: str, lexicon: Lexicon) -> Claim | None:
    claims = (
        Claim(affordance=entry.affordance, negated=negated)
        for entry in lexicon.bank.values()
        for negated in (False, True)
    )
    return next((claim for claim in claims if folded(claim.text) == folded(text)), None)


def _asks_only_for(mention: Mention, typed: Affordance, lexicon: Lexicon) -> bool:
    """Whether it asks if the place is or has that thing, and not how good or how dear it is."""
    text, item = typed.question, mention.claim.affordance
    tokens = clauses.tokenize(_SUITS.sub("for", text))
    lexicon.phrases.mark(tokens, exactly=True)
    named = set(folded(item.label))
    rest = {t.word for t in tokens if t.phrase is None} - named - words.FUNCTION_WORDS - {","}
    is_plain = rest <= words.GENERIC - words.GRADES and not item.graded
    # An unknown word may be a quality, as in "Is it hard?". A thing is one that a place has.
    if not (is_plain and (mention.entry or _HAS.match(text))):
        return False
    [(yes, no)] = lexicon.judge.weigh([(typed, _sentence(item.statement))])
    return (yes if mention.claim.negated else no) < 0.5  # or it was read the wrong way round


def _sentence(statement: str) -> str:
    return f"{statement[0].upper()}{statement[1:]}."


def _worded(mention: Mention, text: str, lexicon: Lexicon) -> Claim:
    compound = _compound(text, lexicon)
    is_narrower = set(folded(mention.claim.affordance.label)) < set(folded(compound))
    if mention.claim.negated or (mention.entry and not is_narrower):
        return mention.claim
    item = offering(compound) if mention.entry else mention.claim.affordance
    return Claim(affordance=Affordance(**item.model_dump() | {"question": text}))


def _compound(text: str, lexicon: Lexicon) -> str:
    """Two names of one need, side by side, may ask for one kind of it: garage parking."""
    tokens = clauses.tokenize(text)
    lexicon.phrases.mark(tokens, exactly=True)
    named = [at for at, token in enumerate(tokens) if token.phrase is not None]
    is_one = len({tokens[at].phrase for at in named}) > 1 and named[-1] - named[0] < len(named)
    return " ".join(tokens[at].text for at in named) if is_one else ""


def _candidates(text: str, mentions: list[Mention], lexicon: Lexicon) -> list[Affordance]:
    """What might be the whole question: a need that accounts for all that it mentions."""
    if len(entries := [m.entry for m in mentions if m.entry]) < len(mentions):
        return []
    bank = list(lexicon.bank.values())
    questions = lexicon.index.encoder.embed_fixed([entry.affordance.question for entry in bank])
    closeness = cosines(questions, lexicon.index.texts([text])[0])
    nearest = [bank[row] for row in np.argsort(-closeness)[:2] if closeness[row] >= _CLOSE]
    return [
        entry.affordance
        for entry in {entry.id: entry for entry in (*nearest, *entries)}.values()
        if all(_accounts_for(entry, other) for other in entries)
    ]


def _accounts_for(entry: Entry, other: Entry) -> bool:
    """ "Quiet enough to talk" is about noise alone, and any question may speak of "the food"."""
    is_alike = entry.topic is not None and entry.topic == other.topic
    return is_alike or other.id in (entry.id, "restaurant", *entry.covers)


def _equal_to(typed: Affordance, item: Affordance, judge: PassageJudge) -> Claim | None:
    """If it is so, and if it is not, must each answer the question, and in opposite ways."""
    denial = item.opposite or f"it is not true that {item.statement}"
    so, not_so = judge.weigh([(typed, _sentence(s)) for s in (item.statement, denial)])
    if min(so[0], not_so[1]) >= _SAME:
        return Claim(affordance=item)
    is_opposite = min(so[1], not_so[0]) >= _SAME
    return Claim(affordance=item, negated=True) if is_opposite else None


def _as_typed(text: str, mentions: list[Mention]) -> Affordance:
    """No attribute of a part settles it: "outdoor seating" does not say that it is heated."""
    # Any question may speak of eating, which says nothing of where to look.
    related = [m.claim.affordance for m in mentions if m.entry and m.entry.id != "restaurant"]
    said = [t.text for t in clauses.tokenize(text) if t.word not in words.FUNCTION_WORDS | {","}]
    things = [m.claim.affordance.label for m in mentions if m.entry is None]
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


def _with_hints(typed: Affordance, lexicon: Lexicon) -> Affordance:
    """It leans as the listing does on a related need, if to have that is to answer it with yes."""

    def answers_it(item: Affordance) -> bool:
        said = (_sentence(item.statement), *item.examples)
        return any(yes >= _SAME for yes, _ in lexicon.judge.weigh([(typed, text) for text in said]))

    related = (lexicon.bank[name].affordance for name in typed.related)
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
