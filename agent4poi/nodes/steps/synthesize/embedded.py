"""Step 4 with the embedded judge."""

from collections.abc import Sequence

from agent4poi.domain.findings import Case, Synthesis
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.nodes.steps.synthesize.advice import advise
from agent4poi.nodes.steps.synthesize.conflicts import conflict_in


def synthesize(judge: PassageJudge, cases: Sequence[Case]) -> list[Synthesis]:
    results = []
    for affordance, case in cases:
        advice, basis = advise(judge, affordance, case)
        results.append(Synthesis(conflict=conflict_in(judge, case), emergent=advice, basis=basis))
    return results
