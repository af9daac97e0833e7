"""The packet-trace setting: one join, step by step, for a bug report.

It is given packets only to name and measure them, so no token, key or skin can reach the log.
"""

import itertools
import logging
from collections.abc import Iterable

import trio

from wildrock.protocol.batch import split
from wildrock.protocol.packets import PACKET_TYPES, SetLocalPlayerAsInitialized, packet_id
from wildrock.server.network import limits
from wildrock.server.network.reporting import one_line

log = logging.getLogger(__name__)

_NAMES = {kind.ID: kind.__name__ for kind in PACKET_TYPES}


def packet_name(number: int) -> str:
    return f"{_NAMES.get(number, 'packet')} ({number})"


class Trace:
    def __init__(self, epoch: int, *, enabled: bool) -> None:
        self._epoch = epoch
        self._enabled = enabled
        self._started = trio.current_time()
        self._lines_left = limits.MAX_TRACED_PACKET_LINES if enabled else 0

    def note(self, text: str) -> None:
        """For what happens only a few times in a connection. These lines are never left out."""
        if self._enabled:
            elapsed = trio.current_time() - self._started
            log.info("Trace %d +%.3fs %s", self._epoch, elapsed, one_line(text))

    def received(self, packets: list[bytes]) -> None:
        if self._lines_left:
            self._list("client >", packets)

    def sent(self, payload: bytes) -> None:
        if self._lines_left:
            self._list("server >", split(payload))

    def _list(self, direction: str, packets: Iterable[bytes]) -> None:
        # Chunks come by the hundred, so a run of one kind within a batch shares a line.
        for number, run in itertools.groupby(packets, packet_id):
            sizes = list(map(len, run))
            times = f" x{len(sizes)}" if len(sizes) > 1 else ""
            self.note(f"{direction} {packet_name(number)}{times}, {sum(sizes)} bytes")
            self._lines_left -= 1
            spawned = number == SetLocalPlayerAsInitialized.ID
            if spawned or not self._lines_left:
                self._lines_left = 0
                self.note(f"{'spawned' if spawned else 'too long'}; no more packets are listed")
                return
