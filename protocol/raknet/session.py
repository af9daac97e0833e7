"""One client, from its proved cookie to the end: handshake, batches, pings and time-outs."""

import math
from collections import deque
from enum import IntEnum, auto

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.raknet import limits, messages
from wildrock.protocol.raknet.addresses import SocketAddress, host_of
from wildrock.protocol.raknet.channel import Channel
from wildrock.protocol.raknet.messages import MessageId
from wildrock.protocol.transport import LinkClosed


class Stage(IntEnum):
    """A session only ever moves down this list."""

    NEW = auto()  # waiting for the connection request
    ACCEPTED = auto()  # waiting for the client to confirm
    OPEN = auto()
    DRAINING = auto()  # closed by us; waiting until queued data is acknowledged
    PARTING = auto()  # waiting until the disconnect notification is acknowledged
    CLOSED = auto()


class Session:
    def __init__(self, address: SocketAddress, guid: int, mtu: int, now: float) -> None:
        self.address = address
        self.guid = guid
        self.mtu = mtu
        self.stage = Stage.NEW
        self.opened_at: float | None = None
        self.ending: LinkClosed | None = None  # set from DRAINING on
        self.deadline = now  # when `poll` is next due, if nothing happens before

        ipv4 = host_of(address).version == 4
        headers = messages.IPV4_UDP_HEADER_SIZE if ipv4 else messages.IPV6_UDP_HEADER_SIZE
        self._channel = Channel(mtu - headers)
        self._sender = self._channel.sender
        self._unread: deque[bytes] = deque()
        self._unread_bytes = 0
        self._created_at = self._heard_at = self._pinged_at = now
        self._stage_deadline = now + limits.HANDSHAKE_TIMEOUT
        self._allowance: float = limits.DATAGRAM_BURST
        self._ping_to_answer: int | None = None

    @property
    def backlog(self) -> int:
        return self._sender.backlog

    @property
    def readable(self) -> bool:
        """Whether `read` has a batch or the ending to give."""
        return bool(self._unread) or self.ending is not None

    def read(self) -> bytes:
        """The next batch of a readable session. Raises LinkClosed after the last."""
        if self.ending and not self._unread:
            raise LinkClosed(self.ending.reason, fault=self.ending.fault)
        batch = self._unread.popleft()
        self._unread_bytes -= len(batch) + limits.ITEM_OVERHEAD
        return batch

    def send(self, batch: bytes, now: float) -> None:
        if self.stage is not Stage.OPEN:
            return
        # Leaving a batch out would break the cipher's stream, so these end the session.
        largest = limits.CLIENT_MAX_SPLIT_PARTS * self._sender.part_size - 1
        if len(batch) > largest:
            self.close(f"a batch of {len(batch)} bytes is more than the client's {largest}", now)
        elif self.backlog + len(batch) > limits.MAX_BACKLOG_BYTES:
            self.abort(f"fell more than {limits.MAX_BACKLOG_BYTES} bytes behind", fault=True)
        else:
            self._sender.send(messages.BATCH_PREFIX + batch)

    def close(self, reason: str, now: float) -> None:
        """End once queued data has arrived. The game discards it if told to leave any sooner."""
        if self.ending is None:
            self.ending = LinkClosed(reason)
            self._enter(Stage.DRAINING, now + limits.DRAIN_TIMEOUT)

    def abort(self, reason: str, *, fault: bool = False) -> None:
        """End at once, and tell the peer without waiting to see if it hears."""
        if self.stage is not Stage.CLOSED:
            self._sender.send_unreliable(messages.DISCONNECT)
            self.drop(reason, fault=fault)

    def drop(self, reason: str, *, fault: bool = False) -> None:
        """End at once, and say nothing."""
        self.ending = self.ending or LinkClosed(reason, fault=fault)
        self._enter(Stage.CLOSED)

    def receive(self, datagram: bytes, now: float) -> None:
        if self.stage is Stage.CLOSED or not self._admit(now):
            return
        try:
            for message in self._channel.receive(datagram, now):
                self._handle(message, now)
        except ProtocolError as error:
            self.abort(str(error), fault=True)

    def poll(self, now: float) -> list[bytes]:
        """The datagrams to send now. Call it after any change, and at the deadline."""
        if self.ending:
            self._continue_closing(now)
        self._enforce_timeouts(now)
        self._exchange_pings(now)
        datagrams = self._channel.poll(now)
        self.deadline = min(
            self._sender.deadline,
            self._stage_deadline,
            self._ping_due(),
            self._heard_at + limits.IDLE_TIMEOUT,
            self._sender.waiting_since + limits.STALL_TIMEOUT,
        )
        return datagrams

    def _enter(self, stage: Stage, deadline: float = math.inf) -> None:
        self.stage = stage
        self._stage_deadline = deadline

    def _admit(self, now: float) -> bool:
        """A token bucket. Surplus datagrams are merely lost, which slows an honest sender."""
        earned = (now - self._heard_at) * limits.DATAGRAMS_PER_SECOND
        self._allowance = min(self._allowance + earned, limits.DATAGRAM_BURST)
        self._heard_at = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True

    def _handle(self, message: bytes, now: float) -> None:
        """Messages that are not listed, pongs among them, only show that the peer is alive."""
        match message[0]:
            case MessageId.GAME_BATCH:
                self._confirm(now)  # the confirmation need not be ordered, so it may be overtaken
                if self.stage is Stage.OPEN:
                    self._keep(message[1:])
            case MessageId.CONNECTED_PING:
                self._ping_to_answer = messages.decode_connected_ping(message)
            case MessageId.CONNECTION_REQUEST if self.stage is Stage.NEW:
                asked_at = messages.decode_connection_request(message)
                reply = messages.connection_accepted(self.address, asked_at, self._clock(now))
                self._sender.send(reply)
                self._enter(Stage.ACCEPTED, self._stage_deadline)
            case MessageId.NEW_INCOMING_CONNECTION:
                self._confirm(now)
            case MessageId.DISCONNECT:
                self.drop("the client disconnected")

    def _confirm(self, now: float) -> None:
        if self.stage is Stage.ACCEPTED:
            self.opened_at = now
            self._enter(Stage.OPEN)
        elif self.stage is Stage.NEW:
            raise ProtocolError("skipped the connection request")

    def _keep(self, batch: bytes) -> None:
        self._unread.append(batch)
        self._unread_bytes += len(batch) + limits.ITEM_OVERHEAD
        if self._unread_bytes > limits.MAX_UNREAD_BYTES:
            self._unread.clear()
            raise ProtocolError(f"more than {limits.MAX_UNREAD_BYTES} bytes wait to be read")

    def _continue_closing(self, now: float) -> None:
        if self.backlog:
            return
        if self.stage is Stage.DRAINING:
            self._sender.send(messages.DISCONNECT)
            self._enter(Stage.PARTING, now + limits.FAREWELL_TIMEOUT)
        else:
            self._enter(Stage.CLOSED)

    def _enforce_timeouts(self, now: float) -> None:
        if now >= self._stage_deadline or now >= self._heard_at + limits.IDLE_TIMEOUT:
            self.abort("timed out")
        elif now >= self._sender.waiting_since + limits.STALL_TIMEOUT:
            self.abort("timed out waiting for acknowledgements")

    def _exchange_pings(self, now: float) -> None:
        if self._ping_to_answer is not None:
            pong = messages.connected_pong(self._ping_to_answer, self._clock(now))
            self._sender.send_unreliable(pong)
            self._ping_to_answer = None
        if now >= self._ping_due():
            self._sender.send_unreliable(messages.connected_ping(self._clock(now)))
            self._pinged_at = now

    def _ping_due(self) -> float:
        """Only a quiet peer is pinged."""
        if self.stage is not Stage.OPEN:
            return math.inf
        return max(self._heard_at, self._pinged_at) + limits.PING_INTERVAL

    def _clock(self, now: float) -> int:
        """Milliseconds since the session began."""
        return int((now - self._created_at) * 1000)
