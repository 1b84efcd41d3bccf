"""What is worth asking about a venue: the needs and the things that its reviews dwell on."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from agent4poi.bank import Bank, Entry
from agent4poi.bank.rules import FactRules
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import Value, digest
from agent4poi.domain.venue import Venue
from agent4poi.nodes.run import Run
from agent4poi.search.counts import WordCounts
from agent4poi.search.passages import VenuePassages
from agent4poi.store.disk_cache import derived_from
from agent4poi.text.function_words import FUNCTION_WORDS
from agent4poi.text.terms import affirmed
from agent4poi.text.words import WORD, fold, mentions, word_set, words
from agent4poi.versions import code_version

_SHARE = 0.02  # of the authors, from which a thing is more than a stray remark
_PRIOR, _PRIOR_OF_FEW = 2.0, 0.75  # mentions that are added to a count and to the usual one
MANY_AUTHORS = 25
_UNUSUAL = math.log(2.5)  # how much more often than usual a thing is named, to be known for
_LOOKED_UP, _THINGS = 40, 8  # phrases that are counted across the city, and that are kept
_LONGEST = 4  # words in the name of a thing
_PROPER = 0.85  # of its uses in capitals: it is a person, a street or a neighbour
_ON_TOPIC = 0.35  # the rough cosine from which a passage, among many, is about a need
_ORDINARY = 0.25  # the merit of a need that is named no more often than usual
_OF_ANY_PLACE = ("service", "value")
_NO_NEWS = (
    "table_service", "restrooms", "music", "snacks", "alcohol", "beer_and_wine", "full_bar",
    "moderate_noise", "mid_priced", "casual_dress", "parking", "indoor_seating", "booths",
    "elevator", "atm", "front_desk", "sparkling_wine", "touristy",
)  # fmt: skip
_BASIC_MERIT = 100.0
_DETERMINERS = ("the", "their")
_TOKEN = re.compile(rf"{WORD.pattern}(?:-{WORD.pattern})*|\S")
_NO_THING = word_set(
    """best worst first last next second only same whole entire rest side end middle front back left
    right time day night evening morning afternoon week weekend year area city town neighborhood
    street corner block owner staff server waiter waitress bartender manager guy lady girl man woman
    people food menu meal dish order price service restaurant review star experience name chef
    host hostess employee bar room table wall line wait hype winter summer counter course
    window door floor bathroom elevator valet"""
)
_VERBS = word_set("came come went go made make took got get said told gave brought seem taste")


class Thing(Value):
    name: str
    authors: int


class TalkingPoints(Value):
    merits: dict[str, float] = {}
    """By the id of a bank entry: how much it calls for a question."""
    things: tuple[Thing, ...] = ()
    """The most telling first."""
    authors: int = 0


def talking_points(venue: Venue, run: Run) -> TalkingPoints:
    """By counting words, with no model."""
    counts, reviews = run.view.said.counts, run.settings.reviews
    content = run.catalogue.content_key(venue), venue.id, reviews
    key = digest(code_version(__name__), run.bank.version, counts.key, content)
    if found := run.store.steps.get_models([key], TalkingPoints).get(key):
        return found
    texts = run.view.passages(venue.id).written(reviews)
    prior = _PRIOR if len(texts.posts) >= MANY_AUTHORS else _PRIOR_OF_FEW
    usual = _Usual(counts, counts.table.rows[venue.id], prior)
    found = TalkingPoints(
        merits=_merits(venue, texts, usual, run.bank),
        things=tuple(_things(venue, texts, usual)),
        authors=len(texts.posts),
    )
    with derived_from(venue.id):
        run.store.steps.put_models({key: found})
    return found


def worth_asking(points: Sequence[TalkingPoints], bank: Bank, count: int) -> list[Entry]:
    """Of one venue or of several. No two say much the same."""
    merits: dict[str, list[float]] = defaultdict(list)
    for name, merit in (item for some in points for item in some.merits.items()):
        merits[name].append(merit)
    chosen: list[Entry] = []
    for name in sorted(merits, key=lambda name: (-math.fsum(merits[name]), name)):
        if len(chosen) < count and not any(_overlap(bank[name], other) for other in chosen):
            chosen.append(bank[name])
    return chosen


class _Usual(NamedTuple):
    counts: WordCounts
    row: int
    prior: float

    def lift(self, phrases: Sequence[str]) -> float:
        """The log of how many times as often as usual the venue's authors use them."""
        count = self.counts.count(self.counts.using(map(affirmed, phrases)))
        return float(self.counts.lift(count, self.prior)[self.row])


def _overlap(a: Entry, b: Entry) -> bool:
    is_one_topic = a.topic is not None and a.topic == b.topic
    is_graded_apart = a.affordance.graded != b.affordance.graded
    return a.id in b.covers or b.id in a.covers or (is_one_topic and not is_graded_apart)


def _authors(texts: VenuePassages, phrases: Sequence[str], unless: Sequence[str] = ()) -> int:
    rows = np.flatnonzero(texts.using(phrases, unless)).tolist()
    return len({texts.passages[row].speaker for row in rows})


