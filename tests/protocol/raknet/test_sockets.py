"""The listener on real loopback sockets."""

import socket
from unittest.mock import Mock

import pytest
import trio
from mcstatus import BedrockServer

from tests.protocol.raknet.support import STATUS, Network, RakNetClient, ping
from wildrock.protocol.raknet import RakNetListener
from wildrock.protocol.udp import UdpPort, open_port


async def bind(host):
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        sock = trio.socket.socket(family, socket.SOCK_DGRAM)
        await sock.bind((host, 0))
    except OSError:
        if family == socket.AF_INET:
            raise
        pytest.skip("this machine has no IPv6 loopback")
    return sock


async def echo(link):
    link.send(link.address[0].encode())
    while True:
        link.send(await link.receive())


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
async def test_a_large_batch_is_echoed(host):
    with await bind(host) as server, await bind(host) as own, open_port(own) as port:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(RakNetListener([server], lambda: STATUS).serve, echo)
            client = RakNetClient(nursery, port, server.getsockname())
            batch = bytes(range(256)) * 1000

            with trio.fail_after(30):
                await client.connect()
                client.send(batch)
                assert await client.receive() == host.encode()
                assert await client.receive() == batch
            nursery.cancel_scope.cancel()


async def test_a_burst_arrives_as_the_datagrams_that_were_sent():
    sizes = [7, 1372, 1372, 200, 200, 100, 100, 1372, 1, *[1372] * 50, 1371, 1372]
    sent = [bytes([number]) * size for number, size in enumerate(sizes)]
    received = []
    with await bind("127.0.0.1") as sock, open_port(sock) as port, trio.fail_after(10):
        port.send_bursts([(port.getsockname(), sent)])
        while len(received) < len(sent):
            received += [datagram for datagram, _ in await port.receive_burst()]

    assert received == sent


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
async def test_bursts_reach_each_address_though_one_between_them_is_refused(host):
    with (
        await bind(host) as own,
        await bind(host) as first,
        await bind(host) as last,
        open_port(own) as port,
        open_port(last) as reader,
        trio.fail_after(10),
    ):
        many = [number.to_bytes(2) for number in range(300)]
        no_port = (host, 0, *own.getsockname()[2:])
        port.send_bursts(
            [(first.getsockname(), [b"one"]), (no_port, [b"lost"] * 2), (last.getsockname(), many)]
        )

        assert await first.recvfrom(100) == (b"one", own.getsockname())
        received = []
        while len(received) < len(many):
            received += await reader.receive_burst()
        assert received == [(datagram, own.getsockname()) for datagram in many]


async def test_mcstatus_reads_the_pong():
    with await bind("127.0.0.1") as server:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(RakNetListener([server], lambda: STATUS).serve, echo)
            status = await trio.to_thread.run_sync(BedrockServer(*server.getsockname()).status)
            nursery.cancel_scope.cancel()

    assert (status.motd.to_plain(), status.map_name) == ("Wildrock", "Meadow")
    assert (status.version.protocol, status.version.name) == (2193, "1.26.51")
    assert (status.players.online, status.players.max, status.gamemode) == (3, 20, "Survival")


@pytest.mark.parametrize("error", [ConnectionResetError, ConnectionRefusedError, OSError])
async def test_an_icmp_error_costs_at_most_one_datagram(error):
    """Linux reports none on an unconnected socket, so the handle here plays Windows."""
    handle, peer = Mock(spec=socket.socket), ("127.0.0.1", 50000)
    handle.recvfrom.side_effect = [(b"a", peer), error, (b"b", peer), BlockingIOError]
    handle.getsockname.return_value = ("127.0.0.1", 19132)
    handle.sendto.side_effect = [error, 1]
    handle.sendmsg = Mock(side_effect=error)
    with await bind("127.0.0.1") as sock:
        await sock.sendto(b"become readable", sock.getsockname())
        port = UdpPort(sock, handle)

        assert await port.receive_burst() == [(b"a", peer), (b"b", peer)]
        port.send_bursts([(peer, [b"c", b"d"])])

    handle.sendto.assert_called_with(b"d", peer)


async def test_both_ip_versions_are_served_and_advertised(nursery, autojump_clock):
    network = Network()
    ipv6, ipv4 = network.bind("::1", 19133), network.bind("127.0.0.1", 19132)
    nursery.start_soon(RakNetListener([ipv6, ipv4], lambda: STATUS).serve, echo)

    for server, largest_payload in ((ipv4, 1200 - 28), (ipv6, 1200 - 48)):
        port = network.bind(server.getsockname()[0])
        client = RakNetClient(nursery, port, server.getsockname())
        client.send_datagram(ping())
        await client.connect(mtu=1200)
        client.send(bytes(5000))
        await trio.sleep(1)

        assert any(sent.endswith(b";19132;19133;0;0;") for sent in server.sent)
        assert max(map(len, server.sent)) == largest_payload
