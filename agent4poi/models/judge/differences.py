"""The judge's folder: its card, and its differences from the base model."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from agent4poi.models.deberta.differences import BaseCard, Floats, read_folder

CARD = "judge.json"

_Probability = Annotated[float, Field(gt=0, lt=1)]


class Card(BaseCard):
    format: Literal[1] = 1
    quote_for: _Probability
    """A passage is quoted for when P(for) / (P(for) + P(neither)) is about this or more."""
    quote_against: _Probability


def read_differences(folder: Path) -> tuple[Card, dict[str, Floats]]:
    return read_folder(folder, "judge", Card)
