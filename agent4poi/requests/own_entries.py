"""Finds what a user has added to the bank, which the reader's model has never been taught."""

from collections.abc import Collection, Sequence

from agent4poi.bank import Bank, Entry
from agent4poi.domain.draft import FORMS, NEED_PARTS, Mention, Part
from agent4poi.models.vectors import cosines
from agent4poi.requests.needs import entry_named
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.text.words import NEGATORS, WORD, fold, spans, words

_SAME = 0.75  # the cosine from which a need is another wording of an entry
_REACH = 3  # words, of a negation
_TURNED: dict[Part, Part] = {"avoid": "want", "dislike": "wish", "wish": "dislike"}


def with_own_entries(
    text: str, marked: Sequence[Mention], bank: Bank, taught: Collection[str], index: EmbeddingIndex
) -> list[Mention]:
    """The model still decides whether each is wanted, where it has marked those words."""
    untaught = {name: _names(entry) for name, entry in bank.items() if name not in taught}
    phrases = [
        (phrase, name, phrase in entry.avoids)
        for name, entry in bank.items()
        for phrase in (*untaught.get(name, entry.asks), *entry.avoids)
    ]
    if not phrases:
        return list(marked)
    mentions = [m if entry_named(m.text, bank) else _nearest(m, untaught, index) for m in marked]
    places = list(WORD.finditer(text))
    folded = [fold(place[0]) for place in places]
    for phrase, name, is_turned in sorted(phrases, key=lambda item: len(item[0])):
        for span in spans(folded, words(phrase)):
            start, end = places[span[0]].start(), places[span[-1]].end()
            covered = [m for m in mentions if m.start < end and start < m.end]
            is_denied = not NEGATORS.isdisjoint(folded[max(0, span[0] - _REACH) : span[0]])
            part: Part = "avoid" if is_denied else "want"
            is_plain = NEGATORS.isdisjoint(words(phrase))
            if is_plain and covered and covered[0].part in (*NEED_PARTS, "drop"):
                part = "want" if covered[0].part == "kind" else covered[0].part
            if is_turned and part != "drop":
                part = _TURNED.get(part, "avoid")
            link = covered[0].link if covered else ""
            found = Mention(part=part, text=phrase, meaning=name, link=link, start=start, end=end)
            mentions = [m for m in mentions if m not in covered or m.part == "allergy"] + [found]
    return sorted(mentions, key=lambda mention: mention.start)


def _names(entry: Entry) -> tuple[str, ...]:
    return (entry.affordance.label, *entry.affordance.words, *entry.asks)


def _nearest(
    mention: Mention, untaught: dict[str, tuple[str, ...]], index: EmbeddingIndex
) -> Mention:
    named = [(text, name) for name, texts in untaught.items() for text in texts]
    if not named or mention.meaning not in FORMS:
        return mention
    closeness = cosines(index.texts([text for text, _ in named]), index.texts([mention.text])[0])
    if closeness.max() < _SAME:
        return mention
    part = "want" if mention.part == "kind" else mention.part  # the bank says what is a kind
    return mention.model_copy(update={"meaning": named[closeness.argmax()][1], "part": part})
