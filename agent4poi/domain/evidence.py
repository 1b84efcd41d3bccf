"""Evidence as it is stored, and the verbatim passages that verdicts quote from it."""

from typing import Literal

from pydantic import Field

from agent4poi.domain.base import Value

Modality = Literal["photo", "review", "description", "metadata"]


class Passage(Value):
    """An exact excerpt of one piece of evidence, or one stated fact."""

    modality: Modality
    text: str
    date: str | None = None
    """`YYYY-MM-DD`."""
    source: str | None = None
    document: int = Field(default=0, ge=0)
    """Which of the venue's reviews or photos it is from."""
    voice: int | None = Field(default=None, exclude_if=lambda number: number is None)
    """Where an author has written again, the `document` of their newest."""
    step: str | None = Field(default=None, exclude_if=lambda name: name is None)
    """The added step that cited it."""

    @property
    def speaker(self) -> tuple[str, int | str]:
        """The same for all that one author wrote of the venue, so that they count once."""
        if self.modality == "metadata":
            return self.modality, self.text
        return self.modality, self.document if self.voice is None else self.voice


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
