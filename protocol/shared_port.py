"""Makes two ports of one, so that RakNet and WebRTC can share a socket.

The first byte tells them apart. A STUN request starts with 0 and DTLS with 20 to 63 (RFC 7983). A
RakNet client starts with 1, 2, 5, 7, or 128 and above: its other ids only travel inside frames, and
those from 20 to 63 that do not are a server's.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import trio

from wildrock.protocol.addresses import SocketAddress
from wildrock.protocol.udp import DatagramPort, open_port

_WEBRTC_FIRST_BYTES = frozenset(bytes((first,)) for first in (0, *range(20, 64)))
_MAX_WAITING = 1024  # datagrams, for a side that nobody is reading
_RAKNET, _WEBRTC = 0, 1


@contextmanager
def share_port(
    source: trio.socket.SocketType | DatagramPort,
) -> Iterator[tuple[DatagramPort, DatagramPort]]:
    """A port for RakNet and one for WebRTC. Each is for one task, which reads until cancelled."""
    with open_port(source) as port:
        splitter = _Splitter(port)
        yield _Side(splitter, _RAKNET), _Side(splitter, _WEBRTC)


class _Splitter:
    """The side that had traffic last reads the socket for both.

    So there is no third task, and while one transport is in use no burst changes hands.
    """

    def __init__(self, port: DatagramPort) -> None:
        self.port = port
        self._arrived = [
            deque[tuple[bytes, SocketAddress]](maxlen=_MAX_WAITING) for _ in (_RAKNET, _WEBRTC)
        ]
        self._idle = trio.lowlevel.ParkingLot()  # holds the side that is not reading
        self._reader: int | None = None

    async def receive_burst(self, side: int) -> list[tuple[bytes, SocketAddress]]:
        own = self._arrived[side]
        try:
            if own:
                await trio.lowlevel.checkpoint()
            while not own:
                if self._reader in (None, side):
                    await self._read(side)
                else:
                    await self._idle.park()
        except BaseException:
            if self._reader == side:
                self._reader = None
                self._idle.unpark()
            raise
        burst = list(own)
        own.clear()
        return burst

    async def _read(self, side: int) -> None:
        self._reader = side
        for arrival in await self.port.receive_burst():
            self._arrived[arrival[0][:1] in _WEBRTC_FIRST_BYTES].append(arrival)
        other = 1 - side
        if self._arrived[other] and self._idle.unpark() and not self._arrived[side]:
            self._reader = other


class _Side:
    def __init__(self, splitter: _Splitter, side: int) -> None:
        self._splitter = splitter
        self._side = side

    def getsockname(self) -> SocketAddress:
        return self._splitter.port.getsockname()

    async def receive_burst(self) -> list[tuple[bytes, SocketAddress]]:
        return await self._splitter.receive_burst(self._side)

    def send_bursts(self, bursts: Iterable[tuple[SocketAddress, list[bytes]]]) -> None:
        self._splitter.port.send_bursts(bursts)
