"""Binds a chat model to each step's `chat.py`."""

from collections.abc import Sequence
from datetime import date

from agent4poi.bank import Bank
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import digest
from agent4poi.domain.context import ContextType
from agent4poi.domain.draft import Draft
from agent4poi.domain.findings import Assessment, Case, Fusion, Reading, Synthesis
from agent4poi.domain.question import Needs, Question
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.venue import Facts
from agent4poi.models.chat.client import Client
from agent4poi.nodes.steps.evidence import chat as evidence
from agent4poi.nodes.steps.fused import chat as fused
from agent4poi.nodes.steps.metadata import chat as metadata
from agent4poi.nodes.steps.synthesize import chat as synthesize
from agent4poi.nodes.steps.verdict import chat as verdict
from agent4poi.requests import chat as questions
from agent4poi.requests import chat_drafts as drafts
from agent4poi.search.passages import VenuePassages
from agent4poi.versions import code_version

_CODE = {
    "questions": drafts,
    "visual": evidence,
    "reviews": evidence,
    "metadata": metadata,
    "synthesize": synthesize,
    "verdict": verdict,
    "fused": fused,
}


class ChatReasoner:
    def __init__(self, client: Client, bank: Bank, embedder: str) -> None:
        """`embedder` names the model that chooses passages when not all of them fit."""
        self.identity = client.endpoint.identity
        self.concurrency = client.concurrency
        self.calibration = verdict.CALIBRATION
        self.client, self._bank = client, bank
        self.drafts = "last" in client.prompts.placeholders("needs")
        """False with an override of the prompt that asks for needs alone."""
        choice = embedder, evidence.cue_statements(entry.affordance for entry in bank.values())
        self._versions = {
            step: digest(
                code_version(code.__name__),
                [*map(client.version, ("needs", "suggest") if code is drafts else [step])],
                choice if code in (evidence, fused) else None,
            )
            for step, code in _CODE.items()
        }

    def version(self, step: str) -> str:
        return self._versions[step]

    def draft(self, request: str, today: date, last: RequestReading | None) -> Draft:
        return drafts.draft(self.client, self._bank, request, today, last)

    def needs(self, request: str) -> Needs:
        if self.drafts:
            return self.draft(request, date.today(), None).needs
        return questions.read_needs(self.client, self._bank, request)

    def suggest(self, situation: ContextType, needs: Needs, count: int) -> list[Question]:
        return questions.suggest(self.client, self._bank, situation, needs, count)

    def interpret(self, question: str) -> Question:
        return questions.interpret(self._bank, question)

    def visual(self, photos: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]:
        return evidence.read_texts(self.client, "visual", photos, affordances)

    def reviews(self, texts: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]:
        return evidence.read_texts(self.client, "reviews", texts, affordances)

    def metadata(self, facts: Facts, affordances: Sequence[Affordance]) -> list[Reading]:
        return metadata.read_listing(self.client, facts, affordances)

    def synthesize(self, cases: Sequence[Case]) -> list[Synthesis]:
        return synthesize.synthesize(self.client, cases)

    def verdict(self, cases: Sequence[Case]) -> list[Assessment]:
        return verdict.assess(self.client, cases)

    def fused(
        self, texts: VenuePassages, facts: Facts, affordances: Sequence[Affordance]
    ) -> list[Fusion]:
        return fused.judge(self.client, texts, facts, affordances)
