"""Step 5: pools the findings into a few signals that mean the same for every question."""

import math
from collections import Counter

from agent4poi.domain.calibration import Calibration
from agent4poi.domain.findings import Assessment, CaseFindings
from agent4poi.nodes.steps.weighing import of_people, sides, total_weight

# Fitted with `agent4poi calibrate` on Yelp's attributes for Santa Barbara, as docs/quality.md says.
CALIBRATION = Calibration(
    bias=-0.45,
    weights={
        "support": 1.69,
        "opposition": -1.76,
        "listing": 2.54,
        "mentions": 0.38,
        "resemblance": 0.77,
    },
)
_PRIOR_PASSAGES = 8  # shares are shrunk toward zero as if this many said nothing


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
        "support": math.log1p(total_weight(support, case.newest)),
        "opposition": math.log1p(total_weight(opposition, case.newest)),
        "listing": max(-1.0, min(1.0, listing)),
        "mentions": 3 * math.sqrt(totals["mentions"] / passages),
        "objections": 3 * math.sqrt(totals["objections"] / passages),
        "resemblance": 10 * totals["resemblance"] / passages,
    }
    return Assessment(signals={name: round(value, 4) for name, value in signals.items()})
