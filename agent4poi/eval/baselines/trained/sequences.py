"""Visits as runs of inputs, each input with the visit that followed it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from agent4poi.ranking.learned.log import DAY, Ints, Visits


class Batch(NamedTuple):
    """Padded on the right, so that under causal attention no real position sees the padding."""

    users: Tensor
    venues: Tensor
    times: Tensor
    """The half hour of the day, as a share of it."""
    next_venues: Tensor
    next_times: Tensor
    scored: Tensor
    """The positions to predict from."""


@dataclass(frozen=True)
class Runs:
    """`spans` holds the start and the end of each run's inputs, as places in `visits`."""

    visits: Visits
    spans: Ints
    last_only: bool = False

    @classmethod
    def to_learn(cls, visits: Visits, length: int, by_trajectory: bool) -> "Runs":
        """Every visit but its user's last is an input once."""
        starts = _starts(visits, by_trajectory)
        ends = np.append(starts[1:], len(visits))
        ends -= np.append(np.diff(visits.users) != 0, True)[ends - 1]
        spans = [
            (max(start, end - length), end)
            for start, last in zip(starts.tolist(), ends.tolist(), strict=True)
            for end in range(last, start, -length)
        ]
        return cls(visits, np.array(spans, dtype=np.int64).reshape(-1, 2))

    @classmethod
    def before(cls, visits: Visits, ends: Ints, length: int, by_trajectory: bool) -> "Runs":
        """What leads up to each of these places."""
        starts = _starts(visits, by_trajectory)
        first = np.maximum(starts[starts.searchsorted(ends - 1, "right") - 1], ends - length)
        return cls(visits, np.column_stack([first, ends]), last_only=True)

    def batches(
        self, size: int, device: str, random: np.random.Generator | None = None
    ) -> Iterator[Batch]:
        """Of about `size` positions, in runs of like length."""
        lengths = self.spans[:, 1] - self.spans[:, 0]
        order = np.argsort(lengths * (random.uniform(1, 1.5, len(lengths)) if random else 1))
        groups = np.split(order, np.flatnonzero(np.diff(lengths[order].cumsum() // size)) + 1)
        for number in random.permutation(len(groups)) if random else range(len(groups)):
            yield self._batch(self.spans[groups[number]], device)

    def _batch(self, spans: Ints, device: str) -> Batch:
        visits, starts, ends = self.visits, spans[:, :1], spans[:, 1:]
        places = starts + np.arange((ends - starts).max())
        scored = places == ends - 1 if self.last_only else places < ends
        now, then = (np.minimum(places + step, len(visits) - 1) for step in (0, 1))
        times = [(visits.seconds[at] % DAY // 1800 / 48).astype(np.float32) for at in (now, then)]
        columns = (
            visits.users[now],
            visits.venues[now],
            times[0],
            visits.venues[then],
            times[1],
            scored,
        )
        return Batch(*(torch.from_numpy(column).to(device) for column in columns))


def joined(parts: Sequence[Visits]) -> tuple[Visits, Ints]:
    """In order of user and time, with the number of the part that each came from."""
    users, venues, seconds, timed = (
        np.concatenate([getattr(part, name) for part in parts])
        for name in ("users", "venues", "seconds", "timed")
    )
    order = np.lexsort((seconds, users))
    origins = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    return Visits(parts[0].names, users, venues, seconds, timed)[order], origins[order]


def _starts(visits: Visits, by_trajectory: bool) -> Ints:
    breaks = (np.diff(visits.users) != 0) | (by_trajectory & (np.diff(visits.seconds) > DAY))
    return np.flatnonzero(np.append(True, breaks))
