"""The admin port's socket and routes."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from http import HTTPStatus
from importlib.resources import files
from ipaddress import ip_address
from pathlib import PurePath

import trio

from wildrock.protocol.http.connections import Connections, linger
from wildrock.protocol.http.exchange import Request, Response, exchange
from wildrock.server.admin import metrics
from wildrock.server.admin.desk import Desk, Unanswered
from wildrock.server.admin.guard import Guard
from wildrock.server.admin.inspector import Inspector
from wildrock.server.config import Settings
from wildrock.server.game import Game
from wildrock.server.network.reporting import format_address
from wildrock.server.network.sockets import claim

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 32
_CONNECTION_SECONDS = 15.0
_LOOPBACK = "127.0.0.1"
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = (
    ("Content-Security-Policy", _POLICY),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
)


@contextmanager
def claim_admin_port(settings: Settings) -> Iterator[tuple[socket.socket, Guard] | None]:
    """None if it is off. Raises ConfigError or NetworkError."""
    if not settings.admin_port:
        yield None
        return
    address = settings.admin_ip or _LOOPBACK
    guard = Guard(address, settings.admin_token)
    with claim(socket.SOCK_STREAM, address, settings.admin_port, "admin-port", "admin-ip") as sock:
        yield sock, guard


class AdminPort:
    """`serve` runs on the network thread, and the rest on the world thread."""

    def __init__(self, game: Game, listening: socket.socket, guard: Guard) -> None:
        self._game, self._socket, self._guard = game, listening, guard
        self._metrics = metrics.Metrics()
        self._desk = Desk()
        self._inspector = Inspector(game, self._desk)
        self._connections = Connections(MAX_CONNECTIONS, _CONNECTION_SECONDS)
        self._page = _read_page()
        self._faults_logged: set[type] = set()

    @property
    def url(self) -> str:
        host, port = self._socket.getsockname()[:2]
        host = "localhost" if ip_address(host).is_unspecified else host
        return f"http://{format_address((host, port))}/"

    def note_tick(self, seconds: float) -> None:
        self._metrics.note_tick(self._game, seconds)

    def answer_pages(self) -> None:
        self._desk.answer()

    async def serve(self) -> None:
        # A copy, so that the world thread may close its own while this thread still listens.
        with trio.socket.from_stdlib_socket(self._socket.dup()) as sock:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._inspector.tidy)
                await trio.serve_listeners(self._serve_connection, [trio.SocketListener(sock)])

    async def _serve_connection(self, stream: trio.SocketStream) -> None:
        try:
            client = stream.socket.getpeername()
            with self._connections.admit(client):
                await self._connections.wait_for_turn(client)
                await exchange(stream, self._respond)
                await linger(stream)
        except (trio.BrokenResourceError, OSError):
            return  # Pages close, and probes hang up.
        except Exception as error:
            self._log_fault(error)

    async def _respond(self, request: Request) -> Response:
        try:
            response = await self._route(request)
        except Unanswered:
            response = Response.error(HTTPStatus.SERVICE_UNAVAILABLE)
        except Exception as error:
            self._log_fault(error)
            response = Response.error(HTTPStatus.INTERNAL_SERVER_ERROR)
        return replace(response, headers=response.headers + _HEADERS)

    async def _route(self, request: Request) -> Response:
        public = request.path == "/healthz" or request.path in self._page
        if refusal := self._guard.refusal(request, public=public):
            return refusal
        if request.method not in ("GET", "HEAD"):
            return Response.error(HTTPStatus.METHOD_NOT_ALLOWED, allow="GET, HEAD")
        if request.path == "/healthz":
            if self._metrics.ticking:
                return Response(HTTPStatus.OK, "text/plain", b"OK\n")
            return Response.error(HTTPStatus.SERVICE_UNAVAILABLE)
        if request.path == "/metrics":
            return Response(HTTPStatus.OK, metrics.CONTENT_TYPE, self._metrics.render())
        return self._page.get(request.path) or await self._inspector.respond(request)

    def _log_fault(self, error: Exception) -> None:
        """Once, since a page asks again several times a second."""
        if type(error) not in self._faults_logged:
            self._faults_logged.add(type(error))
            log.error("The admin port failed to answer a request", exc_info=error)


def _read_page() -> dict[str, Response]:
    """Read once, so that no request ever names a file."""
    page = {
        f"/{file.name}": Response(HTTPStatus.OK, content_type, file.read_bytes())
        for file in (files("wildrock.server.admin") / "page").iterdir()
        if (content_type := _CONTENT_TYPES.get(PurePath(file.name).suffix))
    }
    return page | {"/": page["/index.html"]}
