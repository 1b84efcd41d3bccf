"""Turns a user's own yes/no question into something that the judge can weigh."""

import re
from collections import Counter

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.question import Claim, Question
from agent4poi.errors import InputError
from agent4poi.requests.rules import assembly, clauses
from agent4poi.requests.rules import vocabulary as words
from agent4poi.requests.rules.lexicon import Lexicon, Mention
from agent4poi.text.language import is_english

_AUXILIARY = r"is|are|was|were|do|does|did|can|could|will|would|should|has|have|may"
_VENUE = r"it|(?:this|the) (?:place|venue|spot|restaurant|cafe|café|bar)|this"
_INVERTED = re.compile(
    rf"({_AUXILIARY}) (?:({_VENUE})|((?:the|their|its|my|our|a|an) \S+|\S+)) (.+)", re.IGNORECASE
)
_OPEN_QUESTION = re.compile(r"(?:what|which|who|when|where|why|how)\b", re.IGNORECASE)


def interpret(text: str, lexicon: Lexicon) -> Question:
    if not is_english(text):
        raise InputError(f"{text!r}: {assembly.NOT_ENGLISH}")
    if _OPEN_QUESTION.match(text):
        raise InputError(f"{text!r} cannot be answered with yes or no.")
    needs = assembly.gather(text.rstrip("?. ") + "?", lexicon)
    mentions = [m for need in needs for option in need.options for m in option if not m.implied]
    if not mentions or any(mention.entry is None for mention in mentions):
        options = [[Claim(affordance=_own_affordance(text, mentions))]]
    elif len(needs) == 1:
        options = [[mention.claim for mention in option] for option in needs[0].options]
    elif all(len(need.options) == 1 for need in needs):
        options = [[mention.claim for mention in _one_for_each_topic(text, mentions, lexicon)]]
    else:
        options = [[Claim(affordance=_own_affordance(text, mentions))]]
    return Question.of(options, "must").model_copy(update={"text": text})


def _one_for_each_topic(text: str, mentions: list[Mention], lexicon: Lexicon) -> list[Mention]:
    """ "Quiet enough to talk" is one question, about the entry that it names most or first."""
    tokens = clauses.tokenize(text)
    meanings = lexicon.phrases.mark(tokens)
    numbers = dict.fromkeys(token.phrase for token in tokens if token.phrase is not None)
    order = [name for name, _ in Counter(meanings[n][0][0].id for n in numbers).most_common()]
    by_topic: dict[str, Mention] = {}
    known = [(mention, mention.entry) for mention in mentions if mention.entry]
    for mention, entry in sorted(known, key=lambda m: [*order, m[1].id].index(m[1].id)):
        by_topic.setdefault(entry.topic or entry.id, mention)
    return list(by_topic.values())


def _own_affordance(text: str, mentions: list[Mention]) -> Affordance:
    """No attribute settles it: a listing's "outdoor seating" does not say that it is heated."""
    related = [m.claim.affordance for m in mentions if m.entry and not m.claim.negated]
    things = [m.claim.affordance.label for m in mentions if m.entry is None]
    if not things:
        tokens = clauses.tokenize(text)
        things = [t.text for t in tokens if t.word not in words.FUNCTION_WORDS and t.word != ","]
    statement, opposite = _statements(text.rstrip("?. "))
    return Affordance(
        question=text,
        statement=statement,
        opposite=opposite,
        label=" ".join(things) or statement,
        words=tuple(things),
        signs=tuple(word for item in related for word in item.words),
        against=tuple(word for item in related for word in item.against),
        unless=tuple(word for item in related for word in item.unless),
        related=tuple(item.id for item in related if item.id),
    )


def _statements(question: str) -> tuple[str, str | None]:
    match = _INVERTED.fullmatch(question)
    if not match:
        return question, None
    auxiliary, subject, rest = match[1].lower(), "the place" if match[2] else match[3], match[4]
    if auxiliary == "does" and rest.startswith("have "):
        return f"{subject} has {rest[5:]}", f"{subject} does not {rest}"
    affirmed = rest if auxiliary == "do" else f"{auxiliary} {rest}"
    return f"{subject} {affirmed}", f"{subject} {auxiliary} not {rest}"
