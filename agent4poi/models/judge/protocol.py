"""The contract of whatever judges passages for the embedded reasoner."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable


@runtime_checkable
class PassageJudge(Protocol):
    @property
    def identity(self) -> str:
        """Changes whenever its scores would. It goes into cache keys, and names a calibration."""

    def entails(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each passage and statement, the probability that the one says the other."""