def _merits(venue: Venue, texts: VenuePassages, usual: _Usual, bank: Bank) -> dict[str, float]:
    kinds, merits = _kinds(venue, texts, bank), {}
    scenes = {None, *(kind.scene for kind in kinds)}
    for entry in bank.values() if texts.passages else ():
        item = entry.affordance
        is_a_kind = item.is_kind or FactRules(item).categories(venue.categories) == 1
        if entry.topic == "dish":  # it is among the things, if it stands out
            continue
        # That a wine bar has wine is no news.
        if entry.scene not in scenes or entry.id in _NO_NEWS or (is_a_kind and not entry.suits):
            continue
        naming = [word for word in item.words if not mentions(venue.name, [word])]
        merit = _merit(naming, item.queries, item, texts, usual)
        # A loud room is bad for reading and for business too, but "not quiet" says it all.
        if not any(set(item.against) < set(other.affordance.against) for other in bank.values()):
            merit = max(merit, _merit(item.against, item.counter_queries, item, texts, usual))
        if merit:
            merits[entry.id] = round(merit, 3)
    usually = (name for kind in kinds for name in kind.goes_with[:1])
    basic = [name for name in dict.fromkeys([*usually, *_OF_ANY_PLACE]) if name in bank]
    return merits | {name: _BASIC_MERIT - place for place, name in enumerate(basic)}


def _merit(
    phrases: Sequence[str],
    queries: Sequence[str],
    item: Affordance,
    texts: VenuePassages,
    usual: _Usual,
) -> float:
    """Of one side of a need. A smoky sauce uses a word of smoking, and is not about it."""
    least = max(1, _SHARE * len(texts.posts))
    if (using := texts.using(phrases, item.unless)).sum() < least:
        return 0.0
    rows = np.flatnonzero(using * (texts.roughly(queries) >= _ON_TOPIC * texts.are_many))
    if (count := len({texts.passages[row].speaker for row in rows.tolist()})) < least:
        return 0.0
    return max(_ORDINARY, _ORDINARY + usual.lift(phrases)) * math.log(1 + count)


def _kinds(venue: Venue, texts: VenuePassages, bank: Bank) -> list[Entry]:
    """By its categories or, if it has none, the one that its reviews name most."""
    kinds = [e for e in bank.kinds if FactRules(e.affordance).categories(venue.categories) == 1]
    if not venue.categories:
        named = {e.id: _authors(texts, e.affordance.words, e.affordance.unless) for e in bank.kinds}
        kinds = [bank[name] for name, count in Counter(named).most_common(1) if count]
    broader = (bank[name] for kind in kinds for name in kind.covers if name == "restaurant")
    return [*kinds, *broader]


def _things(venue: Venue, texts: VenuePassages, usual: _Usual) -> list[Thing]:
    speakers: dict[tuple[str, ...], set[object]] = defaultdict(set)
    spellings: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for passage in texts.passages:
        for phrase in _noun_phrases(passage.text):
            speakers[words(phrase)].add(passage.speaker)
            spellings[words(phrase)][phrase] += 1
    own_name = set(words(venue.name))
    least = max(2, _SHARE / 2 * len(texts.posts))
    named = [
        key
        for key in sorted(speakers, key=lambda key: (-len(speakers[key]), key))
        if len(speakers[key]) >= least and key[-1] not in _NO_THING
        if not own_name.issuperset(key) and not _is_proper(spellings[key])
    ]
    merits = {}
    for key in named[:_LOOKED_UP]:
        if (lift := usual.lift([spellings[key].most_common(1)[0][0]])) >= _UNUSUAL:
            merits[key] = lift**2 * math.sqrt(len(speakers[key]) * len(key))
    kept: list[tuple[str, ...]] = []
    for key in sorted(merits, key=lambda key: -merits[key]):
        if not any(_are_alike(key, other) for other in kept):
            kept.append(key)
    names = (spellings[key].most_common(1)[0][0].lower() for key in kept[:_THINGS])
    return [Thing(name=name, authors=_authors(texts, [name])) for name in names]


def _are_alike(one: Sequence[str], other: Sequence[str]) -> bool:
    """One is the other, or a part of it, however they are spaced."""
    a, b = "".join(one), "".join(other)
    return a in b or b in a or set(one) <= set(other) or set(other) <= set(one)


def _noun_phrases(sentence: str) -> Iterator[str]:
    """What follows "the" or "their", up to the next small word or mark."""
    tokens = _TOKEN.findall(sentence)
    for start in (at + 1 for at, token in enumerate(tokens) if token.lower() in _DETERMINERS):
        end = start
        while end < len(tokens) and tokens[end][0].isalpha():
            if (word := fold(tokens[end])) in FUNCTION_WORDS or word in _VERBS:
                break
            end += 1
        start += start < end and tokens[start].lower() == "best"
        end -= start < end and tokens[end - 1].endswith("ed")  # "the soup arrived"
        if 0 < end - start <= _LONGEST:
            yield " ".join(tokens[start:end])


def _is_proper(spellings: Counter[str]) -> bool:
    capitals = sum(count for text, count in spellings.items() if text.istitle())
    return capitals >= _PROPER * spellings.total()
