"""How often a host may have something, and how much an address may get that is perhaps forged."""

import math
from collections import Counter
from collections.abc import Iterable

MAX_STATUS_REPLIES = 500  # a second. They alone may be much larger than their requests
MAX_STATUS_REPLIES_EACH = 20


class Ration:
    """Counts afresh each period. The limit for all hosts also bounds the table of them."""

    def __init__(self, *, each: int, in_all: int, seconds: float) -> None:
        self._each, self._in_all, self._seconds = each, in_all, seconds
        self._renewal = -math.inf
        self._total = 0
        self._by_host: Counter[bytes] = Counter()

    def take(self, host: bytes, now: float) -> bool:
        if now >= self._renewal:
            self._renewal = now + self._seconds
            self._total = 0
            self._by_host.clear()
        if self._total >= self._in_all or self._by_host[host] >= self._each:
            return False
        self._total += 1
        self._by_host[host] += 1
        return True


def status_ration() -> Ration:
    return Ration(each=MAX_STATUS_REPLIES_EACH, in_all=MAX_STATUS_REPLIES, seconds=1.0)


def affordable(datagrams: Iterable[bytes], credit: int) -> list[bytes]:
    """As many of the first as fit into so many bytes."""
    chosen = []
    for datagram in datagrams:
        credit -= len(datagram)
        if credit < 0:
            break
        chosen.append(datagram)
    return chosen
