"""Signalling for players who typed an address: `GET /v1/join`, then `POST /v1/join/{id}`."""

import ssl
from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import NoReturn

import msgspec
import trio

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.http.connections import Connections, linger
from wildrock.protocol.http.exchange import Request, Response, exchange
from wildrock.protocol.nethernet.signalling import tls
from wildrock.protocol.nethernet.signalling.answerer import Answerer, IdentityRefused, Observer
from wildrock.protocol.transport import ServerStatus

MAX_CONNECTIONS = 128  # with the rest, within macOS's default of 256 open files
CONNECTION_TIMEOUT = 15.0
_PATH = "/v1/join"

Address = tuple[str, int]


class HttpSignalling:
    def __init__(
        self,
        answerer: Answerer,
        status: Callable[[], ServerStatus],
        observer: Observer,
        certificate: Callable[[], ssl.SSLContext] | None = None,
    ) -> None:
        self._answerer = answerer
        self._status = status
        self._observer = observer
        self._certificate = certificate
        self._connections = Connections(MAX_CONNECTIONS, CONNECTION_TIMEOUT)

    async def serve(self, listeners: Sequence[trio.SocketListener]) -> NoReturn:
        await trio.serve_listeners(self._serve_connection, list(listeners))

    async def _serve_connection(self, stream: trio.SocketStream) -> None:
        try:
            client, local = stream.socket.getpeername()[:2], stream.socket.getsockname()[0]
        except OSError:  # gone already
            return
        with self._connections.admit(client) as life:
            await self._connections.wait_for_turn(client)
            try:
                await self._converse(stream, client, local)
            except (trio.BrokenResourceError, OSError) as error:
                self._observer.step(client, f"the connection broke: {error.__cause__ or error}")
            except Exception as error:
                self._observer.bug(client, error)
        if life.cancelled_caught:
            self._observer.step(client, "dropped a connection that was too slow")

    async def _converse(self, stream: trio.SocketStream, client: Address, local: str) -> None:
        async def respond(request: Request) -> Response:
            response = await self._route(request, client, local)
            asked = f"{request.method} {request.path} for host {request.host}"
            self._observer.step(client, f"{asked}: {response.status.value}")
            return response

        if not await tls.begins_with_hello(stream):
            await exchange(stream, respond)
        elif self._certificate:
            self._observer.step(client, "began TLS")
            secure = trio.SSLStream(
                stream, self._certificate(), server_side=True, https_compatible=True
            )
            await exchange(secure, respond)
        else:
            self._observer.step(client, "declined TLS, so that the game tries plain HTTP")
            await tls.decline(stream)
        await linger(stream)

    async def _route(self, request: Request, client: Address, local: str) -> Response:
        path = request.path.removesuffix("/")
        if path == _PATH:
            if request.method not in ("GET", "HEAD"):
                return Response.error(HTTPStatus.METHOD_NOT_ALLOWED, allow="GET, HEAD")
            return Response(HTTPStatus.OK, "application/json", _describe(self._status()))
        if not path.startswith(f"{_PATH}/"):
            return Response.error(HTTPStatus.NOT_FOUND)
        if request.method != "POST":
            return Response.error(HTTPStatus.METHOD_NOT_ALLOWED, allow="POST")
        offer = request.body.decode(errors="replace")
        try:
            answer = await self._answerer.answer(offer, client, local, request.host)
        except IdentityRefused as error:
            return Response.error(HTTPStatus.FORBIDDEN, str(error))
        except ProtocolError as error:
            return Response.error(HTTPStatus.BAD_REQUEST, str(error))
        return Response(HTTPStatus.OK, "application/sdp", answer.description.encode())


def _describe(status: ServerStatus) -> bytes:
    return msgspec.json.encode(
        {
            "name": status.name,
            "protocol": status.protocol,
            "version": status.version,
            "level": status.level_name,
            "players": status.players,
            "maxPlayers": status.max_players,
            "gameType": status.game_type,
        }
    )
