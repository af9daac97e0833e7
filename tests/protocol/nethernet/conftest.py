import math

import pytest
import trio
from trio.testing import MockClock

from tests.protocol.nethernet.support import NetherNetClient
from tests.protocol.raknet.support import Network
from wildrock.protocol.nethernet.listener import NetherNetListener


class Rig:
    """A listener on two ports of a simulated network, whose links the test itself works."""

    def __init__(self, nursery):
        self.network = Network(seed=1)
        self.port = self.network.bind(port=19132)
        self.ipv6_port = self.network.bind("::1", 19133)
        self.address = self.port.getsockname()
        self.unreached, self.failures = [], []
        self.listener = NetherNetListener(
            [self.port, self.ipv6_port],
            self.unreached.append,
            lambda _, reason: self.failures.append(reason),
        )
        self.serving = trio.CancelScope()
        self._nursery = nursery
        self._arrivals, self.links = trio.open_memory_channel(math.inf)
        nursery.start_soon(self._serve)

    def client(self, port=None):
        return NetherNetClient(self._nursery, self.network.bind(port=port), self.address)

    async def join(self, client=None, **changes):
        """A connected client, and the server's link to it. `changes` are to its invitation."""
        client = client or self.client()
        await client.connect(self.listener.expect(client.invitation(**changes)))
        return client, await self.links.receive()

    async def _serve(self):
        with self.serving:
            await self.listener.serve(self._hold)

    async def _hold(self, link):
        self._arrivals.send_nowait(link)
        await trio.sleep_forever()


@pytest.fixture
async def rig(nursery):
    # pytest-trio uses a clock only if the test itself asks for it, so a fixture cannot.
    assert isinstance(trio.lowlevel.current_clock(), MockClock), "add autojump_clock to the test"
    return Rig(nursery)
