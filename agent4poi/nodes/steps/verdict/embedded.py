"""Step 5: pools the findings into a few signals that mean the same for every question."""

import math
from collections import Counter

from agent4poi.domain.calibration import Calibration
from agent4poi.domain.findings import Assessment, CaseFindings, Finding
from agent4poi.nodes.steps.weighing import of_people, sides, weight

# Fitted on Yelp's attributes for Santa Barbara, as docs/quality.md says. Support and opposition
# weigh the same, so that a question and its opposite get opposite verdicts.
CALIBRATION = Calibration(
    bias=-0.3,
    weights={
        "support": 1.7,
        "opposition": -1.7,
        "plain": 0.4,
        "listing": 2.5,
        "mentions": 0.0,
        "resemblance": 1.0,
    },
)
_PRIOR_PASSAGES = 8  # shares are shrunk toward zero as if this many said nothing
_PLAIN = 0.85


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
        "mentions": 3 * math.sqrt(totals["mentions"] / passages),
        "resemblance": 10 * totals["resemblance"] / passages,
    }
    return Assessment(signals={name: round(value, 4) for name, value in signals.items()})


def _volume(voices: list[Finding], newest: str | None) -> float:
    """Several half-sure findings are worth less than one that the judge is sure of."""
    return math.log1p(sum(weight(finding, newest) * finding.strength**2 for finding in voices))


def _is_plain(voices: list[Finding]) -> bool:
    return any(finding.strength >= _PLAIN for finding in voices)
