"""One client, from its first batch to its end. However that comes, it ends only this client."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import trio

from wildrock.protocol.addresses import subscriber_of
from wildrock.protocol.batch import PLAY_LIMITS
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login import (
    Action,
    Admit,
    FindKey,
    Handshake,
    OfferedPack,
    Profile,
    Refuse,
    Send,
    StartCompression,
    StartEncryption,
)
from wildrock.protocol.packets import (
    Disconnect,
    DisconnectReason,
    Login,
    NetworkStackLatency,
    Packet,
    PacketViolationWarning,
    RequestNetworkSettings,
    ResourcePackChunkData,
    ResourcePacksInfo,
)
from wildrock.protocol.transport import Link, LinkClosed
from wildrock.server.config import Settings
from wildrock.server.network import limits
from wildrock.server.network.mailboxes import TOO_FAR_BEHIND, Inbox
from wildrock.server.network.messages import Congested, Joined, Knocked, Left, Received
from wildrock.server.network.reception import Reception
from wildrock.server.network.reporting import describe_bug, format_address, one_line
from wildrock.server.network.stream import PacketStream
from wildrock.server.network.trace import Trace, packet_name
from wildrock.server.signin import Keyring, KeysUnavailable

log = logging.getLogger(__name__)

_BAD_INPUT = "The server could not accept what your game sent."
_BUG = "The server ran into an error."
_TOO_SLOW = "Logging in took too long."
_NO_KEYS = "This server cannot reach Microsoft's sign-in service to verify you. Try again later."


@dataclass
class _Ending(Exception):
    """Unwinds a connection that is over. The reason goes to the log and to the world."""

    reason: str
    farewell: Packet | None = None
    level: int = logging.WARNING


class Connection:
    def __init__(
        self,
        epoch: int,
        link: Link,
        inbox: Inbox,
        settings: Settings,
        keyring: Keyring,
        packs: Sequence[OfferedPack],
        reception: Reception,
    ) -> None:
        self.subscriber = subscriber_of(link.address)
        self.closed = trio.Event()
        self.welcomed = trio.Event()
        self._epoch = epoch
        self._link = link
        self._inbox = inbox
        self._keyring = keyring
        self._reception = reception
        self._handshake = Handshake(
            online_mode=settings.online_mode,
            encrypt=link.needs_encryption,
            compression_threshold=settings.compression_threshold,
            client_key=link.client_key,
            packs=packs,
        )
        self._trace = Trace(epoch, enabled=settings.packet_trace)
        self._stream = PacketStream(link, self._handshake.protocol, self._trace)
        self._label = format_address(link.address)
        self._joined = False
        self._end_reason: str | None = None
        self._fault = False
        self._violations = 0
        self._congested = trio.Event()
        self._life = trio.CancelScope()
        self._login = trio.CancelScope()
        self._too_slow = f"no login within {limits.LOGIN_TIMEOUT:g} seconds"
        self._next_chunk_at = trio.current_time()

    @property
    def logging_in(self) -> bool:
        return not self._joined and self._end_reason is None

    async def run(self) -> None:
        transport = type(self._link).__name__.removesuffix("Link")
        self._trace.note(f"connected from {self._label} over {transport}")
        try:
            with self._life:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._watch_for_relief)
                    with self._containing_faults():
                        await self._log_in()
                        await self._play()
        finally:
            # Here, both tasks are over, so nothing of this epoch can follow.
            if self._joined:
                reason = self._end_reason or "the network stopped"
                self._inbox.put(Left(self._epoch, reason, self._fault))
        with suppress(Exception):  # the connection has had its one log line
            await self._link.aclose()
        self.closed.set()

    def deliver(self, payload: bytes) -> None:
        if not (payload and self._joined and self._end_reason is None):
            return
        try:
            self._stream.send_payload(payload)
            backlog = self._link.backlog
            if backlog > limits.MAX_BACKLOG:
                self.drop(f"it fell {backlog} bytes behind", TOO_FAR_BEHIND)
            elif backlog > limits.CONGESTED_BACKLOG and not self._congested.is_set():
                self._congested.set()
                self._inbox.put(Congested(self._epoch, True))
        except Exception as error:
            self._contain(error)

    def kick(self, message: str) -> None:
        """End the connection without a log line: whoever asks knows the reason better."""
        self._end(message, _disconnect(message), level=logging.DEBUG)

    def drop(self, reason: str, message: str) -> None:
        """End the connection, with a reason for the log and a message for the player."""
        self._end(reason, _disconnect(message))

    async def _log_in(self) -> None:
        self._login.deadline = trio.current_time() + limits.LOGIN_TIMEOUT
        with self._login:
            profile = await self._shake_hands()
            protocol, packs = self._stream.protocol, self._handshake.pack_ids
            joined = Joined(self._epoch, profile, protocol, self._link.address, packs)
            await self._inbox.put_joined(joined)
        if self._login.cancelled_caught:
            raise _Ending(self._too_slow, _disconnect(_TOO_SLOW))
        self._joined = True
        self._label = f"{profile.name} at {self._label}"
        self._trace.note(
            f"logged in as {profile.name}, {'verified' if profile.xuid else 'offline'}"
        )

    async def _shake_hands(self) -> Profile:
        while True:
            for action in await self._answer_next():
                match action:
                    case Send(ResourcePackChunkData() as chunk):
                        await self._send_chunk(chunk)
                    case Send(ResourcePacksInfo() as offer) if offer.packs:
                        await self._inbox.put_joined(Knocked(self._epoch, self._handshake.profile))
                        await self.welcomed.wait()
                        self._stream.send(offer)
                        self._allow_time_for_packs()
                    case Send(reply):
                        self._stream.send(reply)
                    case StartCompression(threshold):
                        self._stream.batches.start_compression(threshold)
                    case StartEncryption(key):
                        self._stream.start_encryption(key)
                    case Admit(profile):
                        return profile
                    case Refuse(farewell, reason):
                        raise _Ending(reason, farewell)

    async def _send_chunk(self, chunk: ResourcePackChunkData) -> None:
        """A client may ask for every chunk at once, and they must not pile up on a slow link."""
        await trio.sleep_until(self._next_chunk_at)
        while self._link.backlog > limits.RELIEVED_BACKLOG:
            await trio.sleep(limits.POLL_INTERVAL)
        await self._reception.turns.wait(self.subscriber)
        with self._reception.turns.metered():
            self._stream.send(chunk)
        self._next_chunk_at = trio.current_time() + limits.PACK_CHUNK_INTERVAL
        self._allow_time_for_packs()

    def _allow_time_for_packs(self) -> None:
        self._login.deadline = trio.current_time() + limits.PACK_TIMEOUT
        self._too_slow = f"no progress with the resource packs for {limits.PACK_TIMEOUT:g} seconds"

    async def _answer_next(self) -> list[Action]:
        """The packet, which may be megabytes, is let go before the next is awaited."""
        packet = await self._stream.receive_in_login(self._reception, self.subscriber)
        with self._reception.turns.metered():
            if self._take_complaint(packet):
                return []
            actions = self._handshake.receive(packet)
        self._stream.protocol = self._handshake.protocol
        self._trace_client(packet)
        match actions, packet:
            case [FindKey(key_id)], Login(request=request):
                try:
                    with self._reception.waiting_with(len(request.client_data), self.subscriber):
                        signer = await self._keyring.find(key_id)
                except KeysUnavailable as error:
                    reason = f"its sign-in cannot be checked: {error}"
                    raise _Ending(reason, _disconnect(_NO_KEYS)) from None
                with self._reception.turns.metered():
                    return self._handshake.verify(signer, time.time())
        return actions

    def _trace_client(self, packet: Packet) -> None:
        if isinstance(packet, RequestNetworkSettings):
            self._trace.note(f"it speaks protocol {packet.protocol}")
        elif isinstance(packet, Login) and (device := self._handshake.device):
            game, system = device.game_version or "unknown", device.system or "an unknown system"
            self._trace.note(f"it runs game version {game} on {system}, model {device.model!r}")

    async def _play(self) -> None:
        """The link calls back with each batch. This task wakes only to hold a client up."""
        while True:
            if self._pass_on_packets():
                await self._link.receive_while(self._take_batch)
            elif self._stream.pace.in_debt:
                await self._stream.pace.settle()
            else:
                await trio.sleep(limits.POLL_INTERVAL)

    def _take_batch(self, batch: bytes) -> bool:
        self._stream.unpack(batch, PLAY_LIMITS)
        return self._pass_on_packets()

    def _pass_on_packets(self) -> bool:
        """Whether all that was unpacked is done with, and the next batch may follow at once."""
        while self._end_reason is None and self._inbox.has_room_for(self._epoch):
            if (unread := self._stream.next_in_play()) is None:
                return not self._stream.pace.in_debt
            packet, size = unread
            if isinstance(packet, NetworkStackLatency):
                if packet.needs_response and not self._congested.is_set():
                    self.deliver(self._stream.framed(NetworkStackLatency(packet.timestamp)))
            elif not self._take_complaint(packet):
                self._inbox.put_received(Received(self._epoch, packet), size)
        return False

    def _take_complaint(self, packet: Packet) -> bool:
        """Log the only clues that the game gives when it rejects something that we sent."""
        if isinstance(packet, Disconnect):
            reason = f"the client left, saying {packet.reason.name} {packet.message!r}"
            raise _Ending(reason, level=self._departure_level)
        if not isinstance(packet, PacketViolationWarning):
            return False
        self._violations += 1
        if self._violations <= limits.MAX_LOGGED_VIOLATIONS:
            what = f"{packet_name(packet.packet_id)}, {packet.severity.name}"
            complaint = f"rejected our {what}: {one_line(packet.context)}"
            self._log(logging.WARNING, f"{self._label} {complaint}")
            self._trace.note(f"it {complaint}")
        return True

    async def _watch_for_relief(self) -> None:
        with self._containing_faults():
            while True:
                await self._congested.wait()
                while self._link.backlog > limits.RELIEVED_BACKLOG:
                    await trio.sleep(limits.POLL_INTERVAL)
                self._congested = trio.Event()
                self._inbox.put(Congested(self._epoch, False))

    @property
    def _departure_level(self) -> int:
        """An ordinary departure is the world's to announce, if it ever heard of the client."""
        return logging.DEBUG if self._joined else logging.INFO

    @contextmanager
    def _containing_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._contain(error)

    def _contain(self, error: Exception) -> None:
        match error:
            case _Ending(reason, farewell, level):
                self._end(reason, farewell, level)
            case LinkClosed(reason=reason, fault=fault):
                self._end(reason, None, logging.WARNING if fault else self._departure_level)
            case ProtocolError():
                self.drop(str(error), _BAD_INPUT)
            case _:
                self._end(describe_bug(error), _disconnect(_BUG), logging.ERROR)

    def _end(self, reason: str, farewell: Packet | None, level: int = logging.WARNING) -> None:
        """Only the first call counts."""
        if self._end_reason is not None:
            return
        self._end_reason, self._fault = one_line(reason), level >= logging.WARNING
        self._life.cancel()
        self._log(level, f"Disconnected {self._label}: {self._end_reason}")
        if farewell is not None:
            with self._containing_faults():
                self._stream.send(farewell)
        self._trace.note(f"ended: {self._end_reason}")

    def _log(self, level: int, line: str) -> None:
        if self._joined or level == logging.DEBUG or self._reception.may_log(self.subscriber):
            log.log(level, "%s", line)


def _disconnect(message: str) -> Disconnect:
    return Disconnect(DisconnectReason.KICKED, message=message)
