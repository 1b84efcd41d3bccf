"""The embedded reasoner's advice: the conclusions of conclusions.yaml whose cues are all found."""

from itertools import product

import numpy as np

from agent4poi.domain.affordance import Affordance, Cue
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import CaseFindings
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.nodes.steps.synthesize.searchable import SearchableFindings
from agent4poi.search.passages import VenuePassages
from agent4poi.text.words import mentions

_LEADS = 2  # passages of each step for one cue
_RELATED = 0.42  # the cosine from which a passage is worth the judge's time
_NAMED, _HINTED = 1.0, 0.6  # how far the judge's yes is trusted
_BELIEVED = 0.55  # the judge's belief, times that trust


def advise(
    judge: PassageJudge, affordance: Affordance, case: CaseFindings
) -> tuple[str | None, tuple[Passage, ...]]:
    """The first advice that follows, with a passage for each cue, not all of one modality."""
    read = case.texts if isinstance(case, SearchableFindings) else ()
    for rule in affordance.conclusions:
        leads = [[x for texts in read for x in _leads(texts.in_prose, cue)] for cue in rule.cues]
        for chosen in product(*leads):
            passages = tuple(passage for passage, _ in chosen)
            if len({passage.modality for passage in passages}) > 1 and all(
                _shows(judge, *lead, cue) for lead, cue in zip(chosen, rule.cues, strict=True)
            ):
                return rule.advice, passages
    return None, ()


def _leads(texts: VenuePassages, cue: Cue) -> list[tuple[Passage, float]]:
    if not texts.passages:
        return []
    named = np.array([bool(mentions(p.text, cue.words, cue.unless)) for p in texts.passages])
    relevance = texts.similarity(cue.statements).max(axis=1) + 0.25 * named
    return [
        (texts.passages[row], _NAMED if named[row] else _HINTED)
        for row in np.argsort(-relevance, kind="stable")[:_LEADS]
        if relevance[row] >= _RELATED
    ]


def _shows(judge: PassageJudge, passage: Passage, trust: float, cue: Cue) -> bool:
    asked = [
        Affordance(question=f"Is it true that {s}?", statement=s, label=s, words=cue.words)
        for s in cue.statements
    ]
    return max(yes for yes, _ in judge.weigh([(item, passage.text) for item in asked])) >= _BELIEVED
