"""A gateway behind both transports on a simulated network, with the test in the world's place."""

import trio

from tests.protocol.nethernet.support import NetherNetClient
from tests.protocol.raknet.support import Network, RakNetClient
from tests.server.network.support import GameClient
from wildrock.protocol.nethernet.listener import NetherNetListener
from wildrock.protocol.raknet import RakNetListener
from wildrock.protocol.sessions.budget import Budget
from wildrock.server.config import Settings
from wildrock.server.network import Gateway
from wildrock.server.network.messages import Joined

TRANSPORTS = ("raknet", "nethernet")
TICK = 0.05


class Server:
    """`heard` lists all that the world has been told."""

    def __init__(self, nursery):
        self.network, self.heard = Network(seed=1), []
        self.gateway = gateway = Gateway(Settings(online_mode=False))
        self._nursery, budget = nursery, Budget()
        self._raknet_port, self._webrtc_port = self.network.bind(), self.network.bind()
        raknet = RakNetListener([self._raknet_port], lambda: gateway.status, budget)
        self._nethernet = NetherNetListener([self._webrtc_port], lambda _: None, budget=budget)
        nursery.start_soon(raknet.serve, gateway.handle)
        nursery.start_soon(self._nethernet.serve, gateway.handle)
        nursery.start_soon(gateway.run)

    async def connect(self, transport, host="203.0.113.1"):
        port = self.network.bind(host)
        if transport == "raknet":
            link = RakNetClient(self._nursery, port, self._raknet_port.getsockname())
            await link.connect()
        else:
            link = NetherNetClient(self._nursery, port, self._webrtc_port.getsockname())
            await link.connect(self._nethernet.expect(link.invitation(signalled_from=(host, 1))))
        return link

    async def join(self, transport, name="Alex", host="203.0.113.1", **client_data):
        """A client that has logged in, and its epoch."""
        client = GameClient(await self.connect(transport, host), name)
        await client.log_in(**client_data)
        with trio.fail_after(5):
            while not (ours := [j for j in self.told(Joined) if j.profile.name == name]):
                await self.tick()
        return client, ours[0].epoch

    def told(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    async def tick(self, count=1):
        for _ in range(count):
            await trio.sleep(TICK)
            self.heard += self.gateway.take_inbox()
