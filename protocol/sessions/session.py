"""One client of either transport: its stage, its unread batches, its time-outs and its end."""

import math
from abc import ABC, abstractmethod
from collections import deque
from enum import IntEnum, auto
from typing import Generic, TypeVar

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey

from wildrock.protocol.addresses import SocketAddress
from wildrock.protocol.sessions import limits
from wildrock.protocol.transport import LinkClosed

RouteT = TypeVar("RouteT")  # whatever tells a transport where a datagram came from or is to go


class Stage(IntEnum):
    """A session only ever moves down this list."""

    NEW = auto()  # waiting for the client to start its handshake
    ACCEPTED = auto()  # waiting for it to finish
    OPEN = auto()
    DRAINING = auto()  # closing; waiting until queued data is acknowledged
    PARTING = auto()  # waiting until our farewell is acknowledged
    CLOSED = auto()


class Session(ABC, Generic[RouteT]):
    needs_encryption: bool
    client_key: EllipticCurvePublicKey | None = None

    def __init__(self, address: SocketAddress, now: float, patience: float) -> None:
        """The client has `patience` seconds to open it."""
        self.address = address
        self.stage = Stage.NEW
        self.opened_at: float | None = None
        self.heard_at = now
        self.ending: LinkClosed | None = None  # set from DRAINING on
        self.evicted = False
        self.deadline = now  # when `poll` is next due, if nothing happens before
        self._unread: deque[bytes] = deque()
        self._unread_bytes = 0
        self._stage_deadline = now + patience
        self._pinged_at = self._counted_at = now
        self._allowance: float = limits.DATAGRAM_BURST

    @property
    @abstractmethod
    def backlog(self) -> int: ...

    @property
    @abstractmethod
    def held(self) -> int:
        """Bytes that have come in, and wait for missing data or to be read."""

    @abstractmethod
    def receive(self, datagram: bytes, route: RouteT, now: float) -> None:
        """Take a datagram that came from the client's address, though anyone may have forged it."""

    @abstractmethod
    def next_poll(self, now: float) -> float:
        """How long an open session's `poll` may wait after a burst: in play, for the next tick."""

    @abstractmethod
    def poll(self, now: float) -> list[tuple[RouteT, list[bytes]]]:
        """The datagrams to send now. Call it after any change, and at the deadline."""

    @abstractmethod
    def _queue(self, batch: bytes, now: float) -> None: ...

    @abstractmethod
    def _queue_abort(self) -> None: ...

    @abstractmethod
    def _discard_partial(self) -> None:
        """Let go of unfinished messages. It is closed by then."""

    @property
    def readable(self) -> bool:
        """Whether `read` has a batch or the ending to give."""
        return bool(self._unread) or self.ending is not None

    def read(self) -> bytes:
        """The next batch of a readable session. Raises LinkClosed after the last.

        It may bring the deadline forward.
        """
        if self.ending and not self._unread:
            raise LinkClosed(self.ending.reason, fault=self.ending.fault)
        batch = self._unread.popleft()
        self._unread_bytes -= len(batch) + limits.ITEM_OVERHEAD
        return batch

    def send(self, batch: bytes, now: float) -> None:
        """A batch is never left out, which would break the cipher's stream: the session ends."""
        if self.stage is not Stage.OPEN:
            return
        if self.backlog + len(batch) > limits.MAX_BACKLOG_BYTES:
            self.abort(f"fell more than {limits.MAX_BACKLOG_BYTES} bytes behind", fault=True)
        else:
            self._queue(batch, now)

    def close(self, reason: str, now: float) -> None:
        """End once queued data has arrived. The game discards it if told to leave any sooner."""
        if self.ending is None:
            self.ending = LinkClosed(reason)
            self._enter(Stage.DRAINING, now + limits.DRAIN_TIMEOUT)

    def abort(self, reason: str, *, fault: bool = False) -> None:
        """End at once, and tell the peer without waiting to see if it hears."""
        if self.stage is not Stage.CLOSED:
            self._queue_abort()
            self.drop(reason, fault=fault)

    def drop(self, reason: str, *, fault: bool = False) -> None:
        """End at once, and say nothing."""
        self.ending = self.ending or LinkClosed(reason, fault=fault)
        self._enter(Stage.CLOSED)

    def evict(self, reason: str) -> None:
        """Abort, and free what has come in now: the link's reader may not look for a while."""
        self.abort(reason, fault=True)
        self.evicted = True
        self._discard_unread()
        self._discard_partial()

    def _enter(self, stage: Stage, deadline: float = math.inf) -> None:
        self.stage = stage
        self._stage_deadline = deadline

    def _open(self, now: float) -> None:
        self.opened_at = self.deadline = now
        self._enter(Stage.OPEN)

    def _keep(self, batch: bytes) -> None:
        self._unread.append(batch)
        self._unread_bytes += len(batch) + limits.ITEM_OVERHEAD

    def _discard_unread(self) -> None:
        self._unread.clear()
        self._unread_bytes = 0

    def _admit(self, now: float) -> bool:
        """A token bucket. Surplus datagrams are merely lost, which slows an honest sender."""
        if now != self._counted_at:
            earned = (now - self._counted_at) * limits.DATAGRAMS_PER_SECOND
            self._allowance = min(self._allowance + earned, limits.DATAGRAM_BURST)
            self._counted_at = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True

    def _enforce_timeouts(self, now: float, waiting_since: float) -> None:
        """`waiting_since` is for an acknowledgement, and infinite if none is owed."""
        if now >= self._stage_deadline or now >= self.heard_at + limits.IDLE_TIMEOUT:
            self.abort("timed out")
        elif now >= waiting_since + limits.STALL_TIMEOUT:
            self.abort("timed out waiting for acknowledgements")

    def _next_timeout(self, waiting_since: float) -> float:
        return min(
            self._stage_deadline,
            self._ping_due(),
            self.heard_at + limits.IDLE_TIMEOUT,
            waiting_since + limits.STALL_TIMEOUT,
        )

    def _ping_due(self) -> float:
        """Only a quiet peer is pinged."""
        if self.stage is not Stage.OPEN:
            return math.inf
        return max(self.heard_at, self._pinged_at) + limits.PING_INTERVAL
