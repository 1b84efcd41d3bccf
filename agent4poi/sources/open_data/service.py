"""One public service: a request at a time, within its rate, and saved so that a fetch resumes."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_exponential

from agent4poi.domain.base import digest
from agent4poi.errors import ServiceError
from agent4poi.progress import Progress

_TRIES = 4
_LONGEST_WAIT_S = 300
_FRESH_S = 24 * 3600
_MAX_REPLY = 200 << 20  # bytes
_TRANSIENT = (429, 500, 502, 503, 504)


class Busy(Exception):
    """A failure that may pass."""

    def __init__(self, cause: str, wait_s: float = 0) -> None:
        super().__init__(cause)
        self.wait_s = wait_s


@dataclass
class Service:
    name: str
    url: str
    client: httpx.Client
    saved: Path
    progress: Progress
    gap_s: float
    """Between the end of one request and the start of the next."""
    backoff_s: float
    """The least wait after a failure."""
    _ready_at: float = 0

    def ask(self, fields: dict[str, str], check: Callable[[Any], None], method: str = "GET") -> Any:
        """`check` raises on a reply that came with HTTP 200 but is an error, which is not saved."""
        file = self.saved / f"{digest(self.url, fields)}.json"
        if file.is_file() and time.time() - file.stat().st_mtime < _FRESH_S:
            return json.loads(file.read_bytes())
        retrying = Retrying(
            retry=retry_if_exception_type(Busy),
            wait=lambda s: max(_error(s).wait_s, wait_exponential(self.backoff_s)(s)),
            stop=lambda s: s.attempt_number == _TRIES or s.upcoming_sleep > _LONGEST_WAIT_S,
            before_sleep=lambda s: self.progress.say(
                f"{self.name}: {_error(s)}. Trying again in {s.upcoming_sleep:.0f} s."
            ),
            sleep=time.sleep,
            reraise=True,
        )
        try:
            for attempt in retrying:
                with attempt:
                    check(reply := _parsed(content := self._send(method, fields)))
        except Busy as error:
            raise ServiceError(
                f"{self.name} is not answering ({error}). What was fetched is kept for a day: "
                "run the command again later to go on."
            ) from None
        self.saved.mkdir(exist_ok=True)
        file.with_suffix(".partial").write_bytes(content)
        file.with_suffix(".partial").replace(file)
        return reply

    def _send(self, method: str, fields: dict[str, str]) -> bytes:
        time.sleep(max(0.0, self._ready_at - time.monotonic()))
        params, data = (fields, None) if method == "GET" else (None, fields)
        content = bytearray()
        try:
            with self.client.stream(method, self.url, params=params, data=data) as response:
                self._check_status(response)
                for chunk in response.iter_bytes():
                    content += chunk
                    if len(content) > _MAX_REPLY:
                        raise ServiceError(f"{self.name} sent more than {_MAX_REPLY >> 20} MB.")
        except (httpx.InvalidURL, httpx.UnsupportedProtocol):
            raise ServiceError(f"The address that is set for {self.name} is no URL.") from None
        except httpx.HTTPError as error:
            raise Busy(f"the connection failed: {str(error) or type(error).__name__}") from None
        finally:
            self._ready_at = time.monotonic() + self.gap_s
        return bytes(content)

    def _check_status(self, response: httpx.Response) -> None:
        status, wait = response.status_code, response.headers.get("Retry-After", "")
        if status in _TRANSIENT:
            raise Busy(f"HTTP {status}", float(wait) if wait.isdecimal() else 0)
        if status != 200:  # a redirect too: only the address that was set is ever called
            hint = " Say who you are with AGENT4POI_CONTACT." if status in (403, 406) else ""
            raise ServiceError(f"{self.name} refused the request (HTTP {status}).{hint}")


def _parsed(content: bytes) -> Any:
    try:
        return json.loads(content)
    except ValueError:
        raise Busy("its reply was not JSON") from None


def _error(state: RetryCallState) -> Any:
    return state.outcome and state.outcome.exception()
