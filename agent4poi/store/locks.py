"""Lets one thread at a time compute a result, so that the others find it in the cache."""

import threading
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager


class KeyLocks:
    def __init__(self) -> None:
        self._held: set[Hashable] = set()
        self._changed = threading.Condition()

    @contextmanager
    def on(self, keys: Iterable[Hashable]) -> Iterator[None]:
        """Takes all of the keys at once, which rules out a deadlock."""
        wanted = set(keys)
        with self._changed:
            self._changed.wait_for(lambda: wanted.isdisjoint(self._held))
            self._held |= wanted
        try:
            yield
        finally:
            with self._changed:
                self._held -= wanted
                self._changed.notify_all()
