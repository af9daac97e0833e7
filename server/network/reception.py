"""What clients that have not yet logged in may cost together: time, memory and lines of the log."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import trio

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.rations import Ration
from wildrock.protocol.turns import Turns
from wildrock.server.network import limits

log = logging.getLogger(__name__)


class Reception:
    def __init__(self) -> None:
        self.turns = Turns(limits.LOGIN_SHARE, limits.LOGIN_BURST)
        self._waiting_bytes: Counter[bytes] = Counter()  # by host
        self._lines = Ration(
            each=limits.LOG_LINES_EACH, in_all=limits.LOG_LINES, seconds=limits.LOG_PERIOD
        )
        self._notices = Ration(each=1, in_all=1, seconds=limits.LOG_PERIOD)

    @contextmanager
    def waiting_with(self, size: int, host: bytes) -> Iterator[None]:
        """Count bytes that are held over a wait. When too many are, a host gets an even share."""
        waiting, most = self._waiting_bytes, limits.WAITING_LOGIN_BYTES
        crowded = waiting.total() + size > most
        if crowded and waiting[host] + size > most // limits.MAX_LOGINS:
            raise ProtocolError(f"more than {most} bytes of logins wait to be checked")
        waiting[host] += size
        try:
            yield
        finally:
            waiting[host] -= size
            if not waiting[host]:
                del waiting[host]

    def may_log(self, host: bytes) -> bool:
        now = trio.current_time()
        if self._lines.take(host, now):
            return True
        if self._notices.take(b"", now):
            log.warning("Too many logins are failing, so some are left out of the log.")
        return False
