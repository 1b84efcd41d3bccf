"""Puts the embedded steps behind the reasoner contract."""

from collections.abc import Sequence
from types import ModuleType

from agent4poi.bank import Bank
from agent4poi.bank import rules as fact_rules
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import digest
from agent4poi.domain.context import ContextType
from agent4poi.domain.findings import Assessment, Case, Reading, Synthesis
from agent4poi.domain.question import Needs, Question
from agent4poi.domain.venue import Facts
from agent4poi.models.encoder import CORES
from agent4poi.models.judge.flan import Judge
from agent4poi.nodes.steps import weighing
from agent4poi.nodes.steps.evidence import embedded as reading
from agent4poi.nodes.steps.metadata import embedded as metadata
from agent4poi.nodes.steps.synthesize import embedded as synthesis
from agent4poi.nodes.steps.verdict import embedded as pooling
from agent4poi.requests import suggestions
from agent4poi.requests.rules import (
    assembly,
    clauses,
    lexicon,
    phrases,
    questions,
    things,
    vocabulary,
)
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.search.passages import VenuePassages
from agent4poi.text import guards, language, words
from agent4poi.versions import source_version

_CODE: dict[str, tuple[ModuleType, ...]] = {
    "questions": (
        assembly,
        clauses,
        lexicon,
        phrases,
        questions,
        things,
        vocabulary,
        suggestions,
        guards,
        words,
    ),
    "visual": (reading, guards, words, language),
    "reviews": (reading, guards, words, language),
    "metadata": (metadata, fact_rules, words),
    "synthesize": (synthesis, guards, weighing),
    "verdict": (pooling, weighing),
}


class EmbeddedReasoner:
    pays_by_question = True

    def __init__(self, judge: Judge, index: EmbeddingIndex, bank: Bank) -> None:
        self.identity = f"embedded:{judge.identity}"
        self.concurrency = max(8, 2 * CORES)  # venues whose prompts can share a batch
        self.calibration = pooling.CALIBRATION
        self.judge = judge
        self.lexicon = lexicon.Lexicon(bank, index, judge)
        self._index = index
        self._bank = bank
        shared = (index.encoder.identity, judge.prompts.text("entailment"))
        self._versions = {
            step: digest(source_version(*code), shared) for step, code in _CODE.items()
        }

    def version(self, step: str) -> str:
        return self._versions[step]

    def needs(self, request: str) -> Needs:
        return assembly.read_needs(request, self.lexicon)

    def suggest(self, situation: ContextType, needs: Needs, count: int) -> list[Question]:
        return suggestions.suggest(self._bank, situation, needs, count)

    def interpret(self, question: str) -> Question:
        return questions.interpret(question, self.lexicon)

    def visual(self, photos: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]:
        return reading.read(self.judge, photos, affordances)

    def reviews(self, texts: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]:
        return reading.read(self.judge, texts, affordances)

    def metadata(self, facts: Facts, affordances: Sequence[Affordance]) -> list[Reading]:
        return metadata.read(self.judge, self._index, facts, affordances)

    def synthesize(self, cases: Sequence[Case]) -> list[Synthesis]:
        return synthesis.synthesize(self.judge, cases)

    def verdict(self, cases: Sequence[Case]) -> list[Assessment]:
        return [pooling.assess(dossier) for _, dossier in cases]
