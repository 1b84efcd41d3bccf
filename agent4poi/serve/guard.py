"""Who may call the service, with how much, and how many at once."""

import hmac
import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agent4poi.errors import InputError

MAX_BODY = 1 << 20  # bytes
_OPEN = ("/", "/health", "/openapi.json")  # they hold nothing of the catalogue


@dataclass(frozen=True)
class Policy:
    token: str | None = field(default=None, repr=False)
    hosts: Sequence[str] = ()
    """Names that the service is reached by, beside localhost and bare addresses."""
    in_flight: int = 32

    def check_binding(self, host: str) -> None:
        address = _address(host)
        if not (self.token or host == "localhost" or (address and address.is_loopback)):
            raise InputError(f"Others can reach {host}, so set a token in AGENT4POI_TOKEN.")


class Guard:
    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app, self._policy, self._working = app, policy, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        is_open = scope["path"] in _OPEN or scope["path"].startswith("/page/")
        refusal = self._refusal(Headers(scope=scope), is_open=is_open)
        body = None if refusal else await _body(receive)
        if body is None:
            refusal = refusal or _too_large()
        elif not is_open and self._working >= self._policy.in_flight:
            refusal = refuse(503, "The service is busy. Try again.", {"Retry-After": "1"})
        if refusal:
            await refusal(scope, receive, send)
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def again() -> Message:
            return unread.pop() if unread else await receive()

        self._working += not is_open
        try:
            await self._app(scope, again, send)
        finally:
            self._working -= not is_open

    def _refusal(self, headers: Headers, *, is_open: bool) -> JSONResponse | None:
        host, origin, token = headers.get("host", ""), headers.get("origin"), self._policy.token
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            name = ""
        # A page elsewhere can point its own name at this machine, but not a bare address.
        if not (_address(name) or name in ("localhost", *map(str.lower, self._policy.hosts))):
            return refuse(400, "That host name is not allowed. Add it with --allow-host.")
        if origin is not None and origin.lower().partition("://")[2] != host.lower():
            return refuse(403, "Pages of another origin may not call this service.")
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if token and not is_open:
            is_right = hmac.compare_digest(given.encode("latin-1"), token.encode())
            if scheme.lower() != "bearer" or not is_right:
                return refuse(401, "The token is missing or wrong.", {"WWW-Authenticate": "Bearer"})
        length = headers.get("content-length", "")
        return _too_large() if length.isdecimal() and int(length[:20]) > MAX_BODY else None


def refuse(status: int, reason: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"error": reason.encode(errors="replace").decode()}, status, headers)


def _too_large() -> JSONResponse:
    return refuse(413, f"A request may have at most {MAX_BODY >> 20} MB.")


async def _body(receive: Receive) -> bytes | None:
    body = bytearray()
    while len(body) <= MAX_BODY:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= MAX_BODY:
            return bytes(body)
    return None


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
