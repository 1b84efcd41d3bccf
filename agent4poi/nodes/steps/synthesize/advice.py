"""The embedded reasoner's advice: a conclusion that bears on the question, and whose cues hold."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from agent4poi.domain.affordance import Conclusion, Cue
from agent4poi.domain.evidence import Passage
from agent4poi.nodes.steps.synthesize.cues import CueSearch

_PROMISING = 0.1  # the mean margin of a conclusion's best leads, from which it is judged
_RATHER = 0.05  # of margin, by which a passage is about one cue rather than another
_TRIED = 3  # pieces of advice that are put to the judge for one question


class Advice(NamedTuple):
    text: str
    basis: tuple[Passage, ...]
    """A passage for each cue, each from a different piece of evidence."""


def advise(search: CueSearch, conclusions: Sequence[Conclusion]) -> Advice | None:
    """The judge reads only for conclusions that have a lead for every cue, likeliest first."""

    def promise(cue: Cue) -> float:
        return max((lead.margin for lead in search.leads(cue)), default=0.0)

    def mean_promise(rule: Conclusion) -> float:
        return fmean(map(promise, rule.cues))

    led = (
        rule
        for rule in search.worth_searching(conclusions)
        if rule.cues and _has_leads(search, rule)
    )
    likely = [rule for rule in led if mean_promise(rule) >= _PROMISING]
    likely.sort(key=mean_promise, reverse=True)
    tried = list(dict.fromkeys(rule.advice for rule in likely))[:_TRIED]
    for rule in (rule for rule in likely if rule.advice in tried):
        # The doubtful cue goes first: where it fails, the others cost nothing.
        basis = _basis(search, sorted(rule.cues, key=lambda c: (len(search.leads(c)), promise(c))))
        if basis and not any(map(search.shown_by, rule.unless)):
            return Advice(rule.advice, basis)
    return None


def _has_leads(search: CueSearch, rule: Conclusion) -> bool:
    if not all(map(search.leads, rule.cues)):
        return False
    sources = {lead.passage.speaker for cue in rule.cues for lead in search.leads(cue)}
    return len(sources) >= len(rule.cues)


def _basis(search: CueSearch, cues: Sequence[Cue]) -> tuple[Passage, ...]:
    basis: list[Passage] = []
    for cue in cues:
        taken = [*basis, *_about_another(search, cue, cues)]
        if not (passage := search.shown_by(cue, apart_from=taken)):
            return ()
        basis.append(passage)
    return tuple(basis)


def _about_another(search: CueSearch, cue: Cue, cues: Sequence[Cue]) -> list[Passage]:
    """Two complaints about parking are one cue said twice, though both suggest a busy place."""
    own = {lead.passage: lead.margin for lead in search.leads(cue)}
    others = (lead for other in cues for lead in search.leads(other) if lead.passage in own)
    return [lead.passage for lead in others if lead.margin > own[lead.passage] + _RATHER]
