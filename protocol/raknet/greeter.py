"""What we say to strangers, whose addresses may be forged.

Nothing is remembered about a handshake until the client returns a cookie, which proves that it
receives at its address. No reply but the pong is longer than its request, and pongs are rationed.
"""

import hashlib
import hmac
import secrets
from collections.abc import Callable

from wildrock.protocol.addresses import SocketAddress, subscriber_of
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.raknet import limits, messages
from wildrock.protocol.raknet.advert import encode_advert
from wildrock.protocol.rations import status_ration
from wildrock.protocol.transport import ServerStatus

_COOKIE_SIZE = 4


class Greeter:
    """Its methods raise ProtocolError for a datagram that deserves no answer."""

    def __init__(self, status: Callable[[], ServerStatus], ipv4_port: int, ipv6_port: int) -> None:
        self.guid = 1 + secrets.randbits(62)  # not zero, and the same signed or unsigned
        self._status = status
        self._ports = ipv4_port, ipv6_port
        self._secret = secrets.token_bytes(32)
        self._ration = status_ration()

    def answer_ping(self, datagram: bytes, address: SocketAddress, now: float) -> bytes:
        ping_time = messages.decode_unconnected_ping(datagram)
        if not self._ration.take(subscriber_of(address), now):
            raise ProtocolError("too many pings")
        advert = encode_advert(self._status(), self.guid, *self._ports)
        return messages.unconnected_pong(ping_time, self.guid, advert)

    def answer_probe(self, datagram: bytes, address: SocketAddress, now: float) -> bytes:
        """Answer the first open request with a cookie and an MTU."""
        request = messages.decode_open_request_1(datagram)
        mtu = _agree_mtu(request.mtu)
        if request.protocol != messages.PROTOCOL_VERSION:
            return messages.incompatible_protocol(self.guid)
        return messages.open_reply_1(self.guid, self._cookie(address, now), mtu)

    def verify(self, datagram: bytes, address: SocketAddress, now: float) -> messages.OpenRequest2:
        """Check the second open request, and return it with the MTU that we accept."""
        request = messages.decode_open_request_2(datagram)
        for issued in (now, now - limits.COOKIE_PERIOD):
            if hmac.compare_digest(request.cookie, self._cookie(address, issued)):
                return request._replace(mtu=_agree_mtu(request.mtu))
        raise ProtocolError("wrong or stale cookie")

    def _cookie(self, address: SocketAddress, now: float) -> bytes:
        subject = f"{now // limits.COOKIE_PERIOD} {address[0]} {address[1]}".encode()
        return hashlib.blake2s(subject, key=self._secret, digest_size=_COOKIE_SIZE).digest()


def _agree_mtu(offered: int) -> int:
    if offered < limits.MIN_MTU:
        raise ProtocolError(f"MTU {offered} is below {limits.MIN_MTU}")
    return min(offered, limits.MAX_MTU)
