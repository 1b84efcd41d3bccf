"""`agent4poi serve` and `agent4poi mcp`."""

import os
import signal
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from agent4poi.cli import groups, options
from agent4poi.cli.terminal import errors
from agent4poi.errors import InputError

if TYPE_CHECKING:
    from agent4poi.agent import Agent4POI
    from agent4poi.serve.guard import Policy

_M_ARENA_MAX = -8  # from malloc.h

Host = Annotated[str, Option(help="Any but loopback needs a token in AGENT4POI_TOKEN.")]
Port = Annotated[int, Option(metavar="N", min=0, max=65535)]
Hosts = Annotated[
    list[str] | None, Option("--allow-host", metavar="NAME", help="A name that it is reached by.")
]


@groups.taking(opener=groups.agent)
def serve(
    opener: groups.Opener,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    hosts: Hosts = None,
    in_flight: Annotated[
        int, Option(metavar="N", min=1, max=40, help="Requests at once; more get a 503.")
    ] = 32,
) -> None:
    """Serve the HTTP API, and a page with a map."""
    with options.needing("serve"):
        from agent4poi.serve.api import make_app
    with opener(quiet=True) as agent:
        policy = _policy(agent, host, hosts, in_flight)
        _listen(make_app(agent, policy, invented=groups.is_demo(opener)), host, port, "/")


@groups.taking(opener=groups.agent)
def mcp(
    opener: groups.Opener,
    http: Annotated[bool, Option("--http", help="Over HTTP, in place of stdio.")] = False,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    hosts: Hosts = None,
    user: Annotated[str | None, Option(metavar="ID", help="Whom it recommends for.")] = None,
    near: options.Near = None,
) -> None:
    """Serve tools that find, recommend, profile, compare and plan to MCP clients."""
    with options.needing("mcp"):
        from mcp.server.transport_security import TransportSecuritySettings

        from agent4poi.serve.guard import Guard
        from agent4poi.serve.mcp_server import make_server
    fixed = {"user": user, "near": options.read_near(near)}
    with opener(quiet=True) as agent:
        server = make_server(agent, fixed)
        if not http:
            server.run()
            return
        by_our_guard = TransportSecuritySettings(enable_dns_rebinding_protection=False)
        app = server.streamable_http_app(stateless_http=True, transport_security=by_our_guard)
        _listen(Guard(app, _policy(agent, host, hosts)), host, port, "/mcp")


def _policy(
    agent: "Agent4POI", host: str, hosts: list[str] | None, in_flight: int = 32
) -> "Policy":
    from agent4poi.serve.guard import Policy

    token = agent.settings.token
    policy = Policy(token.get_secret_value() if token else None, [host, *(hosts or ())], in_flight)
    policy.check_binding(host)
    return policy


def _listen(app: Any, host: str, port: int, path: str) -> None:
    import socket

    import uvicorn

    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    shown = f"[{host}]" if ":" in host else host
    errors.print(f"Serving http://{shown}:{listener.getsockname()[1]}{path}", soft_wrap=True)
    _share_one_heap()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # uvicorn stops at it, and then raises it again
    config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=10)
    uvicorn.Server(config).run([listener])


def _share_one_heap() -> None:
    """glibc spreads threads over many heaps, and under load each grows to its own peak."""
    import ctypes
    import platform

    if platform.libc_ver()[0] == "glibc" and "MALLOC_ARENA_MAX" not in os.environ:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
