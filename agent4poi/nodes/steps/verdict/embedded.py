"""Step 5: pools the findings into a few signals that mean the same for every question."""

import math
from collections import Counter
from operator import mul

from agent4poi.domain.calibration import Calibration
from agent4poi.domain.findings import Assessment, CaseFindings, Finding
from agent4poi.nodes.steps.weighing import of_people, sides, weight

# Set from fits to Yelp's attributes for Santa Barbara and Philadelphia. Voices weigh more than in
# those, so that one plain statement decides, and both sides the same, so that opposites mirror.
CALIBRATION = Calibration(
    bias=-0.3,
    weights={
        "support": 1.7,
        "opposition": -1.7,
        "plain": 0.2,
        "listing": 1.6,
        "kinship": 0.6,
        "mentions": 0.0,
        "resemblance": 0.5,
        "prominence": 1.2,
    },
)
_PRIOR_PASSAGES = 8  # shares are shrunk toward zero as if this many said nothing
_FAINT, _SURE = 0.3, 0.8  # strengths


def assess(case: CaseFindings) -> Assessment:
    totals: Counter[str] = Counter()
    for reading in case.readings.values():
        totals.update(reading.signals)
    passages = totals["passages"] + _PRIOR_PASSAGES
    support, opposition = map(of_people, sides(case, least=0))
    listing = sum(
        finding.strength * (1 if finding.stance == "for" else -1)
        for finding in case.findings("for", "against")
        if finding.passage.modality == "metadata"
    )
    signals = {
        "support": _volume(support, case.newest),
        "opposition": _volume(opposition, case.newest),
        "plain": _is_plain(support) - _is_plain(opposition),
        "listing": max(-1.0, min(1.0, listing)),
        "kinship": max(-1.0, min(1.0, 5 * totals["kinship"])),
        "mentions": 3 * math.sqrt(totals["mentions"] / passages),
        "resemblance": 10 * totals["resemblance"] / passages,
    }
    return Assessment(signals={name: round(value, 4) for name, value in signals.items()})


def _volume(voices: list[Finding], newest: str | None) -> float:
    """A faint finding counts for nothing, and all that the judge is sure of count alike."""
    shares = (min(1, max(0, f.strength - _FAINT) / (_SURE - _FAINT)) for f in voices)
    weights = (weight(f.model_copy(update={"strength": 1}), newest) for f in voices)
    return math.log1p(sum(map(mul, shares, weights)))


def _is_plain(voices: list[Finding]) -> bool:
    return any(finding.strength >= _SURE for finding in voices)
