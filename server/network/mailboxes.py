"""The two queues between the threads: the only objects that both of them touch.

Neither blocks, and neither can simply discard a message, so each is bounded per connection.
One client's excess is then paid for by that client alone.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

import trio

from wildrock.server.network import limits
from wildrock.server.network.messages import (
    Deliver,
    FromWorld,
    Joined,
    Kick,
    Knocked,
    Received,
    ToWorld,
)

TOO_FAR_BEHIND = "Your connection fell too far behind the server."


class Inbox:
    """To the world. A connection that has used its share waits until the world has taken it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._messages: list[ToWorld] = []
        self._shares: dict[int, tuple[int, int]] = {}  # the packets and bytes of each epoch
        self._joins = 0

    def put(self, message: ToWorld) -> None:
        with self._lock:
            self._messages.append(message)

    async def put_joined(self, message: Knocked | Joined) -> None:
        """Nothing is put if this is cancelled."""
        while self._joins >= limits.INBOX_JOINS:
            await trio.sleep(limits.POLL_INTERVAL)
        with self._lock:
            self._messages.append(message)
            self._joins += 1

    def has_room_for(self, epoch: int) -> bool:
        """The world only ever makes room, so this needs no lock."""
        packets, used = self._shares.get(epoch, (0, 0))
        return packets < limits.INBOX_PACKETS_EACH and used < limits.INBOX_BYTES_EACH

    def put_received(self, message: Received, size: int) -> None:
        with self._lock:
            packets, used = self._shares.get(message.epoch, (0, 0))
            self._messages.append(message)
            self._shares[message.epoch] = packets + 1, used + size

    def take(self) -> list[ToWorld]:
        with self._lock:
            messages, self._messages = self._messages, []
            self._shares.clear()
            self._joins = 0
        return messages


class Outbox:
    """From the world, which cannot wait for long: a connection whose share overflows is kicked."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._messages: list[FromWorld] = []
        self._bytes: defaultdict[int, int] = defaultdict(int)
        self._closed = False
        self.done_with = threading.Event()
        """Set while the taker has dealt with all that was posted, and has come back for more."""
        self.done_with.set()
        self._sleeper: tuple[trio.lowlevel.TrioToken, trio.Event] | None = None

    def post(self, messages: Iterable[FromWorld]) -> None:
        with self._lock:
            if self._closed:
                return
            for message in messages:
                self._add(message)
            if self._messages:
                self.done_with.clear()
                self._wake()

    def close(self) -> None:
        """Accept nothing more. What was posted can still be taken."""
        with self._lock:
            self._closed = True
            self._wake()

    async def take(self) -> list[FromWorld]:
        """Wait for messages. The list is empty only when the outbox is closed and drained."""
        # Trio orders the tasks of a round as it likes, so only after two have the links surely
        # sent what they were given.
        await trio.lowlevel.checkpoint()
        await trio.lowlevel.checkpoint()
        while True:
            with self._lock:
                if self._messages or self._closed:
                    messages, self._messages = self._messages, []
                    self._bytes.clear()
                    return messages
                self.done_with.set()
                posted = trio.Event()
                self._sleeper = trio.lowlevel.current_trio_token(), posted
            await posted.wait()

    def _add(self, message: FromWorld) -> None:
        if isinstance(message, Deliver):
            epoch = message.epoch
            if self._bytes[epoch] > limits.OUTBOX_BYTES_EACH:
                return
            self._bytes[epoch] += len(message.payload)
            if self._bytes[epoch] > limits.OUTBOX_BYTES_EACH:
                message = Kick(epoch, TOO_FAR_BEHIND)
        self._messages.append(message)

    def _wake(self) -> None:
        if self._sleeper:
            (token, posted), self._sleeper = self._sleeper, None
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(posted.set)
