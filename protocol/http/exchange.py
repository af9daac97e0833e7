"""One HTTP request and its response, on any stream."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from http import HTTPStatus

import h11
import trio

MAX_HEAD_BYTES = 16 * 1024
MAX_BODY_BYTES = 128 * 1024  # an offer takes a few thousand
MAX_BODY_PIECES = 256  # chunks or reads, each of which costs as much as a whole request


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    path: str
    host: str
    body: bytes
    query: str
    authorization: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Response:
    status: HTTPStatus
    content_type: str
    body: bytes
    headers: tuple[tuple[str, str], ...] = ()

    @classmethod
    def error(cls, status: HTTPStatus, text: str = "", allow: str = "") -> "Response":
        body = f"{text or status.phrase}\n".encode(errors="replace")
        return cls(status, "text/plain; charset=utf-8", body, (("Allow", allow),) if allow else ())


async def exchange(
    stream: trio.abc.Stream, respond: Callable[[Request], Awaitable[Response]]
) -> None:
    connection = h11.Connection(h11.SERVER, max_incomplete_event_size=MAX_HEAD_BYTES)
    request = None
    try:
        request = await _read_request(stream, connection)
        if request is None:
            return
        response = await respond(request)
    except h11.RemoteProtocolError as error:
        response = Response.error(HTTPStatus(error.error_status_hint))
    headers = [
        ("Content-Type", response.content_type),
        ("Content-Length", str(len(response.body))),
        ("Cache-Control", "no-store"),
        ("Connection", "close"),
        *response.headers,
    ]
    head = h11.Response(status_code=response.status, reason=response.status.phrase, headers=headers)
    body = b"" if request and request.method == "HEAD" else response.body
    await stream.send_all(connection.send(head) + body)


async def _read_request(stream: trio.abc.Stream, connection: h11.Connection) -> Request | None:
    """None if the client left without a word, as port checkers do."""
    head = await _next_event(stream, connection)
    if not isinstance(head, h11.Request):
        return None
    if connection.they_are_waiting_for_100_continue:
        go_on = h11.InformationalResponse(status_code=HTTPStatus.CONTINUE, headers=[])
        await stream.send_all(connection.send(go_on))
    body, pieces = bytearray(), 0
    while isinstance(event := await _next_event(stream, connection), h11.Data):
        body += event.data
        pieces += 1
        if len(body) > MAX_BODY_BYTES or pieces > MAX_BODY_PIECES:
            raise h11.RemoteProtocolError("too long", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        await trio.lowlevel.checkpoint()
    path, _, query = head.target.decode("latin-1").partition("?")
    headers = dict(head.headers)
    return Request(
        method=head.method.decode(),
        path=path,
        host=headers.get(b"host", b"").decode("latin-1"),
        body=bytes(body),
        query=query,
        authorization=headers.get(b"authorization", b""),
    )


async def _next_event(stream: trio.abc.Stream, connection: h11.Connection) -> object:
    while (event := connection.next_event()) is h11.NEED_DATA:
        connection.receive_data(bytes(await stream.receive_some(MAX_HEAD_BYTES)))
    return event
