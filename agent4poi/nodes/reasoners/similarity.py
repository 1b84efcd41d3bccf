"""No language model: a verdict is the cosine between the question and the closest evidence."""

from collections.abc import Sequence

from agent4poi.bank import Bank
from agent4poi.bank.rules import listing_passages
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import digest
from agent4poi.domain.calibration import Calibration
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Assessment, Case, Finding, Reading, Synthesis
from agent4poi.domain.venue import Facts
from agent4poi.models.encoder import Vectors
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.models.vectors import cosines
from agent4poi.nodes.reasoners.embedded import EmbeddedReasoner
from agent4poi.requests.marking import Marker
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.search.passages import VenuePassages
from agent4poi.versions import code_version


class SimilarityReasoner(EmbeddedReasoner):
    """Its questions are the embedded reasoner's, so that only the five steps differ."""

    def __init__(
        self, judge: PassageJudge, index: EmbeddingIndex, bank: Bank, marker: Marker | None = None
    ) -> None:
        super().__init__(judge, index, bank, marker)
        self.identity = f"similarity:{index.encoder.identity}"
        self.calibration = Calibration(bias=-4.0, weights={"cosine": 10.0})  # even odds at 0.4

    def version(self, step: str) -> str:
        return digest(super().version(step), code_version(__name__))

    def visual(self, photos: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]:
        return self._read(photos.passages, photos.vectors, affordances)

    def reviews(self, texts: VenuePassages, affordances: Sequence[Affordance]) -> list[Reading]:
        return self._read(texts.passages, texts.vectors, affordances)

    def metadata(self, facts: Facts, affordances: Sequence[Affordance]) -> list[Reading]:
        passages = listing_passages(facts)
        return self._read(passages, self._index.texts([p.text for p in passages]), affordances)

    def synthesize(self, cases: Sequence[Case]) -> list[Synthesis]:
        return [Synthesis()] * len(cases)

    def verdict(self, cases: Sequence[Case]) -> list[Assessment]:
        closest = (max((f.strength for f in d.findings()), default=0.0) for _, d in cases)
        return [Assessment(signals={"cosine": cosine}) for cosine in closest]

    def _read(
        self, passages: Sequence[Passage], vectors: Vectors, affordances: Sequence[Affordance]
    ) -> list[Reading]:
        asked = self._index.texts([item.question for item in affordances])
        closeness = cosines(asked, vectors).clip(0, 1)
        closest = (
            Finding(passage=passages[row.argmax()], stance="for", strength=round(row.max(), 3))
            for row in closeness.astype(float)
        )
        return [Reading(findings=(finding,)) for finding in closest]
