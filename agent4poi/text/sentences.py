"""Cuts evidence into the verbatim passages that verdicts quote."""

import re
import textwrap
from collections.abc import Iterable

from agent4poi.domain.evidence import Evidence, Passage

MAX_PASSAGE = 240  # characters; the embedded judge's cost grows with length
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z]\.)\s+|(?<=[。！？])|\n+")


def split_sentences(text: str) -> list[str]:
    """Sentences, cut at a space where they are too long. Each is a substring of the text."""
    pieces = []
    for sentence in _SENTENCE_END.split(text):
        if len(sentence) <= MAX_PASSAGE:
            pieces.append(sentence)
        else:
            pieces += textwrap.wrap(
                sentence, MAX_PASSAGE, expand_tabs=False, replace_whitespace=False
            )
    return [piece.strip() for piece in pieces if any(c.isalnum() for c in piece)]


def to_passages(evidence: Iterable[Evidence]) -> list[Passage]:
    """Newest first. Photos and texts are numbered apart, so a new review moves no photo."""
    ordered = sorted(evidence, key=lambda item: (item.time or "", item.text), reverse=True)
    photos = [item for item in ordered if item.modality == "photo"]
    texts = [item for item in ordered if item.modality != "photo"]
    return [
        Passage(
            modality=item.modality,
            text=sentence,
            date=item.time[:10] if item.time else None,
            source=item.source,
            document=number,
        )
        for items in (photos, texts)
        for number, item in enumerate(items)
        for sentence in split_sentences(item.text)
    ]
