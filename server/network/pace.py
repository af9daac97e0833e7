"""Slows the reading of a client that sends more than any game would."""

import math

import trio

from wildrock.protocol.errors import ProtocolError
from wildrock.server.network import limits


class Pace:
    """A token bucket whose unit is the second. It refills by the clock, during our stalls too."""

    def __init__(self) -> None:
        self.in_debt = False  # then `settle` must be awaited
        self._paid_until = -math.inf
        self._flooding_since = math.inf

    def charge(self, *, packets: int = 0, inflated: int = 0, decoded: int = 0) -> None:
        now = trio.current_time()
        if self._paid_until < now - limits.BURST / 2:
            self._flooding_since = math.inf
        self._paid_until = (
            max(self._paid_until, now - limits.BURST)
            + packets / limits.PACKETS_PER_SECOND
            + inflated / limits.INFLATED_BYTES_PER_SECOND
            + decoded / limits.DECODED_BYTES_PER_SECOND
        )
        self.in_debt = self._paid_until > now

    def charge_time(self, seconds: float) -> None:
        """For decoding a packet whose bytes have just been charged."""
        self._paid_until += seconds / limits.DECODING_SHARE
        self.in_debt = self._paid_until > trio.current_time()

    async def settle(self) -> None:
        """Wait off any debt. A lasting flood is an error."""
        now, self.in_debt = trio.current_time(), False
        if self._paid_until > now:
            self._flooding_since = min(self._flooding_since, now)
            if now - self._flooding_since > limits.FLOOD_TIMEOUT:
                raise ProtocolError(f"flooded the server for {limits.FLOOD_TIMEOUT:g} seconds")
            # A whole interval at least, or a flood would cost a wake-up for every packet.
            await trio.sleep_until(max(self._paid_until, now + limits.POLL_INTERVAL))
