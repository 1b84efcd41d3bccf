"""Gathers the prompts of many threads, and so of many venues, into a model's batches."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Batcher(Generic[Item]):
    """Nothing waits for a batch to fill: one forms while the earlier ones run."""

    def __init__(self, score: Callable[[list[Item]], list[float]], size: int, lanes: int) -> None:
        self._score, self._size, self._free = score, size, lanes
        self._waiting: deque[tuple[Item, Future[float]]] = deque()
        self._changed = threading.Condition()

    def __call__(self, items: Sequence[Item]) -> list[float]:
        mine: list[Future[float]] = [Future() for _ in items]
        with self._changed:
            self._waiting.extend(zip(items, mine, strict=True))
            self._changed.notify_all()
        while batch := self._next_batch(mine):
            try:
                scores = self._score([item for item, _ in batch])
                for (_, future), score in zip(batch, scores, strict=True):
                    future.set_result(score)
            except BaseException as error:
                for _, future in batch:
                    future.set_exception(error)
            with self._changed:
                self._free += 1
                self._changed.notify_all()
        return [future.result() for future in mine]

    def _next_batch(self, mine: list[Future[float]]) -> list[tuple[Item, Future[float]]]:
        """Empty once this thread's own are scored. Until then it scores anyone's."""
        with self._changed:
            while not all(future.done() for future in mine):
                if self._free and self._waiting:
                    share = max(self._size // 2, -(-len(self._waiting) // self._free))
                    self._free -= 1
                    count = min(self._size, share, len(self._waiting))
                    return [self._waiting.popleft() for _ in range(count)]
                self._changed.wait()
        return []
