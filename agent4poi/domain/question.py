"""A question: a need of the user's, or of the situation, worded so that yes is good."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import Field

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import Value
from agent4poi.text.words import join

Role = Literal["must", "wish", "context"]


class Claim(Value):
    """An affordance that is wanted, or that is to be avoided."""

    affordance: Affordance
    negated: bool = False

    @property
    def text(self) -> str:
        if not self.negated:
            return self.affordance.question
        return self.affordance.without or f"Is it a place without {self.affordance.label}?"

    @property
    def label(self) -> str:
        return f"not {self.affordance.label}" if self.negated else self.affordance.label


class Question(Value):
    """Yes when all the claims of any one option hold. Most have one option of one claim."""

    text: str
    label: str
    role: Role
    options: tuple[tuple[Claim, ...], ...] = Field(min_length=1)

    @classmethod
    def of(cls, options: Iterable[Iterable[Claim]], role: Role) -> "Question":
        """Word the question from its claims, so that their order in the request does not matter."""
        by_label = {}
        for option in options:
            claims = sorted({claim.label: claim for claim in option}.items())
            by_label[" and ".join(label for label, _ in claims)] = tuple(c for _, c in claims)
        labels = sorted(by_label)
        ordered = tuple(by_label[label] for label in labels)
        if len(ordered) > 1:
            text = f"Does at least one of these hold: {'; '.join(labels)}?"
        else:
            text = " ".join(claim.text for claim in ordered[0])
        return cls(text=text, label=join(labels, "or"), role=role, options=ordered)

    @classmethod
    def about(cls, affordance: Affordance, role: Role, *, negated: bool = False) -> "Question":
        return cls.of([[Claim(affordance=affordance, negated=negated)]], role)

    @property
    def claims(self) -> list[Claim]:
        return [claim for option in self.options for claim in option]

    @property
    def stated(self) -> bool:
        return self.role != "context"

    @property
    def asks_for_kind(self) -> bool:
        return all(claim.affordance.is_kind and not claim.negated for claim in self.claims)

    @property
    def guards_an_allergy(self) -> bool:
        is_safety = all(claim.affordance.safety and not claim.negated for claim in self.claims)
        return is_safety and self.role == "must"


class Needs(Value):
    """What a request was understood to ask for."""

    questions: tuple[Question, ...] = ()
    language: str = "English"
    situation: str = ""
    """The time, party and limits in English, where code cannot read the request."""
    warnings: tuple[str, ...] = ()


def affordances_of(questions: Sequence[Question]) -> list[Affordance]:
    """Each affordance that the five steps must judge, once."""
    found = (claim.affordance for question in questions for claim in question.claims)
    return list({item.key: item for item in found if not item.only_hours}.values())
