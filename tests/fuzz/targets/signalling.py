"""What a NetherNet client sends before it has a session: LAN packets, an offer, ICE checks."""

import base64
import io
from unittest.mock import patch

import trio
import trio.testing

from tests.fuzz.target import SEPARATOR, Target, joined, must_not_fail, parts_of, text_of
from tests.protocol.signalling.support import STATUS, Desk, identity_of, offer
from tests.protocol.webrtc.support import binding_request
from tests.server.network.support import new_key
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.http.exchange import exchange
from wildrock.protocol.nethernet.signalling import HttpSignalling, lan_packets, names
from wildrock.protocol.nethernet.signalling.identity import proven_key
from wildrock.protocol.nethernet.signalling.sdp import parse_offer, write_answer
from wildrock.protocol.webrtc.ice import IceAgent
from wildrock.protocol.webrtc.stun import _sign, decode_request

PEER = ("127.0.0.1", 50000)
STUN_HEADER_SIZE = 20


def stun(folder):
    def feed(data):
        """Checks from a series of places. Where a length is zero, the true one is filled in."""
        agent, stranger = IceAgent("peer", PEER), IceAgent("peer", PEER)
        for place, check in enumerate(data.split(SEPARATOR)):
            if check[2:4] == bytes(2) and len(check) >= STUN_HEADER_SIZE:
                check = check[:2] + (len(check) - STUN_HEADER_SIZE).to_bytes(2) + check[4:]
            request, path = decode_request(check), (0, ("::1", place))
            assert stranger.answer(request, path) is None, "a forged check was answered"
            signature = _sign(request.signed_part, agent.password.encode())
            genuine = request._replace(username=agent._username, signature=signature)
            must_not_fail(agent.answer, genuine, path)
        assert agent.selected in agent.paths

    checks = [binding_request("ours:peer", "password", nominate=n % 3 == 1) for n in range(12)]
    unmeasured = [check[:2] + bytes(2) + check[4:] for check in checks[:2]]
    return Target(feed, [*checks[:2], *unmeasured, joined(*checks)], (ProtocolError,))


class Recording:
    """A stream that has these bytes to read, some at a time."""

    def __init__(self, data):
        self.written, self._data = b"", io.BytesIO(data)

    async def receive_some(self, most):
        return self._data.read(min(most, 500))

    async def send_all(self, data):
        self.written += data


def http(folder):
    desk = Desk()

    async def without_looking_up(resolver, host):
        return [address] if (address := names.parse_address(host)) else []

    def feed(data):
        """`$length` is that of the body. Returns the reply."""
        length = len(data.partition(b"\r\n\r\n")[2])
        stream = Recording(data.replace(b"$length", b"%d" % length, 1))
        route = HttpSignalling(desk.answerer, lambda: STATUS, desk)._route
        clock = trio.testing.MockClock(autojump_threshold=0)
        with patch.object(names.Resolver, "addresses_of", without_looking_up):
            trio.run(exchange, stream, lambda request: route(request, PEER, PEER[0]), clock=clock)
        desk.told.clear()
        desk.invitations.clear()
        return stream.written

    body, post = offer().encode(), b"POST /v1/join/1 HTTP/1.1\r\nHost: %s\r\n%s\r\n\r\n%s"
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
    seeds = [
        post % (b"127.0.0.1:19132", b"Content-Length: $length", body),
        post % (b"[::1]:1", b"Transfer-Encoding: chunked\r\nExpect: 100-continue", chunked),
        b"GET /v1/join?a=b HTTP/1.1\r\nHost: localhost\r\nAuthorization: a\r\n\r\n",
        b"HEAD /v1/join/ HTTP/1.0\r\n\r\n",
    ]
    assert all(b" 200 OK" in feed(seed) for seed in seeds), "the seeds are no longer answered"
    words = ["CONNECT", "HEAD", "Upgrade: a\r\n", "HTTP/2.0", "%", "::ffff:", "0.0.0.0", ":65536"]
    return Target(feed, seeds, (), words)


def sdp(folder):
    def feed(data):
        """An offer, and the JSON of its identity, which is put into base64 for it."""
        text, identity = parts_of(data, 2)
        parsed = parse_offer(text_of(text.replace(b"$identity", base64.b64encode(identity))))
        answer = write_answer(parsed, "ufrag", "password", parsed.fingerprints[0], "identity", [])
        assert answer.isascii()
        if parsed.identity is not None:
            proven_key(parsed.identity, parsed.fingerprints)

    identity = base64.b64decode(identity_of(new_key()))
    seeds = [offer().encode(), joined(offer("$identity").encode(), identity)]
    return Target(feed, seeds, (ProtocolError,), words=offer().split())


def lan(folder):
    def feed(data):
        """A kind and a body, which are sealed. After a byte that is no kind comes a datagram."""
        kind, rest = int.from_bytes(data[:1]), data[1:]
        lan_packets.decode(lan_packets._seal(kind, 1, rest) if kind < 0x80 else rest)

    message = lan_packets.encode_message(lan_packets.Message(1, 2, "CONNECTREQUEST 3 v=0"))
    advert = lan_packets.encode_advert(1, STATUS, "nonce", online_mode=False)
    seeds = [b"\0", b"\2" + bytes(12) + b"CANDIDATEADD 3", b"\xff" + message, b"\xff" + advert]
    return Target(feed, seeds, (ProtocolError,))
