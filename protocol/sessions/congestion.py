"""How much may be in flight, and how long to wait for its acknowledgement.

Round trips are estimated as in RFC 6298. The window grows as TCP's does, but loss alone never takes
it below a floor: on a poor wireless link loss is not congestion, and a game cannot wait. Only
silence does. The floor is higher while loss is light and the round trip shows no queue.
"""

import math

# Windows, in full datagrams.
_FLOOR_WINDOW = 16
_UNCONGESTED_FLOOR_WINDOW = 64
_SILENT_WINDOW = 2
_MAX_WINDOW = 180  # about 256 kB, the receive buffer that RakNet asks for
_DECREASE = 0.7

# Signs of congestion: a round trip this much longer than the shortest, or this share of loss.
_QUEUEING_FACTOR = 1.2
_QUEUEING_MARGIN = 0.005
_HEAVY_LOSS = 0.1
_LOSS_GAIN = 1 / 128  # for each datagram

_FIRST_ROUND_TRIP = 0.2
_MIN_TIMEOUT_MARGIN = 0.15  # some clients acknowledge only every 100 ms
_MIN_REORDER_MARGIN = 0.01
_MAX_BACKED_OFF_TIMEOUT = 1.5
_ROUND_TRIP_GAIN = 1 / 8
_DEVIATION_GAIN = 1 / 4


class Congestion:
    def __init__(self, datagram_size: int) -> None:
        self.window: float = _FLOOR_WINDOW * datagram_size  # bytes
        self.shortest_round_trip = math.inf
        self._datagram_size = datagram_size
        self._loss_share = 0.0
        self._slow_start_until = math.inf
        self._reduced_at = -math.inf
        self._last_floor = 0
        self._round_trip = _FIRST_ROUND_TRIP
        self._deviation = _FIRST_ROUND_TRIP / 2
        self._measured = False
        self._backoff = 1.0
        self._backed_off_at = -math.inf

    @property
    def timeout(self) -> float:
        """The age at which a datagram of which nothing was heard counts as lost."""
        base = self._round_trip + max(4 * self._deviation, _MIN_TIMEOUT_MARGIN)
        return max(base, min(base * self._backoff, _MAX_BACKED_OFF_TIMEOUT))

    @property
    def nack_timeout(self) -> float:
        """The same for one that the peer reports missing, as it also does when one is overtaken."""
        return self._round_trip + max(2 * self._deviation, _MIN_REORDER_MARGIN)

    @property
    def probe_timeout(self) -> float:
        """How long a peer that answers at once may be silent before it is worth asking again."""
        return max(1.5 * self._round_trip, self.nack_timeout + 2 * self._deviation)

    def measure(self, round_trip: float) -> None:
        """Take a sample, which must be known to belong to one copy of a datagram."""
        self._backoff = 1.0
        if round_trip < self.shortest_round_trip:
            self.shortest_round_trip = round_trip
        if self._measured:
            error = round_trip - self._round_trip
            self._deviation += _DEVIATION_GAIN * (abs(error) - self._deviation)
            self._round_trip += _ROUND_TRIP_GAIN * error
        else:
            self._measured = True
            self._round_trip, self._deviation = round_trip, round_trip / 2

    def note_delivery(self, acknowledged_bytes: int, *, window_was_full: bool) -> None:
        """Double the window each round trip at first; later add one datagram each round trip."""
        if self._loss_share:
            self._loss_share *= (1 - _LOSS_GAIN) ** max(1, acknowledged_bytes / self._datagram_size)
        if not window_was_full:  # a window that is not used has proved nothing
            return
        share = 1 if self.window < self._slow_start_until else self._datagram_size / self.window
        grown = self.window + acknowledged_bytes * share
        self.window = min(grown, _MAX_WINDOW * self._datagram_size)

    def note_loss(self, sent_at: float, now: float) -> None:
        self._loss_share += _LOSS_GAIN * (1 - self._loss_share)
        floor = self._floor() * self._datagram_size
        # What was already in flight at the last reduction says nothing about the new window,
        # unless it shows that the loss was congestion after all.
        if sent_at >= self._reduced_at or floor < self._last_floor:
            self._reduced_at, self._last_floor = now, floor
            self._slow_start_until = max(self.window * _DECREASE, floor)
            self.window = min(self.window, self._slow_start_until)

    def note_timeout(self, sent_at: float, now: float) -> None:
        """Wait longer next time. After two time-outs with nothing between, all but stop."""
        if sent_at >= self._backed_off_at:
            self._backed_off_at = now
            if self._backoff > 1:
                self.window = _SILENT_WINDOW * self._datagram_size
            self._backoff *= 2

    def _floor(self) -> int:
        unqueued = self.shortest_round_trip * _QUEUEING_FACTOR + _QUEUEING_MARGIN
        congested = self._round_trip > unqueued or self._loss_share > _HEAVY_LOSS
        return _FLOOR_WINDOW if congested else _UNCONGESTED_FLOOR_WINDOW
