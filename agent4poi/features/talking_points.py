"""What is worth asking about a venue: the needs and the things that its reviews dwell on."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from agent4poi.bank import Bank, Entry
from agent4poi.bank.rules import FactRules
from agent4poi.domain.base import Value, digest
from agent4poi.domain.venue import Venue
from agent4poi.nodes.run import Run
from agent4poi.search.counts import WordCounts
from agent4poi.search.passages import VenuePassages
from agent4poi.store.disk_cache import derived_from
from agent4poi.text.function_words import FUNCTION_WORDS
from agent4poi.text.terms import affirmed
from agent4poi.text.words import WORD, fold, word_set, words
from agent4poi.versions import code_version

_SHARE = 0.03  # of the authors, from which a thing is more than a stray remark
_PRIOR = 2.0  # mentions that are added to a count and to the usual one
_UNUSUAL = math.log(2.5)  # how much more often than usual a thing is named, to be known for
_LOOKED_UP, _THINGS = 40, 8  # phrases that are counted across the city, and that are kept
_LONGEST = 4  # words in the name of a thing
_PROPER = 0.85  # of its uses in capitals: it is a person, a street or a neighbour
_BASIC = {"dining": ("great_food", "service", "value"), "outing": ("worth_visiting", "value")}
_BASIC_MERIT = 100.0
_DETERMINERS = ("the", "their")
_TOKEN = re.compile(rf"{WORD.pattern}(?:-{WORD.pattern})*|\S")
_NO_THING = word_set(
    """best worst first last next second only same whole entire rest side end middle front back left
    right time day night evening morning afternoon week weekend year area city town neighborhood
    street corner block owner staff server waiter waitress bartender manager guy lady girl man woman
    people food menu meal dish order price service restaurant review star experience name"""
)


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
    usual = _Usual(counts, counts.table.rows[venue.id])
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

    def lift(self, phrases: Sequence[str]) -> float:
        """The log of how many times as often as usual the venue's authors use them."""
        count = self.counts.count(self.counts.using(map(affirmed, phrases)))
        return float(self.counts.lift(count, _PRIOR)[self.row])


def _overlap(a: Entry, b: Entry) -> bool:
    is_one_topic = a.topic is not None and a.topic == b.topic
    is_graded_apart = a.affordance.graded != b.affordance.graded
    return a.id in b.covers or b.id in a.covers or (is_one_topic and not is_graded_apart)


def _authors(texts: VenuePassages, phrases: Sequence[str], unless: Sequence[str] = ()) -> int:
    rows = np.flatnonzero(texts.using(phrases, unless)).tolist()
    return len({texts.passages[row].speaker for row in rows})


def _merits(venue: Venue, texts: VenuePassages, usual: _Usual, bank: Bank) -> dict[str, float]:
    scene, least = _scene(venue, texts, bank), max(1, _SHARE * len(texts.posts))
    merits = {}
    for entry in bank.values():
        item = entry.affordance
        is_a_kind = item.is_kind and not entry.suits
        if is_a_kind or entry.scene not in (None, scene):
            continue
        if FactRules(item).categories(venue.categories) == 1 and not entry.suits:
            continue  # that a wine bar has wine is no news
        sides = ((side, _authors(texts, side, item.unless)) for side in (item.words, item.against))
        told = [
            max(0.0, usual.lift(side)) * math.log(1 + count) + count / len(texts.posts)
            for side, count in sides
            if count >= least
        ]
        if told:
            merits[entry.id] = max(told)
    for place, name in enumerate(_BASIC[scene]):
        merits[name] = _BASIC_MERIT - place
    return {name: round(merit, 3) for name, merit in merits.items()}


def _scene(venue: Venue, texts: VenuePassages, bank: Bank) -> str:
    """By its categories or, without any that the bank knows, by what its reviews talk of."""
    kinds = [e for e in bank.kinds if FactRules(e.affordance).categories(venue.categories) == 1]
    if kinds:
        return "dining" if any(entry.scene == "dining" for entry in kinds) else "outing"
    spoken: Counter[str | None] = Counter()
    for entry in bank.kinds:
        spoken[entry.scene] += _authors(texts, entry.affordance.words, entry.affordance.unless)
    return "dining" if spoken["dining"] > spoken["outing"] else "outing"


def _things(venue: Venue, texts: VenuePassages, usual: _Usual) -> list[Thing]:
    speakers: dict[tuple[str, ...], set[object]] = defaultdict(set)
    spellings: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for passage in texts.passages:
        for phrase in _noun_phrases(passage.text):
            speakers[words(phrase)].add(passage.speaker)
            spellings[words(phrase)][phrase] += 1
    own_name = set(words(venue.name))
    least = max(2, _SHARE / 3 * len(texts.posts))
    named = [
        key
        for key in sorted(speakers, key=lambda key: (-len(speakers[key]), key))
        if len(speakers[key]) >= least and key[-1] not in _NO_THING
        if not own_name.issuperset(key) and not _is_proper(spellings[key])
    ]
    merits = {}
    for key in named[:_LOOKED_UP]:
        if (lift := usual.lift([spellings[key].most_common(1)[0][0]])) >= _UNUSUAL:
            merits[key] = lift * math.sqrt(len(speakers[key]) * len(key))
    kept: list[tuple[str, ...]] = []
    for key in sorted(merits, key=lambda key: -merits[key]):
        if not any(set(key) <= set(other) or set(other) <= set(key) for other in kept):
            kept.append(key)
    names = (spellings[key].most_common(1)[0][0].lower() for key in kept[:_THINGS])
    return [Thing(name=name, authors=_authors(texts, [name])) for name in names]


def _noun_phrases(sentence: str) -> Iterator[str]:
    """What follows "the" or "their", up to the next small word or mark."""
    tokens = _TOKEN.findall(sentence)
    for start in (at + 1 for at, token in enumerate(tokens) if token.lower() in _DETERMINERS):
        end = start
        while end < len(tokens) and tokens[end][0].isalpha():
            if fold(tokens[end]) in FUNCTION_WORDS:
                break
            end += 1
        if 0 < end - start <= _LONGEST:
            yield " ".join(tokens[start:end])


def _is_proper(spellings: Counter[str]) -> bool:
    capitals = sum(count for text, count in spellings.items() if text.istitle())
    return capitals >= _PROPER * spellings.total()
