"""The gateway behind RakNet: on a simulated network, then on real sockets and its own thread."""

import errno
import itertools
import random
import socket
import threading
from contextlib import closing

import pytest
import trio

from tests.protocol.raknet import support as raknet
from tests.server.network.support import GameClient, b64
from wildrock.protocol.batch import frame
from wildrock.protocol.nethernet.signalling import Advertised
from wildrock.protocol.packets import Disconnect, RequestChunkRadius, SetTime
from wildrock.protocol.raknet import RakNetListener
from wildrock.protocol.udp import open_port
from wildrock.server.config import Settings, load_settings
from wildrock.server.network import Gateway, Network, NetworkError
from wildrock.server.network.listeners import advertised
from wildrock.server.network.messages import Deliver, Kick, Left
from wildrock.server.network.sockets import open_sockets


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
    nursery.start_soon(RakNetListener([port], lambda: gateway.status).serve, gateway.handle)
    nursery.start_soon(gateway.run)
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


@pytest.mark.parametrize("transport", ["both", "raknet"])
async def test_the_thread_serves_a_real_socket_and_stop_delivers_the_last_kick(tmp_path, transport):
    network = Network(loopback(transport=transport), tmp_path)
    network.bind()
    address = ("127.0.0.1", network.sockets.port)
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


def test_a_busy_port_is_named_and_is_free_again_after_stop(tmp_path):
    first = Network(loopback(), tmp_path)
    first.bind()
    first.start()
    port = first.sockets.port
    second = Network(loopback(server_port=port), tmp_path)
    assert first.describe() == f"UDP 127.0.0.1:{port} and TCP 127.0.0.1:{port}"
    # The server closes first, which leaves the connection waiting out its time on this port.
    with socket.create_connection(("127.0.0.1", port)) as client, client.makefile("rb") as reply:
        client.sendall(b"GET /v1/join HTTP/1.0\r\n\r\n")
        assert b'"protocol":' in reply.read()

    with pytest.raises(NetworkError, match=f"127.0.0.1:{port}: the port is already in use"):
        second.bind()

    first.stop()
    second.bind()
    second.stop()


def test_a_thread_that_dies_leaves_its_error(monkeypatch, tmp_path):
    error = OSError("the socket vanished")

    async def fail(*_):
        raise error

    monkeypatch.setattr("wildrock.server.network.thread.serve", fail)
    network = Network(loopback(), tmp_path)
    network.bind()
    network.start()
    network.stop()

    assert network.failure is error


@pytest.fixture
def binds(monkeypatch):
    """Stands in for bind, so that no test listens beyond loopback.

    Holds an errno by how a place begins, such as "TCP ::". Free ports count up from 40000.
    """
    refusals, opened, free_ports = {}, [], itertools.count(40000)

    class Recording(socket.socket):
        def __init__(self, family, kind):
            super().__init__(socket.AF_INET, kind)  # the machine need not have IPv6
            opened.append(self)

        def bind(self, address):
            self.wanted = host, port = address[0], address[1] or next(free_ports)
            self.place = f"{'TCP' if self.type == socket.SOCK_STREAM else 'UDP'} {host} {port}"
            for start, code in refusals.items():
                if self.place.startswith(start):
                    raise OSError(code, "refused")

        def setsockopt(self, *_):
            pass

        listen = setsockopt

        def getsockname(self):
            return self.wanted

    monkeypatch.setattr(socket, "socket", Recording)
    return refusals, opened


IPV4, IPV6 = ["UDP 0.0.0.0 19132", "TCP 0.0.0.0 19132"], ["UDP :: 19132", "TCP :: 19132"]
LAN = "UDP 0.0.0.0 7551"


@pytest.mark.parametrize(
    ("changes", "refused", "expected"),
    [
        ({}, {}, [*IPV4, *IPV6, "UDP :: 19133", LAN]),
        ({"server_portv6": 19132}, {}, [*IPV4, *IPV6, LAN]),
        ({}, {"UDP ::": errno.EADDRNOTAVAIL}, [*IPV4, LAN]),
        ({"transport": "raknet"}, {}, ["UDP 0.0.0.0 19132", "UDP :: 19133"]),
        ({"transport": "nethernet", "enable_lan_visibility": False}, {}, [*IPV4, *IPV6]),
        ({"server_ip": "::1"}, {}, ["UDP ::1 19132", "TCP ::1 19132"]),
        ({"server_ip": "10.0.0.1"}, {}, ["UDP 10.0.0.1 19132", "TCP 10.0.0.1 19132", LAN]),
        (
            {"server_ip": "127.0.0.1", "server_port": 0},
            {"TCP 127.0.0.1 40000": errno.EADDRINUSE},
            ["UDP 127.0.0.1 40001", "TCP 127.0.0.1 40001"],
        ),
    ],
)
def test_the_settings_decide_what_is_bound(binds, changes, refused, expected):
    refusals, opened = binds
    refusals.update(refused)

    with closing(open_sockets(Settings(**changes))):
        assert [sock.place for sock in opened if sock.fileno() != -1] == expected


@pytest.mark.parametrize(
    ("server_ip", "refused", "complaint"),
    [
        ("", {"UDP :: 19133": errno.EADDRINUSE}, r"UDP \[::\]:19133.*server-portv6"),
        ("", {"TCP": errno.EADDRINUSE}, "TCP 0.0.0.0:19132.*change server-port"),
        ("192.0.2.1", {"UDP": errno.EADDRNOTAVAIL}, "192.0.2.1:19132.*server-ip"),
    ],
)
def test_a_failed_bind_names_the_setting_and_leaves_nothing_open(
    binds, server_ip, refused, complaint
):
    refusals, opened = binds
    refusals.update(refused)

    with pytest.raises(NetworkError, match=complaint):
        open_sockets(Settings(server_ip=server_ip))

    assert {sock.fileno() for sock in opened} == {-1}


def test_a_taken_lan_port_and_a_range_of_other_udp_ports_are_only_warnings(binds, tmp_path, caplog):
    binds[0][LAN] = errno.EADDRINUSE

    open_sockets(load_settings(tmp_path, {"SERVER_UDP_PORTS": "49152-49200"}, {})).close()

    lan, mappings = caplog.messages
    assert "not be in the LAN list" in lan
    assert "server-udp-ports has no effect" in mappings


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ({}, []),
        ({"server-udp-ports": "19132-19140"}, []),
        (
            {"server-udp-ports": "203.0.113.5:30-32:19131-19133,7:8"},
            [Advertised("203.0.113.5", 31)],
        ),
        ({"advertised-port": "5"}, [Advertised("", 5)]),
        (
            {"advertised-address": "a.example", "server-udp-ports": "5:19132"},
            [Advertised("a.example"), Advertised("a.example", 5)],
        ),
    ],
)
def test_both_ways_to_advertise_an_address_are_heard(tmp_path, flags, expected):
    assert advertised(load_settings(tmp_path, {}, flags), 19132) == expected
