"""Steps 1 and 2: find the passages that bear on an affordance, and have the judge read them.

The judge says yes to about one irrelevant passage in ten, so a passage counts only as far as
its words or its embedding tie it to the topic. Its "no" is never taken as evidence against:
only its "yes" to the opposite statement is.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import Finding, Reading, Stance
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.search.passages import VenuePassages
from agent4poi.text import guards
from agent4poi.text.words import mentions

_FOR, _AGAINST = 3, 2  # passages of each kind for one affordance
_CLOSE, _RELATED = 0.55, 0.40  # cosines
_NAMED, _HINTED, _LOOSE = 1.0, 0.6, 0.4  # how far the judge's yes is trusted
_LOST = 0.6
_FAINT = 0.15  # a weaker finding is noise


@dataclass(frozen=True)
class _Lead:
    row: int
    stance: Stance
    statement: str
    trust: float
    floor: float = 0.0
    """What code is sure of, whatever the judge believes."""


def read(
    judge: PassageJudge, texts: VenuePassages, affordances: Sequence[Affordance]
) -> list[Reading]:
    readable = texts.in_english
    unread = len(texts.passages) - len(readable.passages)
    if not readable.passages:
        return [Reading(unread=unread)] * len(affordances)
    passages = readable.passages
    leads = [_support(readable, item) + _opposition(readable, item) for item in affordances]
    pairs = [(passages[lead.row].text, lead.statement) for some in leads for lead in some]
    beliefs = iter(judge.entails(pairs))
    return [
        Reading(
            findings=tuple(
                _findings(passages, [(lead, max(next(beliefs), lead.floor)) for lead in some])
            ),
            signals=_signals(readable, item),
            newest=readable.newest,
            unread=unread,
        )
        for item, some in zip(affordances, leads, strict=True)
    ]


def _affirmed(text: str, phrases: Sequence[str], affordance: Affordance) -> bool:
    found = mentions(text, phrases, affordance.unless)
    return any(not (guards.denies(text, m) or guards.is_lost(text, m)) for m in found)


def _support(texts: VenuePassages, affordance: Affordance) -> list[_Lead]:
    closeness = texts.similarity(affordance.queries).max(axis=1)
    ranked = []
    for row, passage in enumerate(texts.passages):
        text = passage.text
        if _affirmed(text, affordance.words, affordance):
            trust = _NAMED
        elif mentions(text, affordance.words):  # but denied, or in an idiom
            continue
        elif closeness[row] >= _CLOSE or _affirmed(text, affordance.signs, affordance):
            trust = _HINTED
        elif closeness[row] >= _RELATED:
            trust = _LOOSE
        else:
            continue
        if guards.is_about_this_venue_as_it_is(text):
            ranked.append(
                (closeness[row] + trust / 2, _Lead(row, "for", affordance.statement, trust))
            )
    # A loose passage costs as much to judge as any and rarely counts, so it is a last resort.
    if tied := [item for item in ranked if item[1].trust > _LOOSE]:
        return _best(texts.passages, tied, _FOR)
    return _best(texts.passages, ranked, 1)


def _opposition(texts: VenuePassages, affordance: Affordance) -> list[_Lead]:
    if affordance.opposite is None:
        return []
    closeness = texts.similarity([affordance.opposite, *affordance.counterexamples]).max(axis=1)
    ranked = []
    for row, passage in enumerate(texts.passages):
        text = passage.text
        named = mentions(text, affordance.words, affordance.unless)
        on_topic = named or mentions(text, affordance.signs, affordance.unless)
        floor = _LOST if any(guards.is_lost(text, m) for m in named) else 0.0
        if (
            floor
            or any(guards.denies(text, m) for m in named)
            or _affirmed(text, affordance.against, affordance)
        ):
            trust = _NAMED
        elif on_topic and (guards.has_negator(text) or guards.reports_change(text)):
            trust = _NAMED if named else _HINTED
        elif closeness[row] >= _CLOSE and not on_topic:
            trust = _HINTED
        else:
            continue
        if not guards.is_a_wish(text):
            ranked.append(
                (
                    closeness[row] + trust / 2,
                    _Lead(row, "against", affordance.opposite, trust, floor),
                )
            )
    return _best(texts.passages, ranked, _AGAINST)


def _best(
    passages: Sequence[Passage], ranked: list[tuple[float, _Lead]], count: int
) -> list[_Lead]:
    """The most promising, from different reviews where possible, with an edge for newer ones."""
    ordered = sorted(ranked, key=lambda item: 0.1 * item[1].row / len(passages) - item[0])
    first: dict[int, _Lead] = {}
    for _, lead in ordered:
        first.setdefault(passages[lead.row].document, lead)
    again = [lead for _, lead in ordered[:count] if lead not in first.values()]
    return [*first.values(), *again][:count]


def _findings(passages: Sequence[Passage], judged: list[tuple[_Lead, float]]) -> list[Finding]:
    """A passage that was judged both ways takes the side that the judge believes more."""
    surest = {lead.row: (lead, belief) for lead, belief in sorted(judged, key=lambda j: j[1])}
    return [
        Finding(passage=passages[row], stance=lead.stance, strength=round(belief * lead.trust, 3))
        for row, (lead, belief) in sorted(surest.items())
        if belief * lead.trust >= _FAINT
    ]


def _signals(texts: VenuePassages, affordance: Affordance) -> dict[str, float]:
    """Sums over the passages. Step 5 divides by their number, so that volume earns nothing."""
    phrases = (*affordance.words, *affordance.signs)
    mentioning = sum(
        _affirmed(p.text, phrases, affordance) and guards.is_about_this_venue_as_it_is(p.text)
        for p in texts.passages
    )
    likely = [name.lstrip("=") for name in (*affordance.categories, *affordance.likely)]
    resemblance = 0.0
    if likely and affordance.unlikely:
        unlikely = [name.lstrip("=") for name in affordance.unlikely]
        resemblance = math.fsum(
            texts.similarity(likely).mean(axis=1) - texts.similarity(unlikely).mean(axis=1)
        )
    return {
        "passages": len(texts.passages),
        "mentions": mentioning,
        "resemblance": round(resemblance, 3),
    }
