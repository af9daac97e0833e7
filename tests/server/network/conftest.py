import logging

import pytest
import trio

from tests.server.network.support import GameClient, MemoryLink
from wildrock.server.config import Settings
from wildrock.server.network import Gateway
from wildrock.server.network.messages import Joined

TICK = 0.05


class Rig:
    """A gateway on perfect links, with the test in the world's place."""

    def __init__(self, nursery, settings):
        self.gateway = Gateway(settings)
        self.stopped = trio.Event()
        self._nursery = nursery
        nursery.start_soon(self._run)

    def connect(self, name="Alex", host="192.0.2.1", **options):
        ours, theirs = MemoryLink.pair((host, 50000), **options)
        self._nursery.start_soon(self.gateway.handle, ours)
        return GameClient(theirs, name)

    async def join(self, name="Alex", **options):
        """A client that has logged in, and its epoch."""
        client = self.connect(name, **options)
        await client.log_in()
        (joined,) = await self.tick()
        assert isinstance(joined, Joined)
        return client, joined.epoch

    async def tick(self):
        await trio.sleep(TICK)
        return self.gateway.take_inbox()

    async def run_for(self, seconds):
        return [message for _ in range(round(seconds / TICK)) for message in await self.tick()]

    async def _run(self):
        await self.gateway.run()
        self.stopped.set()


@pytest.fixture
def settings():
    return Settings(online_mode=False)


@pytest.fixture
async def rig(nursery, autojump_clock, settings, caplog):
    # pytest-trio uses only a clock that the test itself asks for.
    assert trio.lowlevel.current_clock() is autojump_clock
    caplog.set_level(logging.INFO)
    return Rig(nursery, settings)
