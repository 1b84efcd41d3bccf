"""How long a call may take, when it is tried again, and when a request stops calling."""

import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from typing import TypeVar
from weakref import WeakKeyDictionary

from agent4poi.models.chat.failures import is_connection_error, is_out_of_quota, is_timeout
from agent4poi.models.meter import Meter, active_meter

Result = TypeVar("Result")

_LONGEST_PAUSE_S = 120  # a server that asks for more is not waited for
_SILENT_CALLS = 2  # one may be a venue's bad luck


def within(seconds: float | None, call: Callable[[], Result]) -> Result:
    """A client's own timeout is for each read, if it has one, so a trickle would outlast it."""
    if seconds is None:
        return call()
    outcome: Future[Result] = Future()

    def work() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    # Not a pool's thread, which would keep the process from ending.
    threading.Thread(target=copy_context().run, args=[work], daemon=True).start()
    return outcome.result(min(seconds, threading.TIMEOUT_MAX))


def pause_after(error: Exception, failures: int) -> float | None:
    """Seconds before the next try, or None if it would fail too. As OpenAI's SDK reckons them."""
    status = getattr(error, "status_code", None) or 0
    passes = status in (408, 409, 429) or status >= 500
    if is_out_of_quota(error) or not (passes or is_timeout(error) or is_connection_error(error)):
        return None
    headers = getattr(getattr(error, "response", None), "headers", {})
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if (value := headers.get(name, "")).replace(".", "", 1).isdecimal():
            asked = float(value) * unit
            return asked if asked <= _LONGEST_PAUSE_S else None
    return min(0.5 * 2.0**failures, 8) * random.uniform(0.75, 1)


class Silence:
    """Notices a server that has stopped answering, so that not every call waits for it."""

    def __init__(self) -> None:
        self._last_answer = 0.0
        self._unanswered: WeakKeyDictionary[Meter, int] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def answered(self) -> None:
        with self._lock:
            self._last_answer = time.monotonic()
            self._unanswered.clear()

    def timed_out(self, started: float) -> None:
        with self._lock:
            if (request := active_meter()) and self._last_answer < started:
                self._unanswered[request] = self._unanswered.get(request, 0) + 1

    def is_hopeless(self) -> bool:
        """For this request. The next one tries afresh."""
        request = active_meter()
        return request is not None and self._unanswered.get(request, 0) >= _SILENT_CALLS
