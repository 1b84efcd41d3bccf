"""Binds the embedded models to each step's `embedded.py`."""

from collections.abc import Sequence
from datetime import date

from agent4poi.bank import Bank
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import digest
from agent4poi.domain.context import ContextType
from agent4poi.domain.draft import Draft
from agent4poi.domain.findings import Assessment, Case, Reading, Synthesis
from agent4poi.domain.question import Needs, Question
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.venue import Facts
from agent4poi.models.encoder import CORES
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.nodes.steps.evidence import embedded as evidence
from agent4poi.nodes.steps.metadata import embedded as metadata
from agent4poi.nodes.steps.synthesize import embedded as synthesize
from agent4poi.nodes.steps.verdict import embedded as verdict
from agent4poi.progress import Progress
from agent4poi.requests import suggestions
from agent4poi.requests.marking import Marker
from agent4poi.requests.trained import TrainedReader
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.search.passages import VenuePassages
from agent4poi.settings import Settings
from agent4poi.versions import code_version, part_version

_CODE = {
    "questions": suggestions,
    "visual": evidence,
    "reviews": evidence,
    "metadata": metadata,
    "synthesize": synthesize,
    "verdict": verdict,
}


class EmbeddedReasoner:
    pays_by_question = True
    reads_context = False

    def __init__(
        self, judge: PassageJudge, index: EmbeddingIndex, bank: Bank, marker: Marker | None = None
    ) -> None:
        self.identity = f"embedded:{judge.identity}"
        self.concurrency = max(8, 2 * CORES)  # venues whose prompts can share a batch
        self.calibration = verdict.CALIBRATION
        self.judge, self._index, self._bank = judge, index, bank
        self.reader = TrainedReader(
            marker or Marker.of(Settings.load(), bank, index, Progress()), judge
        )
        models = index.encoder.identity, part_version(judge)
        given = {
            "questions": (models, part_version(self.reader)),
            "synthesize": (models, bank.version, bank.conclusions_version),
            "verdict": None,
        }
        self._versions = {
            step: digest(code_version(code.__name__), given.get(step, models))
            for step, code in _CODE.items()
        }

    def version(self, step: str) -> str:
        return self._versions[step]

    def draft(self, request: str, today: date, last: RequestReading | None) -> Draft:
        return self.reader.draft(request, today, last)

    def needs(self, request: str) -> Needs:
        return self.reader.needs(request)

    def suggest(self, situation: ContextType, needs: Needs, count: int) -> list[Question]:
        return suggestions.suggest(self._bank, situation, needs, count)

    def interpret(self, question: str) -> Question:
        return self.reader.interpret(question)

    def visual(self, photos: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]:
        return evidence.read(self.judge, photos, affordances)

    def reviews(self, texts: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]:
        return evidence.read(self.judge, texts, affordances)

    def metadata(self, facts: Facts, affordances: Sequence[Affordance]) -> list[Reading]:
        return metadata.read(self.judge, self._index, facts, affordances)

    def synthesize(self, cases: Sequence[Case]) -> list[Synthesis]:
        return synthesize.synthesize(self.judge, self._index, self._bank, cases)

    def verdict(self, cases: Sequence[Case]) -> list[Assessment]:
        return [verdict.assess(case) for _, case in cases]
