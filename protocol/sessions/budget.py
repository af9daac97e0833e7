"""One cap on the memory of all sessions, since each one's own caps times a thousand is no cap."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from wildrock.protocol.addresses import subscriber_of
from wildrock.protocol.sessions import limits
from wildrock.protocol.sessions.session import Session

_Flush: TypeAlias = Callable[[Session[Any]], None]


class Budget:
    """Adds up now and then what sessions hold, so that no datagram pays for the bookkeeping."""

    def __init__(self) -> None:
        self.audit_due = -math.inf
        self._watched: list[tuple[Iterable[Session[Any]], _Flush]] = []

    def watch(self, sessions: Iterable[Session[Any]], flush: _Flush) -> None:
        """`sessions` is a live view. `flush` is called for each that is evicted."""
        self._watched.append((sessions, flush))

    def audit(self, now: float) -> None:
        self.audit_due = now + limits.AUDIT_INTERVAL
        holders = [
            (size, session, flush)
            for sessions, flush in self._watched
            for session in sessions
            if not session.evicted and (size := session.held + session.backlog)
        ]
        excess = sum([size for size, _, _ in holders]) - limits.MAX_BYTES_IN_ALL
        if excess > 0:
            _evict(holders, excess)


def _evict(holders: list[tuple[int, Session[Any], _Flush]], excess: int) -> None:
    """The host that holds most loses its largest session, until the rest fit."""
    by_host: dict[bytes, list[tuple[int, Session[Any], _Flush]]] = {}
    totals: Counter[bytes] = Counter()
    for holder in sorted(holders, key=lambda holder: holder[0]):
        host = subscriber_of(holder[1].address)
        by_host.setdefault(host, []).append(holder)
        totals[host] += holder[0]
    while excess > 0:
        [(host, _)] = totals.most_common(1)
        size, session, flush = by_host[host].pop()
        totals[host] -= size
        excess -= size
        session.evict(f"it held {size} bytes when the network's memory ran short")
        flush(session)
