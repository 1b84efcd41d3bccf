"""Steps 1 and 2: the judge reads the likeliest passages, and reads on while there is doubt."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.evidence import Passage
from agent4poi.domain.findings import CaseFindings, Finding, Reading
from agent4poi.models.judge.protocol import PassageJudge, Sides
from agent4poi.nodes.steps.evidence.allergens import is_about_it
from agent4poi.nodes.steps.weighing import QUOTABLE, is_lopsided, sides
from agent4poi.search.passages import VenuePassages

_FIRST, _MORE = 3, 2  # passages that are read at once
_MOST, _MOST_IN_DISPUTE = 10, 24
_FRUITLESS = 4  # passages in a row that take no side, after which the rest are left
_RELEVANT = 0.5  # from which a passage is on the topic, however many there are
_PLAINLY = 0.8  # from which it is wholly so
_WITH_EXAMPLES = 0.25  # a need of the bank is searched for so well that what is below is noise
_TO_READ, _TO_TRUST = 0.09, 0.2  # how far those bars rise when the passages are twice as many
_LOOSELY = 0.8  # how far the judge is trusted on a passage that is between the two
_RECENCY = 0.08  # of relevance, between the oldest passage and the newest
_FAINT = 0.3  # a weaker finding is noise
_COUNTABLE = 100  # authors, among whom word counts say more than a sample's resemblance


def read(
    judge: PassageJudge, texts: VenuePassages, affordances: Sequence[Affordance]
) -> list[Reading]:
    readable, unread = texts.in_prose, len(texts.passages) - len(texts.in_english.passages)
    if not readable.passages:
        return [Reading(unread=unread)] * len(affordances)
    readings = []
    for item in affordances:
        findings, rows = _findings(judge, readable, item)
        if item.safety:
            findings = tuple(finding for finding in findings if is_about_it(finding, item))
        signals = _signals(readable, item, rows, findings)
        readings.append(
            Reading(findings=findings, signals=signals, newest=readable.newest, unread=unread)
        )
    return readings


def _findings(
    judge: PassageJudge, texts: VenuePassages, item: Affordance
) -> tuple[tuple[Finding, ...], set[int]]:
    """With the rows that were read."""
    passages = texts.passages
    (relevance, order), count = _leads(texts, item), _FIRST
    least = floor = _bar(texts, item, _TO_READ)
    trusted = _bar(texts, item, _TO_TRUST)
    found: dict[int, Finding] = {}
    done: set[int] = set()
    heard: set[object] = set()
    fruitless = 0
    while True:
        unread = (row for row in order if row not in done and passages[row].speaker not in heard)
        if not (rows := [*islice((row for row in unread if relevance[row] >= least), count)]):
            break
        weighed = judge.weigh([(item, passages[row].text) for row in rows])
        for row, sided in zip(rows, weighed, strict=True):
            finding = _finding(passages[row], sided, relevance[row], trusted)
            if finding.strength >= _FAINT:
                found[row] = finding
            fruitless = 0 if finding.strength >= QUOTABLE else fruitless + 1
        done.update(rows)
        case = CaseFindings(readings={"": Reading(findings=tuple(found.values()))})
        support, opposition = sides(case)
        is_disputed = bool(support and opposition)
        if (
            is_lopsided(len(support), len(opposition))
            or len(done) >= (_MOST_IN_DISPUTE if is_disputed else _MOST)
            or fruitless >= _FRUITLESS
        ):
            break
        heard = {finding.passage.speaker for finding in (*support, *opposition)}
        least, count = floor if is_disputed else trusted, _MORE
    return tuple(found[row] for row in sorted(found)), done


def _finding(passage: Passage, sided: Sides, relevance: float, trusted: float) -> Finding:
    # A photo or a description tells a little of everything, so it must be on the topic.
    is_loose = relevance < (trusted if passage.modality == "review" else _RELEVANT)
    return Finding(
        passage=passage,
        stance="for" if sided[0] > sided[1] else "against",
        strength=round(max(sided) * (_LOOSELY if is_loose else 1), 3),
        relevance=round(min(1, relevance / _PLAINLY), 2),
    )


def _bar(texts: VenuePassages, item: Affordance, rise: float) -> float:
    """A relevance that rises with the number of passages, since some come close by chance."""
    lowest, few = (0.22, 2) if texts.passages[0].modality == "photo" else (0.12, 12)
    bar = min(lowest + rise * math.log2(max(1, len(texts.passages) / few)), _RELEVANT)
    return (
        max(bar, _WITH_EXAMPLES) if item.id and item.examples and len(texts.passages) > few else bar
    )


def _leads(texts: VenuePassages, item: Affordance) -> tuple[list[float], list[int]]:
    """Each passage's relevance, and the order to read them in.

    The likeliest objection and the newest on the topic are among the first, and the rest come by
    relevance to either side. Hundreds of reviews hold an objection to anything, so there each
    side gets the share that it has of the words. Either way the voices read are a fair sample.
    """
    topic, objection = texts.relevance(item)
    relevance = np.maximum(topic, objection)
    edge = _RECENCY * np.linspace(1, 0, len(relevance))
    order = np.argsort(-relevance - edge, kind="stable").tolist()
    newest = np.flatnonzero(relevance >= _RELEVANT)[:1].tolist()
    if (share := texts.dissent(item)) is None:
        first = [int((topic + edge).argmax()), int((objection + edge).argmax()), *newest]
    else:
        leads = [row for row in order[:_MOST_IN_DISPUTE] if relevance[row] >= _RELEVANT]
        first = _in_proportion(leads, (objection > topic).tolist(), share)
    return relevance.tolist(), list(dict.fromkeys([*first, *order]))


def _in_proportion(rows: Sequence[int], objects: Sequence[bool], share: float) -> list[int]:
    """In their order within each side, with objections making up that share of any first few."""
    turns = {}
    for side, part in ((False, 1 - share), (True, share)):
        for place, row in enumerate(row for row in rows if objects[row] == side):
            turns[row] = (place + 0.5) / max(part, 1e-6)
    return sorted(turns, key=turns.__getitem__)


def _signals(
    texts: VenuePassages, item: Affordance, read: set[int], findings: Sequence[Finding]
) -> dict[str, float]:
    """Sums over the authors. Step 5 divides by their number, so that volume earns nothing."""
    passages, posts = texts.passages, texts.posts
    taken = {finding.passage: finding.stance for finding in findings}
    signals: dict[str, float] = {"passages": len(posts)}
    if not item.as_typed:  # whose words name its subject, and neither side
        naming = np.flatnonzero(texts.using((*item.words, *item.signs), item.unless)).tolist()
        unrefuted = (r for r in naming if r not in read or taken.get(passages[r]) == "for")
        signals["mentions"] = len({passages[row].speaker for row in unrefuted})
    if len(posts) < _COUNTABLE and (likely := item.kinds_with) and (unlikely := item.kinds_without):
        some = texts.sample()
        leaning = some.similarity(likely).mean(axis=1) - some.similarity(unlikely).mean(axis=1)
        mean = np.average(leaning, weights=[1 / posts[p.speaker] for p in some.passages])
        signals["resemblance"] = round(float(mean) * len(posts), 3)
    return signals
