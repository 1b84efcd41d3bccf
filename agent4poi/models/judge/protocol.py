"""The contract of whatever judges passages for the embedded reasoner."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from agent4poi.domain.affordance import Affordance

Sides = tuple[float, float]
"""How likely a passage is to speak for a question, and how likely against it."""


@runtime_checkable
class PassageJudge(Protocol):
    @property
    def identity(self) -> str:
        """Changes whenever its scores would. It goes into cache keys, and names a calibration."""

    def weigh(self, pairs: Sequence[tuple[Affordance, str]]) -> Sequence[Sides]:
        """For each affordance's `question` and a passage, whatever the other pairs are.

        From 0.5 upward, the passage may be quoted on that side. Threads call it at once.
        """
