"""The trained model marks a request's needs, names, times and sums, and decides what each is."""

import re
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from agent4poi.bank import Bank
from agent4poi.domain.draft import FORMS, NAME_PARTS, NEED_PARTS, Draft, Mention
from agent4poi.models.deberta.base import trained_files
from agent4poi.models.reader import labels
from agent4poi.models.reader.tagger import SHIPPED, Tagger, prepare
from agent4poi.progress import Progress
from agent4poi.requests.own_entries import with_own_entries
from agent4poi.requests.spelling import corrected
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.settings import Settings
from agent4poi.text.function_words import FUNCTION_WORDS
from agent4poi.text.language import is_english
from agent4poi.text.words import fold, lowered
from agent4poi.text.words import mentions as names

# Probabilities, set on the development requests.
_MISSPELT, _MEANT, _A_KIND, _MARKED, _A_FACT = 0.5, 0.35, 0.5, 0.8, 0.9
_NO_NEED = ("a", "an", "the", "some", "my", "our", "good", "great", "nice", "best")
"""The model may mark these apart from their noun."""
_MAX_SLIPS = 30  # each is looked up in the whole vocabulary

_load = lru_cache(maxsize=2)(Tagger)  # agents in one process share the model


class Marker:
    """The model is loaded at the first request that is not in a cache."""

    def __init__(
        self, differences: Path, home: Path, bank: Bank, index: EmbeddingIndex, progress: Progress
    ) -> None:
        self.files = trained_files("reader", differences, prepare, home, progress)
        self.bank, self.index, self._progress = bank, index, progress
        self._lock = threading.Lock()
        self._model: Tagger | None = None

    @classmethod
    def of(
        cls, settings: Settings, bank: Bank, index: EmbeddingIndex, progress: Progress
    ) -> "Marker":
        return cls(settings.reader or SHIPPED, settings.home, bank, index, progress)

    @property
    def identity(self) -> str:
        return self.files.identity

    def draft(self, request: str, *, is_follow_up: bool = False) -> Draft:
        if not is_english(request, may_be_a_name=True):
            return Draft(text=request, is_readable=False)
        mentions, doubted = self._marked(request, is_follow_up)
        if sum(len(m.text) for m in mentions if m.part == "foreign") > len(request) / 2:
            return Draft(text=request, is_readable=False)
        text, slips = self._spelt(request, doubted, mentions)
        if slips:
            mentions, _ = self._marked(text, is_follow_up)
        model = self._loaded()
        mentions = with_own_entries(text, mentions, self.bank, model.card.meanings, self.index)
        unknown = (
            span[0]
            for span in labels.WORD.finditer(text)
            if span[0].isalpha() and span[0].lower() not in model.vocabulary.words
            if span[0].lower() not in self._bank_words and fold(span[0]) not in FUNCTION_WORDS
            if not any(m.start <= span.start() < m.end for m in mentions)
        )
        found = Draft(text=text, corrected=slips, unknown=tuple(dict.fromkeys(unknown)))
        return found.in_stops([m for m in mentions if m.part != "foreign"])

    def _marked(self, text: str, is_follow_up: bool) -> tuple[list[Mention], list[re.Match[str]]]:
        """With the words that look misspelt."""
        model, spans = self._loaded(), list(labels.WORD.finditer(text))
        scores = model.scores([span[0] for span in spans], is_follow_up)
        found = []
        for stretch in labels.stretches(scores, model.card):
            start, end = spans[stretch.words[0]].start(), spans[stretch.words[-1]].end()
            fields = {"part": stretch.part, "meaning": stretch.meaning, "link": stretch.link}
            mention = Mention.model_validate(
                {"text": text[start:end], "start": start, "end": end, **fields}
            )
            is_doubted = stretch.part in (*NEED_PARTS, "fact")
            found.append(
                self._if_sure(mention, *labels.sureness(scores, model.card, stretch))
                if is_doubted
                else mention
            )
        mentions = [m for m in found if m and m.text.lower() not in _NO_NEED]
        chances = zip(spans, labels.misspelt(scores, model.card), strict=True)
        return mentions, [
            span
            for span, chance in chances
            if chance >= _MISSPELT or self._is_nearly_a_need(span, mentions)
        ]

    def _is_nearly_a_need(self, word: re.Match[str], mentions: Sequence[Mention]) -> bool:
        """A need of one unknown word, which is a slip or two from the name of an entry."""
        is_open = any((m.start, m.end) == word.span() and m.meaning in FORMS for m in mentions)
        if not is_open or word[0].lower() in self._loaded().vocabulary.words:
            return False
        return corrected(word[0], (), self._bank_words, {}) != word[0]

    def _if_sure(self, need: Mention, marked: float, meant: float, form: str) -> Mention | None:
        """A guess at a bank entry would be a wrong must. The request's own words are safer."""
        if need.part == "fact":
            return need if min(marked, meant) >= _A_FACT else None
        entry = self.bank.get(need.meaning)
        least = _A_KIND if need.part == "kind" else _MEANT  # a wrong kind empties the results
        if not entry or meant >= least or names(need.text, entry.affordance.words):
            return need
        part = "want" if need.part == "kind" else need.part
        return (
            need.model_copy(update={"meaning": form, "part": part}) if marked >= _MARKED else None
        )

    def _spelt(
        self, text: str, doubted: Sequence[re.Match[str]], mentions: Sequence[Mention]
    ) -> tuple[str, dict[str, str]]:
        """Names are left alone: they are matched against the catalogue's."""
        slips = {}
        for span in reversed(doubted[:_MAX_SLIPS]):
            around = next((m for m in mentions if m.start <= span.start() < m.end), None)
            if around and around.part in NAME_PARTS:
                continue
            entry = self.bank.get(around.meaning) if around and around.part in NEED_PARTS else None
            named = (entry.affordance.label, *entry.affordance.words) if entry else ()
            expected, ranks = lowered(" ".join(named)), self._loaded().vocabulary.words
            if (meant := corrected(span[0], expected, self._bank_words, ranks)) != span[0]:
                slips[span[0]] = meant
                text = text[: span.start()] + meant + text[span.end() :]
        return text, dict(reversed(slips.items()))

    @cached_property
    def _bank_words(self) -> frozenset[str]:
        """Its names of one word, and those of two run together."""
        named = (word for entry in self.bank.values() for word in entry.affordance.words)
        return frozenset("".join(parts) for name in named if len(parts := lowered(name)) < 3)

    def _loaded(self) -> Tagger:
        with self._lock:
            self._model = self._model or _load(self.files.ensure(self._progress))
            return self._model
