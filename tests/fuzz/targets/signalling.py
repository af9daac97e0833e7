"""What a NetherNet client sends before it has a session: LAN packets, an offer, ICE checks."""

import base64

from tests.fuzz.target import Target, joined, must_not_fail, parts_of, text_of
from tests.protocol.signalling.support import STATUS, identity_of, offer
from tests.protocol.webrtc.support import binding_request
from tests.server.network.support import new_key
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nethernet.signalling import lan_packets
from wildrock.protocol.nethernet.signalling.identity import proven_key
from wildrock.protocol.nethernet.signalling.sdp import parse_offer, write_answer
from wildrock.protocol.webrtc.ice import IceAgent
from wildrock.protocol.webrtc.stun import decode_request, encode_success

PEER = ("127.0.0.1", 50000)
STUN_HEADER_SIZE = 20


def stun(folder):
    def feed(data):
        """An input whose length is zero has the true one filled in."""
        if data[2:4] == bytes(2) and len(data) >= STUN_HEADER_SIZE:
            data = data[:2] + (len(data) - STUN_HEADER_SIZE).to_bytes(2) + data[4:]
        request = decode_request(data)
        assert IceAgent("peer", PEER).answer(request, (0, PEER)) is None, (
            "a forged check was answered"
        )
        must_not_fail(encode_success, request.transaction, PEER, b"password")

    checks = [binding_request("ours:peer", "password", nominate=flag) for flag in (False, True)]
    unmeasured = [check[:2] + bytes(2) + check[4:] for check in checks]
    return Target(feed, checks + unmeasured, (ProtocolError,))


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
