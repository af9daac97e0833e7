import math

import pytest
import trio
from trio.testing import MockClock

from tests.protocol.raknet.support import STATUS, Network, RakNetClient
from wildrock.protocol.raknet import RakNetListener


class Rig:
    """A listener on a simulated network, whose links the test itself works."""

    def __init__(self, nursery):
        self.network = Network(seed=1)
        self.port = self.network.bind(port=19132)
        self.address = self.port.getsockname()
        self._nursery = nursery
        self._arrivals, self.links = trio.open_memory_channel(math.inf)
        nursery.start_soon(RakNetListener([self.port], lambda: STATUS).serve, self._hold)

    def client(self, port=None, **options):
        return RakNetClient(self._nursery, self.network.bind(port=port), self.address, **options)

    async def join(self, mtu=1400, **options):
        """A connected client, and the server's link to it."""
        client = self.client(**options)
        await client.connect(mtu)
        with trio.fail_after(10):
            return client, await self.links.receive()

    async def _hold(self, link):
        self._arrivals.send_nowait(link)
        await trio.sleep_forever()


@pytest.fixture
async def rig(nursery):
    # pytest-trio uses a clock only if the test itself asks for it, so a fixture cannot.
    assert isinstance(trio.lowlevel.current_clock(), MockClock), "add autojump_clock to the test"
    return Rig(nursery)
