"""The TCP port, on loopback, as httpx and clients with worse manners see it."""

import ssl
from contextlib import AsyncExitStack

import httpx
import pytest
import trio

from tests.protocol.signalling.support import STATUS, Desk, offer
from tests.server.network.certificates import write_certificate
from wildrock.protocol.http import connections
from wildrock.protocol.nethernet.signalling import HttpSignalling, http

HOST = "127.0.0.1"
CHUNKED = b"POST /v1/join/1 HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"
GET = b"GET /v1/join HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"


async def listen(nursery, desk=None, certificate=None):
    desk = desk or Desk()
    listeners = await trio.open_tcp_listeners(0, host=HOST)
    signalling = HttpSignalling(desk.answerer, lambda: STATUS, desk, certificate)
    nursery.start_soon(signalling.serve, listeners)
    return listeners[0].socket.getsockname()[1]


async def ask(port, method, path, *, scheme="http", verify=False, **options):
    async with httpx.AsyncClient(trust_env=False, verify=verify, timeout=30) as client:
        return await client.request(method, f"{scheme}://{HOST}:{port}{path}", **options)


async def connect(port):
    return await trio.open_tcp_stream(HOST, port)


async def rest_of(stream):
    """Raises if the connection is reset, rather than closed."""
    return b"".join([data async for data in stream])


async def test_the_status_and_then_an_answer_that_names_the_typed_address(nursery):
    port = await listen(nursery)

    status = await ask(port, "GET", "/v1/join?anything")
    typed = {"Host": "203.0.113.5:30000"}
    answer = await ask(port, "POST", "/v1/join/any-id", content=offer(), headers=typed)

    assert status.headers["content-type"] == "application/json"
    assert status.text == (
        '{"name":"Meadow","protocol":2225,"version":"1.26.60","level":"Home",'
        '"players":3,"maxPlayers":20,"gameType":1}'
    )
    assert (answer.status_code, answer.headers["content-type"]) == (200, "application/sdp")
    assert " 203.0.113.5 30000 typ srflx " in answer.text


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("HEAD", "/v1/join", b"", 200),
        ("GET", "/", b"", 404),
        ("POST", "/v1/join", b"", 405),
        ("GET", "/v1/join/1", b"", 405),
        ("POST", "/v1/join/1", b"\xff\xfe", 400),
        pytest.param("POST", "/v1/join/1", offer(), 403, id="no identity"),
        pytest.param("POST", "/v1/join/1", bytes(1_000_000), 413, id="too long"),
    ],
)
async def test_other_requests_get_the_usual_statuses(nursery, method, path, body, status):
    port = await listen(nursery, Desk(online=True))
    assert (await ask(port, method, path, content=body)).status_code == status


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        pytest.param(b"\x10\x00\xf6\x05\x09localhost\r\n\r\n", b"400", id="a Java client"),
        pytest.param(b"GET / HTTP/1.1\r\nA: " + b"a" * 50_000, b"431", id="an endless header"),
        pytest.param(CHUNKED + b"1\r\nv\r\n" * 1000, b"413", id="a body in crumbs"),
        pytest.param(b"GET /v1/join HTTP/1.0\r\n\r\n", b"200", id="no host"),
    ],
)
async def test_what_no_browser_would_send_still_gets_a_reply(nursery, sent, status):
    async with await connect(await listen(nursery)) as stream:
        await stream.send_all(sent)
        assert (await rest_of(stream)).split()[1] == status


async def test_a_client_that_asks_before_sending_its_offer_is_told_to_go_on(nursery):
    head = f"POST /v1/join/1 HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: {len(offer())}\r\n"
    async with await connect(await listen(nursery)) as stream:
        await stream.send_all(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert (await stream.receive_some()).startswith(b"HTTP/1.1 100")
        await stream.send_all(offer().encode())
        assert (await rest_of(stream)).startswith(b"HTTP/1.1 200")


async def test_tls_is_declined_with_an_alert_and_no_reset_however_the_hello_is_cut(nursery):
    port = await listen(nursery)
    async with await connect(port) as stream:
        secure = trio.SSLStream(
            stream, ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), server_hostname=HOST
        )
        with pytest.raises(trio.BrokenResourceError) as failure:
            await secure.do_handshake()
    assert "HANDSHAKE_FAILURE" in failure.value.__cause__.reason

    async with await connect(port) as stream:
        await stream.send_all(b"\x16")
        assert await stream.receive_some() == bytes.fromhex("15030100020228")
        for _ in range(5):
            await stream.send_all(bytes(100_000))
        assert await rest_of(stream) == b""


async def test_with_a_certificate_one_port_speaks_both_and_survives_distrust(nursery, tmp_path):
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.load_verify_locations(cadata=write_certificate(tmp_path / "site.pem"))
    ours = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    ours.load_cert_chain(tmp_path / "site.pem")
    port = await listen(nursery, certificate=lambda: ours)

    with pytest.raises(httpx.ConnectError):
        await ask(port, "GET", "/", scheme="https", verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))

    for scheme in ("https", "http"):
        answer = await ask(
            port, "POST", "/v1/join/1", scheme=scheme, verify=trusting, content=offer()
        )
        assert answer.text.startswith("v=0")


async def test_a_request_that_never_ends_is_dropped(nursery, mock_clock):
    async with await connect(await listen(nursery)) as stream:
        await stream.send_all(GET[:-2])
        await trio.testing.wait_all_tasks_blocked(0.05)

        mock_clock.jump(http.CONNECTION_TIMEOUT)

        assert await rest_of(stream) == b""


async def test_requests_beyond_the_rate_wait_their_turn(nursery, monkeypatch, mock_clock):
    monkeypatch.setattr(connections, "REQUEST_BURST", 0)
    port = await listen(nursery)
    async with await connect(port) as first, await connect(port) as second:
        await first.send_all(GET)
        await second.send_all(GET)
        assert await rest_of(first)
        await trio.testing.wait_all_tasks_blocked(0.05)
        assert not second.socket.is_readable()

        mock_clock.jump(2 / connections.REQUESTS_PER_SECOND)

        assert (await rest_of(second)).startswith(b"HTTP/1.1 200")


async def test_idle_connections_make_way_for_a_player(nursery, monkeypatch, mock_clock):
    monkeypatch.setattr(http, "MAX_CONNECTIONS", 3)
    port = await listen(nursery)
    async with AsyncExitStack() as stack:
        streams = []
        for _ in range(4):
            streams.append(await stack.enter_async_context(await connect(port)))
            await trio.testing.wait_all_tasks_blocked(0.02)
        oldest, *_, player = streams

        await player.send_all(GET)

        assert (await rest_of(player)).startswith(b"HTTP/1.1 200")
        assert await rest_of(oldest) == b""
