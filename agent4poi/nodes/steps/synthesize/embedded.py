"""Step 4 with the embedded judge."""

from collections.abc import Sequence

from agent4poi.bank import Bank
from agent4poi.domain.findings import Case, CaseFindings, Synthesis
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.nodes.steps.synthesize.advice import Advice, advise
from agent4poi.nodes.steps.synthesize.bearing import bearing_on
from agent4poi.nodes.steps.synthesize.conflicts import APART_YEARS, conflict_in
from agent4poi.nodes.steps.synthesize.cues import CueSearch
from agent4poi.nodes.steps.synthesize.searchable import SearchableFindings
from agent4poi.nodes.steps.weighing import sides, years_between
from agent4poi.search.embeddings import EmbeddingIndex


def synthesize(
    judge: PassageJudge, index: EmbeddingIndex, bank: Bank, cases: Sequence[Case]
) -> list[Synthesis]:
    searches: dict[object, CueSearch] = {}
    results = []
    for affordance, case in cases:
        advice = None
        if isinstance(case, SearchableFindings):
            venue = (*case.texts, *case.attributes.items())
            search = searches.setdefault(venue, CueSearch(judge, case.texts, case.attributes))
            advice = advise(search, bearing_on(affordance, bank, index))
        results.append(_together(conflict_in(judge, affordance, case), advice, case))
    return results


def _together(conflict: str | None, advice: Advice | None, case: CaseFindings) -> Synthesis:
    """Advice that rests on both sides of a conflict takes both to be true, so one of them yields.

    Two passages of one season are a thing and its catch. Otherwise the advice is in doubt.
    """
    if advice is None:
        return Synthesis(conflict=conflict)
    yes, no = ({finding.passage for finding in side} for side in sides(case))
    if conflict and not (yes.isdisjoint(advice.basis) or no.isdisjoint(advice.basis)):
        dates = sorted(passage.date for passage in advice.basis if passage.date)
        is_apart = bool(dates) and years_between(dates[0], dates[-1]) >= APART_YEARS
        if is_apart or not (yes | no).issubset(advice.basis):
            return Synthesis(conflict=conflict)
        conflict = None
    return Synthesis(conflict=conflict, emergent=advice.text, basis=advice.basis)
