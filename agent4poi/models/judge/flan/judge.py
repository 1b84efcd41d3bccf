"""flan-t5 behind the judge's contract.

It says yes to about one irrelevant passage in ten, so a passage counts only as far as its words or
its embedding tie it to the topic. Its "no" is never taken as evidence against: only its "yes" to
the opposite statement is.
"""

from collections.abc import Callable, Sequence

from agent4poi.domain.affordance import Affordance
from agent4poi.models.encoder import Vectors
from agent4poi.models.judge.flan import guards
from agent4poi.models.judge.flan.model import Flan
from agent4poi.models.judge.protocol import Sides
from agent4poi.models.vectors import cosines
from agent4poi.text.words import mentions

_CLOSE, _RELATED = 0.55, 0.40  # cosines
_NAMED, _HINTED, _LOOSE = 1.0, 0.6, 0.4  # how far the model's yes is trusted
_LOST = 0.6  # what code is sure of, whatever the model believes


class FlanJudge:
    def __init__(self, model: Flan, embed: Callable[[Sequence[str]], Vectors]) -> None:
        self.files, self.identity = model.files, model.identity
        self.version = model.prompts.text("entailment")
        self._model, self._embed = model, embed

    def weigh(self, pairs: Sequence[tuple[Affordance, str]]) -> list[Sides]:
        trusts = [(self._for(*pair), self._against(*pair)) for pair in pairs]
        asked = [
            (text, statement or "")
            for (item, text), both in zip(pairs, trusts, strict=True)
            for statement, trust in zip((item.statement, item.opposite), both, strict=True)
            if trust
        ]
        beliefs, found = iter(self._model.entails(asked)), []
        for (item, text), (trust, distrust) in zip(pairs, trusts, strict=True):
            yes = next(beliefs) if trust else 0
            no = max(next(beliefs), _LOST * _is_lost(text, item)) if distrust else 0
            found.append((yes * trust, 0.0) if yes > no else (0.0, no * distrust))
        return found

    def _for(self, item: Affordance, text: str) -> float:
        if not guards.is_about_this_venue_as_it_is(text):
            return 0
        if _affirmed(text, item.words, item):
            return _NAMED
        if mentions(text, item.words):  # but denied, or in an idiom
            return 0
        closeness = self._closeness(text, item.queries)
        if closeness >= _CLOSE or _affirmed(text, item.signs, item):
            return _HINTED
        return _LOOSE if closeness >= _RELATED else 0

    def _against(self, item: Affordance, text: str) -> float:
        if item.opposite is None or guards.is_a_wish(text):
            return 0
        named = mentions(text, item.words, item.unless)
        on_topic = named or mentions(text, item.signs, item.unless)
        is_denied = any(guards.denies(text, mention) for mention in named)
        if is_denied or _is_lost(text, item) or _affirmed(text, item.against, item):
            return _NAMED
        if on_topic and (guards.has_negator(text) or guards.reports_change(text)):
            return _NAMED if named else _HINTED
        return _HINTED * (not on_topic and self._closeness(text, item.counter_queries) >= _CLOSE)

    def _closeness(self, text: str, queries: Sequence[str]) -> float:
        return float(cosines(self._embed(queries), self._embed([text])[0]).max())


def _affirmed(text: str, phrases: Sequence[str], item: Affordance) -> bool:
    found = mentions(text, phrases, item.unless)
    return any(not (guards.denies(text, m) or guards.is_lost(text, m)) for m in found)


def _is_lost(text: str, item: Affordance) -> bool:
    return any(guards.is_lost(text, m) for m in mentions(text, item.words, item.unless))
