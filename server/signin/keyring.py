"""Holds the sign-in service's keys, and decides when to ask for them again.

Only a login causes a request. The asking is done by a task of its own, so that all who wait
share one answer, and none of them can spoil it by leaving.
"""

import logging
import math
import time
from collections.abc import Callable
from pathlib import Path

import trio

from wildrock.protocol.login import ServiceKey
from wildrock.server.signin.cache import FILE_NAME, Fetched, KeyCache
from wildrock.server.signin.service import Service, ServiceError

log = logging.getLogger(__name__)

_HOUR = 3600.0

FRESH_FOR = _HOUR  # then a login has them fetched again, which is how a withdrawn key stops working
USABLE_FOR = 7 * 24 * _HOUR  # if the service cannot be reached
# Anyone can name an unknown key, so these bound what strangers can make us ask.
REFRESH_INTERVAL = 60.0
REFRESH_INTERVAL_WITHOUT_KEYS = 15.0
RETRY_PAUSES = (0.5, 1.5)
REFRESH_TIMEOUT = 12.0  # for all the tries; well within the time that a login may take
PATIENCE_WITH_A_KEY = 3.0  # how long a login waits for a refresh that it could do without


class KeysUnavailable(Exception):
    """The key is not held, and the service could not be asked. The message says why."""


class Keyring:
    """`find` works while `run` is running. With no `folder`, nothing is kept on disk."""

    def __init__(
        self, service: Service, folder: Path | None, clock: Callable[[], float] = time.time
    ) -> None:
        self._service = service
        self._cache = KeyCache(folder / FILE_NAME, service.discovery_url) if folder else None
        self._clock = clock
        self._held: Fetched | None = None
        self._failure: str | None = None  # of the latest refresh
        self._refreshed_at = -math.inf
        self._loaded = trio.Event()
        self._wanted = trio.Event()
        self._refreshed = trio.Event()

    async def run(self) -> None:
        """Until cancelled."""
        if self._cache:
            self._held = await trio.to_thread.run_sync(self._cache.read)
        self._loaded.set()
        while True:
            await self._wanted.wait()
            self._failure = await self._refresh()
            self._refreshed_at = trio.current_time()
            self._refreshed.set()
            self._wanted, self._refreshed = trio.Event(), trio.Event()
            if self._failure:
                log.warning("Cannot fetch the keys of the sign-in service: %s", self._failure)
            elif self._cache and self._held:
                await trio.to_thread.run_sync(self._cache.write, self._held)

    async def find(self, key_id: str) -> ServiceKey | None:
        """None if the service does not publish that key. Raises KeysUnavailable."""
        await self._loaded.wait()
        held = self._usable_key(key_id)
        if (held is None or self._age > FRESH_FOR) and self._may_refresh:
            self._wanted.set()
            with trio.move_on_after(PATIENCE_WITH_A_KEY if held else math.inf):
                await self._refreshed.wait()
        key = self._usable_key(key_id)
        if key is None and self._failure:
            raise KeysUnavailable(self._failure)
        return key

    @property
    def _age(self) -> float:
        # Keys dated in the future, by a clock that was wrong, must not stay fresh until then.
        return abs(self._clock() - self._held.at) if self._held else math.inf

    @property
    def _may_refresh(self) -> bool:
        interval = REFRESH_INTERVAL if self._age <= USABLE_FOR else REFRESH_INTERVAL_WITHOUT_KEYS
        return self._wanted.is_set() or trio.current_time() >= self._refreshed_at + interval

    def _usable_key(self, key_id: str) -> ServiceKey | None:
        return self._held.key_set.find(key_id) if self._held and self._age <= USABLE_FOR else None

    async def _refresh(self) -> str | None:
        """Returns why it failed, if it did."""
        failure = f"no answer within {REFRESH_TIMEOUT:g} seconds"
        with trio.move_on_after(REFRESH_TIMEOUT):
            for pause in (0.0, *RETRY_PAUSES):
                await trio.sleep(pause)
                try:
                    self._held = Fetched(await self._service.fetch_keys(), self._clock())
                except ServiceError as error:
                    failure = str(error)
                except Exception as error:  # it must not take the network, and all who play, along
                    return f"internal error: {error!r}"
                else:
                    return None
        return failure
