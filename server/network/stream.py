"""A link's batches as a stream of packets."""

import time
from collections import deque
from collections.abc import Container

from wildrock.protocol.batch import LOGIN_LIMITS, BatchCodec, BatchLimits, frame
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.packets import Packet, codec_for, packet_id
from wildrock.protocol.transport import Link
from wildrock.server.network import limits
from wildrock.server.network.accepted import ACCEPTED_IN_LOGIN, ACCEPTED_IN_PLAY
from wildrock.server.network.pace import Pace
from wildrock.server.network.reception import Reception
from wildrock.server.network.trace import Trace


class PacketStream:
    def __init__(self, link: Link, protocol: int, trace: Trace) -> None:
        self.protocol = protocol
        self.batches = BatchCodec()
        self._link = link
        self._trace = trace
        self.pace = Pace()
        self._unread: deque[bytes] = deque()  # a batch may span the end of the login

    def start_encryption(self, key: bytes) -> None:
        # Or a replayed Login could bring the rest of the handshake along, and never need the key.
        self._unread.clear()
        self.batches.start_encryption(key)

    def framed(self, packet: Packet) -> bytes:
        return frame(codec_for(self.protocol).encode(packet))

    def send(self, packet: Packet) -> None:
        self.send_payload(self.framed(packet))

    def send_payload(self, payload: bytes) -> None:
        self._trace.sent(payload)
        self._link.send(self.batches.encode(payload))

    async def receive_in_login(self, reception: Reception, host: bytes) -> Packet:
        # A few kB can inflate to megabytes, so nothing inflated is held during any wait.
        while (data := self._take(ACCEPTED_IN_LOGIN)) is None:
            if self.pace.in_debt:
                await self.pace.settle()
            await self._unpack_in_turn(await self._link.receive(), reception, host)
        with reception.turns.metered():
            if sum(map(len, self._unread)) > limits.TRAILING_LOGIN_BYTES:
                raise ProtocolError(f"more than {limits.TRAILING_LOGIN_BYTES} bytes trail a login")
            return codec_for(self.protocol).decode(data)

    async def _unpack_in_turn(self, batch: bytes, reception: Reception, host: bytes) -> None:
        with reception.waiting_with(len(batch), host):
            await reception.turns.wait(host)
        with reception.turns.metered():
            self.unpack(batch, LOGIN_LIMITS)

    def next_in_play(self) -> tuple[Packet, int] | None:
        """A packet and its size. None if no more has been unpacked, or the pace is in debt."""
        if not self._unread or (data := self._take(ACCEPTED_IN_PLAY)) is None:
            return None
        if len(data) > limits.MAX_PLAY_PACKET_BYTES:
            raise ProtocolError(f"packet {packet_id(data)} is oversized, at {len(data)} bytes")
        if self.pace.in_debt:
            self._unread.appendleft(data)
            return None
        self.pace.charge(decoded=len(data))
        if len(data) > limits.UNTIMED_PACKET_BYTES:
            return self._decode_timed(data), len(data)
        return codec_for(self.protocol).decode(data), len(data)

    def unpack(self, batch: bytes, batch_limits: BatchLimits) -> None:
        packets = self.batches.decode(batch, batch_limits)
        self._trace.received(packets)
        self.pace.charge(packets=len(packets) or 1, inflated=sum(map(len, packets)))
        self._unread.extend(packets)

    def _decode_timed(self, data: bytes) -> Packet:
        started = time.thread_time()
        packet = codec_for(self.protocol).decode(data)
        self.pace.charge_time(time.thread_time() - started)
        return packet

    def _take(self, accepted: Container[int]) -> bytes | None:
        while self._unread:
            data = self._unread.popleft()
            if packet_id(data) in accepted:
                return data
        return None
