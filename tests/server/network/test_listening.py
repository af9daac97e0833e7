"""The gateway behind RakNet: on a simulated network, then on real sockets and its own thread."""

import errno
import random
import socket
import threading

import pytest
import trio

from tests.protocol.raknet import support as raknet
from tests.server.network.support import GameClient, b64
from wildrock.protocol.batch import frame
from wildrock.protocol.packets import Disconnect, RequestChunkRadius, SetTime
from wildrock.protocol.udp import open_port
from wildrock.server.config import Settings
from wildrock.server.network import Gateway, Network, NetworkError, listeners, serve
from wildrock.server.network.messages import Deliver, Kick, Left


def loopback(**changes):
    return Settings(**{"server_ip": "127.0.0.1", "server_port": 0, "online_mode": False} | changes)


async def take(source, count):
    taken = []
    with trio.fail_after(60):
        while len(taken) < count:
            await trio.sleep(0.01)
            taken += source.take_inbox()
    return taken


async def test_a_large_login_play_and_a_kick_survive_a_lossy_network(nursery, autojump_clock):
    network = raknet.Network(seed=3, conditions=raknet.LOSSY)
    port, gateway = network.bind(), Gateway(loopback())
    nursery.start_soon(serve, gateway, [port])
    link = raknet.RakNetClient(nursery, network.bind(), port.getsockname())
    await link.connect(mtu=576)
    client = GameClient(link, protocol=2169)
    pixels = random.Random(1).randbytes(256 * 256 * 4)

    await client.log_in(SkinData=b64(pixels), SkinImageWidth=256, SkinImageHeight=256)
    for number in range(50):
        client.send(RequestChunkRadius(number, 8))

    joined, *received = await take(gateway, 51)
    assert (joined.protocol, joined.profile.skin.image.pixels) == (2169, pixels)
    assert [message.packet.radius for message in received] == list(range(50))
    payloads = [frame(client.codec.encode(SetTime(tick))) for tick in range(50)]
    gateway.post([*(Deliver(joined.epoch, each) for each in payloads), Kick(joined.epoch, "Bye")])
    assert [(await client.receive()).time for _ in payloads] == list(range(50))
    assert (await client.receive()).message == "Bye"


async def test_the_thread_serves_a_real_socket_and_stop_delivers_the_last_kick():
    network = Network(loopback())
    network.bind()
    (address,) = network.addresses
    network.start()
    try:
        with trio.socket.socket(type=socket.SOCK_DGRAM) as sock:
            await sock.bind(("127.0.0.1", 0))
            with open_port(sock) as port:
                async with trio.open_nursery() as nursery:
                    link = raknet.RakNetClient(nursery, port, address)
                    await link.connect()
                    client = GameClient(link)
                    await client.log_in()
                    (joined,) = await take(network, 1)

                    network.post([Kick(joined.epoch, "Back soon")])
                    await trio.to_thread.run_sync(network.stop)

                    assert (await client.expect(Disconnect)).message == "Back soon"
                    nursery.cancel_scope.cancel()
    finally:
        network.stop()
    assert network.take_inbox() == [Left(joined.epoch, "Back soon")]
    assert network.failure is None
    assert "network" not in [thread.name for thread in threading.enumerate()]
    with socket.socket(type=socket.SOCK_DGRAM) as successor:
        successor.bind(address)


def test_a_busy_port_is_named_and_is_free_again_after_stop():
    first = Network(loopback())
    first.bind()
    port = first.addresses[0][1]
    second = Network(loopback(server_port=port))

    with pytest.raises(NetworkError, match=f"127.0.0.1:{port}: the port is already in use"):
        second.bind()

    first.stop()
    second.bind()
    second.stop()


def test_a_thread_that_dies_leaves_its_error(monkeypatch):
    error = OSError("the socket vanished")

    async def fail(*_):
        raise error

    monkeypatch.setattr("wildrock.server.network.thread.serve", fail)
    network = Network(loopback())
    network.bind()
    network.start()
    network.stop()

    assert network.failure is error


@pytest.fixture
def binds(monkeypatch):
    """Stands in for bind, so that no test listens beyond loopback. Holds an errno by host."""
    refusals, opened = {}, []

    class Recording(socket.socket):
        def bind(self, address):
            opened.append(self)
            if address[0] in refusals:
                raise OSError(refusals[address[0]], "refused")
            self.wanted = address[:2]

        def __init__(self, family, kind):
            super().__init__(socket.AF_INET, kind)  # the machine need not have IPv6

        def setsockopt(self, *_):
            pass

        def getsockname(self):
            return self.wanted

    monkeypatch.setattr(listeners.socket, "socket", Recording)
    return refusals, opened


@pytest.mark.parametrize(
    ("server_ip", "refused", "expected"),
    [
        ("", {}, [("0.0.0.0", 19132), ("::", 19133)]),
        ("", {"::": errno.EADDRNOTAVAIL}, [("0.0.0.0", 19132)]),
        ("::1", {}, [("::1", 19132)]),
    ],
)
def test_server_ip_decides_what_is_bound(binds, server_ip, refused, expected):
    binds[0].update(refused)
    network = Network(Settings(server_ip=server_ip))

    network.bind()
    network.stop()

    assert network.addresses == expected


@pytest.mark.parametrize(
    ("server_ip", "complaint"),
    [("", r"\[::\]:19133.*server-portv6"), ("192.0.2.1", "192.0.2.1:19132.*server-ip")],
)
def test_a_failed_bind_names_the_setting_and_leaves_nothing_open(binds, server_ip, complaint):
    refusals, opened = binds
    refusals.update({"::": errno.EADDRINUSE, "192.0.2.1": errno.EADDRNOTAVAIL})

    with pytest.raises(NetworkError, match=complaint):
        Network(Settings(server_ip=server_ip)).bind()

    assert {sock.fileno() for sock in opened} == {-1}
