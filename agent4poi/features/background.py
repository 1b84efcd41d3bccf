"""Runs prefetches in one thread, and only while no live request is running."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from agent4poi.errors import ModelError

_WAITING = 100
_USEFUL_S = 15 * 60


class Background:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._live = 0
        self._closed = False
        self._jobs: deque[tuple[float, Callable[[], None], Future[None]]] = deque()
        self._thread: threading.Thread | None = None

    @contextmanager
    def live(self) -> Iterator[None]:
        with self._changed:
            self._live += 1
        try:
            yield
        finally:
            with self._changed:
                self._live -= 1
                self._changed.notify_all()

    def pause(self) -> None:
        """A job calls this before each piece of work."""
        with self._changed:
            self._changed.wait_for(lambda: self._closed or not self._live)
            if self._closed:
                raise ModelError("The agent was closed.")

    def submit(self, job: Callable[[], None]) -> Future[None]:
        """The future is cancelled if the job's turn comes too late, or too many wait."""
        future: Future[None] = Future()
        with self._changed:
            self._jobs.append((time.monotonic(), job, future))
            if len(self._jobs) > _WAITING:
                self._jobs.popleft()[2].cancel()
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()
        return future

    def close(self) -> None:
        with self._changed:
            self._closed, thread = True, self._thread
            self._changed.notify_all()
        if thread:
            thread.join()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or not self._live)
                if not self._jobs:
                    self._thread = None
                    return
                asked, job, future = self._jobs.popleft()
            if self._closed or time.monotonic() - asked > _USEFUL_S:
                future.cancel()
            if future.set_running_or_notify_cancel():
                try:
                    job()
                    future.set_result(None)
                except Exception as error:
                    future.set_exception(error)
