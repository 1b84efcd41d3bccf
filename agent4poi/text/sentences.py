"""Cuts evidence into the verbatim passages that verdicts quote."""

import re
from collections.abc import Iterable, Iterator

from agent4poi.domain.evidence import Evidence, Passage
from agent4poi.text.words import lowered, word_set

MAX_PASSAGE = 420  # characters, or about as many as the judge reads
_SENTENCE_END = re.compile(
    r"(?:(?<=[.!?。！？])|(?=[\n\t]))(?:"  # most places fail here, which is three times as fast
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|Mt|Ft|Jr|vs|oz|lb)\.)(?<!\bMrs\.)(?<!\b[ei]\.[ge]\.)\s+"
    r"|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]|I )|(?<=!!)(?=[A-Z])"  # with the space left out
    r"|(?<=[。！？])|[\n\t]+)"
)
# Where a sentence that runs on is cut, the best place first.
_BREAKS = [*map(re.compile, (r"(?<=;)\s|\s[-–—]+\s|(?<=\.\.\.)(?!\.)", r"(?<=,)\s", r"\s"))]
_LETTER = re.compile(r"[^\W_]")
_GRAMMAR = word_set(
    "a an the and or but of to in on at for with is are was were it i we they you this that no not"
)
_LIST = 8  # words


def split_sentences(text: str) -> list[str]:
    """Whole sentences, unless one is too long to be read. Each is a substring of the text."""
    pieces = (piece for sentence in _SENTENCE_END.split(text) for piece in _cut(sentence))
    return [piece.lstrip(".)").strip() for piece in pieces if _LETTER.search(piece)]


def is_keyword_list(text: str) -> bool:
    """English words with no grammar between them, which assert nothing."""
    if len(every := lowered(text)) < _LIST or not _GRAMMAR.isdisjoint(every):
        return False
    items = text.count(",") + 1
    return items == 1 or len(every) < 1.5 * items  # unlike "Great tea, friendly staff, ..."


def to_passages(evidence: Iterable[Evidence]) -> list[Passage]:
    """Newest first. Photos and texts are numbered apart, so a new review moves no photo."""
    ordered = sorted(evidence, key=lambda item: (item.time or "", item.text), reverse=True)
    photos = [item for item in ordered if item.modality == "photo"]
    return [*_numbered(photos), *_numbered([item for item in ordered if item.modality != "photo"])]


def _numbered(evidence: list[Evidence]) -> Iterator[Passage]:
    """A sentence is given once, however often it was posted."""
    said: set[tuple[str, ...]] = set()
    newest: dict[str, int] = {}
    for number, item in enumerate(evidence):
        voice = newest.setdefault(item.user_id, number) if item.user_id else number
        for sentence in split_sentences(item.text):
            if (wording := lowered(sentence)) not in said:
                said.add(wording)
                yield Passage(
                    modality=item.modality,
                    text=sentence,
                    date=item.time[:10] if item.time else None,
                    source=item.source,
                    document=number,
                    voice=None if voice == number else voice,
                )


def _cut(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > MAX_PASSAGE:
        reach = start + MAX_PASSAGE // 3, start + MAX_PASSAGE
        places = ([found.start() for found in kind.finditer(sentence, *reach)] for kind in _BREAKS)
        end = next((some[-1] for some in places if some), reach[1])
        yield sentence[start:end]
        start = end
    yield sentence[start:]
