"""Evidence as it is stored, and the verbatim passages that verdicts quote from it."""

import re
import textwrap
from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from agent4poi.domain.base import Value

Modality = Literal["photo", "review", "description", "metadata"]

MAX_PASSAGE = 240  # characters; the embedded judge's cost grows with length
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z]\.)\s+|(?<=[。！？])|\n+")


class Passage(Value):
    """An exact excerpt of one piece of evidence, or one stated fact."""

    modality: Modality
    text: str
    date: str | None = None
    """`YYYY-MM-DD`."""
    source: str | None = None
    document: int = Field(default=0, ge=0)
    """Which of the venue's reviews or photos it is from, so that one voice counts once."""
    step: str | None = Field(default=None, exclude_if=lambda name: name is None)
    """The added step that cited it."""


class Evidence(Value):
    """A review, a tip, a guide's description, or the description of a photo."""

    id: str = Field(min_length=1)
    venue_id: str = Field(min_length=1)
    modality: Literal["photo", "review", "description"]
    text: str = Field(min_length=1)
    time: str | None = None
    """ISO 8601 in the venue's local time: a date alone where the hour is not known."""
    source: str | None = None
    user_id: str | None = None
    rating: float | None = None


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
