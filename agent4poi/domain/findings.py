"""What each of the five steps gives for one venue and one affordance."""

from typing import Literal

from pydantic import Field

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import Value
from agent4poi.domain.evidence import Passage

Stance = Literal["for", "against", "context"]
READERS = ("visual", "reviews", "metadata")


class Finding(Value):
    """What one passage says. `context` is for step 4 alone: it takes no side."""

    passage: Passage
    stance: Stance
    strength: float = Field(ge=0, le=1)
    settles: bool = False
    """A stated attribute or category that answers the question outright."""
    guess: bool = False
    """A category that only makes it more or less likely."""
    relevance: float = 1.0
    """How plainly the passage is on the topic, which decides what is quoted first."""
    cue: str | None = None


class Reading(Value):
    """Steps 1 to 3: what one modality says."""

    findings: tuple[Finding, ...] = ()
    signals: dict[str, float] = {}
    """Measures of the evidence as a whole, which step 5 may weigh but cannot quote."""
    newest: str | None = None
    """The date of the newest evidence read. Recency is measured from it, not from the clock."""
    unread: int = 0
    """Passages in a language that the reasoner cannot read."""


class Synthesis(Value):
    """Step 4: what the modalities say together."""

    conflict: str | None = None
    emergent: str | None = None
    basis: tuple[Passage, ...] = ()
    """The passages that the emergent conclusion rests on."""


class Assessment(Value):
    """Step 5, before calibration turns its signals into a probability."""

    signals: dict[str, float] = {}


class CaseFindings(Value):
    """The readings of one venue for one affordance, by step, as steps 4 and 5 receive them."""

    readings: dict[str, Reading]
    synthesis: Synthesis = Synthesis()

    def findings(self, *stances: Stance) -> list[Finding]:
        """Those of added steps come first, so that what they settle overrules the listing."""
        return [
            finding
            for step in sorted(self.readings, key=lambda step: (step in READERS, step))
            for finding in self.readings[step].findings
            if not stances or finding.stance in stances
        ]

    def pooled(self) -> "CaseFindings":
        """Without its conflict, if it has one: both sides count, and neither settles anything."""
        if not self.synthesis.conflict:
            return self
        readings = {
            step: reading.model_copy(
                update={
                    "findings": tuple(
                        f.model_copy(update={"settles": False}) for f in reading.findings
                    )
                }
            )
            for step, reading in self.readings.items()
        }
        return CaseFindings(
            readings=readings, synthesis=self.synthesis.model_copy(update={"conflict": None})
        )

    @property
    def newest(self) -> str | None:
        return max(filter(None, (item.newest for item in self.readings.values())), default=None)

    @property
    def settled_by(self) -> Finding | None:
        return next((item for item in self.findings("for", "against") if item.settles), None)


Case = tuple[Affordance, CaseFindings]
Dossier = CaseFindings  # its released name


class Fusion(Value):
    """All five steps' results, from one call."""

    dossier: CaseFindings
    assessment: Assessment
