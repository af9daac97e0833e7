"""One client, from its proved cookie to the end: handshake, batches, pings and time-outs."""

from wildrock.protocol.addresses import SocketAddress, host_of
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.raknet import limits, messages
from wildrock.protocol.raknet.assembly import Assembler
from wildrock.protocol.raknet.channel import Channel
from wildrock.protocol.raknet.messages import MessageId
from wildrock.protocol.sessions.limits import FAREWELL_TIMEOUT, HANDSHAKE_TIMEOUT
from wildrock.protocol.sessions.session import Session, Stage


class RakNetSession(Session[SocketAddress]):
    """It is NEW until the connection request comes, and OPEN once the client confirms."""

    needs_encryption = True

    def __init__(self, address: SocketAddress, guid: int, mtu: int, now: float) -> None:
        super().__init__(address, now, HANDSHAKE_TIMEOUT)
        self.guid = guid
        self.mtu = mtu
        ipv4 = host_of(address).version == 4
        headers = messages.IPV4_UDP_HEADER_SIZE if ipv4 else messages.IPV6_UDP_HEADER_SIZE
        self._channel = Channel(mtu - headers)
        self._sender = self._channel.sender
        self._created_at = now
        self._ping_to_answer: int | None = None

    @property
    def backlog(self) -> int:
        return self._sender.backlog

    @property
    def held(self) -> int:
        return self._channel.receiver.assembler.held + self._unread_bytes

    def receive(self, datagram: bytes, route: SocketAddress, now: float) -> None:
        if self.stage is Stage.CLOSED or not self._admit(now):
            return
        self.heard_at = now
        try:
            for message in self._channel.receive(datagram, now):
                self._handle(message, now)
        except ProtocolError as error:
            self.abort(str(error), fault=True)

    def next_poll(self, now: float) -> float:
        return min(self.deadline, self._channel.next_poll(now))

    def poll(self, now: float) -> list[tuple[SocketAddress, list[bytes]]]:
        if self.ending:
            self._continue_closing(now)
        self._enforce_timeouts(now, self._sender.waiting_since)
        self._exchange_pings(now)
        datagrams = self._channel.poll(now)
        self.deadline = min(self._sender.deadline, self._next_timeout(self._sender.waiting_since))
        return [(self.address, datagrams)] if datagrams else []

    def _queue(self, batch: bytes, now: float) -> None:
        largest = limits.CLIENT_MAX_SPLIT_PARTS * self._sender.part_size - 1
        if len(batch) > largest:
            self.close(f"a batch of {len(batch)} bytes is more than the client's {largest}", now)
        else:
            self._sender.send(messages.BATCH_PREFIX + batch)

    def _queue_abort(self) -> None:
        self._sender.send_unreliable(messages.DISCONNECT)

    def _discard_partial(self) -> None:
        self._channel.receiver.assembler = Assembler()

    def _handle(self, message: bytes, now: float) -> None:
        """Messages that are not listed, pongs among them, only show that the peer is alive."""
        match message[0]:
            case MessageId.GAME_BATCH:
                self._confirm(now)  # the confirmation need not be ordered, so it may be overtaken
                if self.stage is Stage.OPEN:
                    self._keep(message[1:])
            case MessageId.CONNECTED_PING:
                self._ping_to_answer = messages.decode_connected_ping(message)
                self.deadline = now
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
            self._open(now)
        elif self.stage is Stage.NEW:
            raise ProtocolError("skipped the connection request")

    def _keep(self, batch: bytes) -> None:
        """RakNet has no receive window, so a peer cannot be asked to wait."""
        super()._keep(batch)
        if self._unread_bytes > limits.MAX_UNREAD_BYTES:
            self._discard_unread()
            raise ProtocolError(f"more than {limits.MAX_UNREAD_BYTES} bytes wait to be read")

    def _continue_closing(self, now: float) -> None:
        if self.backlog:
            return
        if self.stage is Stage.DRAINING:
            self._sender.send(messages.DISCONNECT)
            self._enter(Stage.PARTING, now + FAREWELL_TIMEOUT)
        else:
            self._enter(Stage.CLOSED)

    def _exchange_pings(self, now: float) -> None:
        if self._ping_to_answer is not None:
            pong = messages.connected_pong(self._ping_to_answer, self._clock(now))
            self._sender.send_unreliable(pong)
            self._ping_to_answer = None
        if now >= self._ping_due():
            self._sender.send_unreliable(messages.connected_ping(self._clock(now)))
            self._pinged_at = now

    def _clock(self, now: float) -> int:
        """Milliseconds since the session began."""
        return int((now - self._created_at) * 1000)
