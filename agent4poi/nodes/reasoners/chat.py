"""Puts the chat steps behind the reasoner contract."""

from collections.abc import Sequence
from types import ModuleType

from agent4poi.bank import Bank
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import digest
from agent4poi.domain.context import ContextType
from agent4poi.domain.findings import Assessment, Case, Fusion, Reading, Synthesis
from agent4poi.domain.question import Needs, Question
from agent4poi.domain.venue import Facts
from agent4poi.models.chat import layout
from agent4poi.models.chat.client import Client
from agent4poi.nodes.steps.evidence import chat as reading
from agent4poi.nodes.steps.fused import chat as fused
from agent4poi.nodes.steps.synthesize import chat as synthesis
from agent4poi.nodes.steps.verdict import chat as verdict
from agent4poi.requests import chat as questions
from agent4poi.search.passages import VenuePassages
from agent4poi.versions import source_version

_STEPS: dict[str, tuple[ModuleType, tuple[str, ...]]] = {
    "questions": (questions, ("needs", "suggest")),
    "visual": (reading, ("visual",)),
    "reviews": (reading, ("reviews",)),
    "metadata": (reading, ("metadata",)),
    "synthesize": (synthesis, ("synthesize",)),
    "verdict": (verdict, ("verdict",)),
    "fused": (fused, ("fused",)),
}


class ChatReasoner:
    def __init__(self, client: Client, bank: Bank, embedder: str) -> None:
        """`embedder` names the model that chooses passages when not all of them fit."""
        self.identity = client.endpoint.identity
        self.concurrency = client.concurrency
        self.calibration = verdict.CALIBRATION
        self.client = client
        self._bank = bank
        self._versions = {
            step: digest(
                source_version(code, layout), [client.version(p) for p in prompts], embedder
            )
            for step, (code, prompts) in _STEPS.items()
        }

    def version(self, step: str) -> str:
        if step == "fused":  # it uses the other steps' code
            return digest(self._versions[step], source_version(reading, synthesis, verdict))
        return self._versions[step]

    def needs(self, request: str) -> Needs:
        return questions.read_needs(self.client, self._bank, request)

    def suggest(self, situation: ContextType, needs: Needs, count: int) -> list[Question]:
        return questions.suggest(self.client, self._bank, situation, needs, count)

    def interpret(self, question: str) -> Question:
        return questions.interpret(self._bank, question)

    def visual(self, photos: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]:
        return reading.read_texts(self.client, "visual", photos, affordances)

    def reviews(self, texts: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]:
        return reading.read_texts(self.client, "reviews", texts, affordances)

    def metadata(self, facts: Facts, affordances: Sequence[Affordance]) -> list[Reading]:
        return reading.read_listing(self.client, facts, affordances)

    def synthesize(self, cases: Sequence[Case]) -> list[Synthesis]:
        return synthesis.synthesize(self.client, cases)

    def verdict(self, cases: Sequence[Case]) -> list[Assessment]:
        return verdict.assess(self.client, cases)

    def fused(
        self, material: VenuePassages, facts: Facts, affordances: Sequence[Affordance]
    ) -> list[Fusion]:
        return fused.judge(self.client, material, facts, affordances)
