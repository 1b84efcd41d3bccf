"""Phase 1. The model names a topic of the bank where it can, so that paraphrases share verdicts."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from agent4poi.bank import Bank
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.context import ContextType
from agent4poi.domain.question import Claim, Needs, Question, Role, affordances_of
from agent4poi.models.chat.client import Client
from agent4poi.models.chat.layout import quoted
from agent4poi.models.chat.schema import Bounds
from agent4poi.prompts.replies import (
    Line,
    Lower,
    Phrase,
    Topic,
    up_to,
)
from agent4poi.text.language import is_english
from agent4poi.text.words import WORD, join, words


class Subject(BaseModel):
    topic: Topic
    thing: Phrase
    question: Line
    keywords: Annotated[list[Phrase], up_to(4)] = []


class ClaimReply(BaseModel):
    topic: Topic
    thing: Phrase
    question: Line
    negated: bool
    keywords: Annotated[list[Phrase], up_to(4)] = []


class NeedReply(BaseModel):
    priority: Annotated[Literal["must", "wish"], Lower]
    options: Annotated[list[Annotated[list[ClaimReply], up_to(5)]], up_to(5)]
    wording: Line = ""


class NeedsReply(BaseModel):
    language: Phrase = "English"
    situation: Line = ""
    needs: Annotated[list[NeedReply], up_to(20)]


class SuggestReply(BaseModel):
    questions: Annotated[list[Subject], Field(json_schema_extra={"counted": True})]


def read_needs(client: Client, bank: Bank, request: str) -> Needs:
    """With a prompt that asks for needs alone."""
    values = {"topics": ", ".join(bank), "request": quoted(request)}
    reply = client.ask("needs", values, NeedsReply, Bounds(topics=["other", *bank]))
    return needs_in(reply, bank)


def needs_in(reply: NeedsReply, bank: Bank) -> Needs:
    language = reply.language.strip().capitalize()
    language = "English" if language[:2] in ("", "En") else language
    questions: dict[str, Question] = {}
    for need in reply.needs:
        options = [
            usable
            for option in need.options
            if (usable := [c for c in option if _is_usable(c, bank)])
        ]
        if options:
            claims = [
                [Claim(affordance=_affordance(c, bank, language), negated=c.negated) for c in o]
                for o in options
            ]
            label = join(
                [" + ".join("✗ " * c.negated + c.thing for c in option) for option in options], "/"
            )
            question = _question(claims, need.priority, language, need.wording, label)
            questions.setdefault(question.text, question)
    return Needs(
        questions=tuple(sorted(questions.values(), key=lambda q: (q.role != "must", q.label))),
        language=language,
        situation="" if language == "English" else reply.situation,
    )


def suggest(
    client: Client, bank: Bank, situation: ContextType, needs: Needs, count: int
) -> list[Question]:
    values = {
        "topics": ", ".join(bank),
        "situation": situation.describe() or "not given",
        "asked": ", ".join(quoted(question.text) for question in needs.questions) or "nothing",
        "language": quoted(needs.language),
        "count": count,
    }
    reply = client.ask(
        "suggest", values, SuggestReply, Bounds(count=count, topics=["other", *bank])
    )
    taken = {words(item.question) for item in affordances_of(needs.questions)}
    added = []
    for subject in reply.questions:
        if _is_usable(subject, bank):
            affordance = _affordance(subject, bank, needs.language)
            if words(affordance.question) not in taken:
                taken.add(words(affordance.question))
                claims = [[Claim(affordance=affordance)]]
                added.append(
                    _question(claims, "context", needs.language, subject.question, subject.thing)
                )
    return added[:count]


def interpret(bank: Bank, text: str) -> Question:
    """A chat model reads the question as it was put, so this costs no call."""
    same = (
        entry.affordance
        for entry in bank.values()
        if words(entry.affordance.question) == words(text)
    )
    language = "English" if is_english(text) else "that of the question"
    affordance = next(
        same,
        Affordance(question=text, statement=text, label=text, language=language, as_typed=True),
    )
    return Question.about(affordance, "must").model_copy(update={"text": text})


def _is_usable(subject: Subject | ClaimReply, bank: Bank) -> bool:
    return subject.topic in bank or bool(WORD.search(subject.question))


def _affordance(subject: Subject | ClaimReply, bank: Bank, language: str) -> Affordance:
    if subject.topic in bank:
        return Affordance(**bank[subject.topic].affordance.model_dump() | {"language": language})
    question = " ".join(subject.question.split())
    thing = subject.thing.strip() if WORD.search(subject.thing) else question
    return Affordance(
        question=question,
        statement=question,
        label=thing,
        examples=(thing,),
        words=(thing,),
        signs=tuple(sorted({word.lower() for word in subject.keywords if WORD.search(word)})),
        language=language,
    )


def _question(
    options: list[list[Claim]], role: Role, language: str, wording: str, label: str
) -> Question:
    question = Question.of(options, role)
    if language == "English" or not wording.strip():
        return question
    return question.model_copy(update={"text": wording.strip(), "label": label.strip() or wording})
