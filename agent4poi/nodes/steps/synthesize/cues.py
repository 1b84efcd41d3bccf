"""Finds cues in one venue's evidence: a search gives leads, and the judge confirms them."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from agent4poi.bank.rules import FactRules, attribute_passage
from agent4poi.domain.affordance import Affordance, Conclusion, Cue
from agent4poi.domain.evidence import Passage
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.nodes.steps.weighing import years_between
from agent4poi.search.passages import VenuePassages

# Among many passages some resemble any cue, and some fool the judge, so both bars rise with the
# logarithm of their number: from, by, and up to.
_LEAD = 0.29, 0.05, 0.54  # the relevance from which a passage is a lead
_SHOWN = 0.4, 0.14, 0.8  # how sure the judge must be that it shows the cue
_HOPEFUL = 0.3, 0.066, 0.8  # how likely its words must be, where passages are many
_FEW = 3  # passages, below which the bars sink no further
_NAMED = 0.15  # of relevance, for using one of the cue's words
_PLAIN = 0.2  # the margin from which a lead says the cue outright, and counts as two voices
_LISTED = 0.05  # the margin of an attribute: it is sure, but says nothing for the other cue
_LEADS = 4  # of many passages, those that are embedded for a cue
_SEARCHED = 3  # conclusions, for one question
_SPARE = 1  # leads that may come to nothing before a cue is given up
_STALE_YEARS = 5.0  # before the venue's newest evidence
_MORE_VOICES_FROM = (6, 100)  # voices, among whom it takes a second and a third to show a cue


class Lead(NamedTuple):
    margin: float
    """By how much its relevance passes what a lead needs."""
    passage: Passage


class CueSearch:
    """Remembers what it has found, since a venue's questions share many cues."""

    def __init__(
        self, judge: PassageJudge, texts: Sequence[VenuePassages], attributes: Mapping[str, str]
    ) -> None:
        self._judge, self._given, self._attributes = judge, texts, dict(attributes)
        self._leads: dict[str, list[Lead]] = {}
        self._hopes: dict[str, float] = {}

    def leads(self, cue: Cue) -> list[Lead]:
        """The likeliest passage of each voice, best first; none if they could not be enough."""
        if cue.id not in self._leads:
            found = [*self._listed(cue), *self._written(cue)]
            self._leads[cue.id] = found if self._are_enough(cue, found) else []
        return self._leads[cue.id]

    def worth_searching(self, conclusions: Sequence[Conclusion]) -> Sequence[Conclusion]:
        """Among many passages, only those whose weakest cue has the likeliest words."""
        if not any(texts.are_many for texts in self._texts):
            return conclusions
        least = _bar(*_HOPEFUL, sum(len(texts.passages) for texts in self._texts))
        hopeful = [r for r in conclusions if r.cues and all(self._hope(c) >= least for c in r.cues)]
        return sorted(hopeful, key=lambda rule: -min(map(self._hope, rule.cues)))[:_SEARCHED]

    def shown_by(self, cue: Cue, apart_from: Sequence[Passage] = ()) -> Passage | None:
        """The best passage that shows the cue, if enough do and the newest does not deny it."""
        taken = {passage.speaker for passage in apart_from}
        leads = [lead for lead in self.leads(cue) if lead.passage.speaker not in taken]
        best = leads[: self._voices_needed + _SPARE]
        sure = _bar(*_SHOWN, sum(len(texts.passages) for texts in self._texts))
        showing: list[Lead] = []
        for at, lead in enumerate(best):
            if not self._are_enough(cue, [*showing, *best[at:]]):
                break
            shows, denies = self._weigh(cue, lead.passage)
            if denies >= sure:
                break
            if shows >= sure:
                showing.append(lead)
            if self._are_enough(cue, showing):
                newest = max((lead.passage for lead in leads), key=lambda p: p.date or "")
                is_denied = self._weigh(cue, newest)[1] >= sure
                return None if is_denied else showing[0].passage
        return None

    def _hope(self, cue: Cue) -> float:
        if cue.id not in self._hopes:
            best = [
                np.sort(t.roughly(cue.queries) + _NAMED * t.using(cue.words, cue.unless))[
                    -_FEW:
                ].mean()
                for t in (self._texts if cue.queries else ())
            ]
            self._hopes[cue.id] = 1.0 if self._listed(cue) else float(max(best, default=0))
        return self._hopes[cue.id]

    def _are_enough(self, cue: Cue, leads: Sequence[Lead]) -> bool:
        """The listing or a description shows a thing alone, and a photo shows what lasts."""
        one_day = ("review", "photo") if cue.recurring else ("review",)
        if any(lead.passage.modality not in one_day for lead in leads):
            return True
        return sum(1 + (lead.margin >= _PLAIN) for lead in leads) >= self._voices_needed

    def _weigh(self, cue: Cue, passage: Passage) -> tuple[float, float]:
        if passage.modality == "metadata":
            return 1.0, 0.0
        asked = [(f"Is it true that {s.rstrip('.')}?", "yes") for s in cue.statements]
        if cue.question:
            asked.append((cue.question, cue.answer))
        weighed = self._judge.weigh([(_asking(question), passage.text) for question, _ in asked])
        pairs = zip(asked, weighed, strict=True)
        sides = ((yes, no) if answer == "yes" else (no, yes) for (_, answer), (yes, no) in pairs)
        return max(sides, default=(0.0, 0.0))

    def _listed(self, cue: Cue) -> list[Lead]:
        rules = FactRules(_asking(cue.id).model_copy(update={"yes_if": cue.yes_if}))
        names = (name for name, _ in rules.attributes(self._attributes))
        return [Lead(_LISTED, attribute_passage(name, self._attributes[name])) for name in names]

    def _written(self, cue: Cue) -> list[Lead]:
        found = []
        for texts in self._texts if cue.queries else ():
            least = _bar(*_LEAD, len(texts.passages))
            named = _NAMED * texts.using(cue.words, cue.unless)
            relevance = texts.closest(cue.queries, _LEADS, named) + named
            for row in np.flatnonzero(relevance >= least):
                found.append(Lead(float(relevance[row]) - least, texts.passages[row]))
        best: dict[object, Lead] = {}
        for lead in sorted(found, key=lambda lead: -lead.margin):
            best.setdefault(lead.passage.speaker, lead)
        return list(best.values())

    @cached_property
    def _texts(self) -> list[VenuePassages]:
        newest = max(filter(None, (texts.newest for texts in self._given)), default="")

        def is_current(passage: Passage) -> bool:
            if passage.modality != "review" or passage.date is None:
                return True
            return years_between(passage.date, newest) <= _STALE_YEARS

        current = ((texts.where(is_current) if newest else texts).in_prose for texts in self._given)
        return [texts for texts in current if texts.passages]

    @cached_property
    def _voices_needed(self) -> int:
        voices = sum(len(texts.posts) for texts in self._texts)
        return 1 + sum(voices >= many for many in _MORE_VOICES_FROM)


def _bar(start: float, rise: float, most: float, passages: int) -> float:
    return min(start + rise * math.log(max(passages, _FEW)), most)


def _asking(question: str) -> Affordance:
    return Affordance(question=question, statement=question, label=question)
