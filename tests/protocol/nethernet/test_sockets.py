"""NetherNet beside RakNet on one port, simulated and real."""

import socket
import sys

import pytest
import trio

from tests.protocol.nethernet.support import NetherNetClient
from tests.protocol.raknet.support import MAGIC, STATUS, Network, RakNetClient
from tests.protocol.raknet.test_sockets import bind, echo
from tests.protocol.webrtc.support import binding_request
from wildrock.protocol import packet_info
from wildrock.protocol.nethernet.listener import NetherNetListener
from wildrock.protocol.raknet import RakNetListener
from wildrock.protocol.shared_port import share_port
from wildrock.protocol.udp import open_port

BATCH = bytes(range(256)) * 1000


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
async def test_players_of_both_transports_share_a_socket(host):
    async def play(client):
        client.send(BATCH)
        assert await client.receive() == host.encode()
        assert await client.receive() == BATCH

    with (
        await bind(host) as server,
        await bind(host) as one,
        await bind(host) as two,
        share_port(server) as (raknet_port, webrtc_port),
        open_port(one) as first_port,
        open_port(two) as second_port,
        trio.fail_after(30),
    ):
        async with trio.open_nursery() as nursery:
            listener = NetherNetListener([webrtc_port], print)
            nursery.start_soon(listener.serve, echo)
            nursery.start_soon(RakNetListener([raknet_port], lambda: STATUS).serve, echo)
            old = RakNetClient(nursery, first_port, server.getsockname())
            new = NetherNetClient(nursery, second_port, server.getsockname())
            await old.connect()
            await new.connect(listener.expect(new.invitation()))

            async with trio.open_nursery() as players:
                players.start_soon(play, old)
                players.start_soon(play, new)
            nursery.cancel_scope.cancel()


async def test_the_loss_of_the_last_dtls_flight_is_repaired():
    """This waits a real second, because OpenSSL's timer reads the real clock."""
    lost = []
    with await bind("127.0.0.1") as server, await bind("127.0.0.1") as own, open_port(own) as port:
        send = port.send_bursts

        def lose_last_flight(bursts):
            [(_, datagrams)] = bursts
            if not lost and any(datagram[0] == 20 for datagram in datagrams):
                lost.extend(datagrams)
            else:
                send(bursts)

        port.send_bursts = lose_last_flight
        async with trio.open_nursery() as nursery:
            listener = NetherNetListener([server], print)
            nursery.start_soon(listener.serve, echo)
            client = NetherNetClient(nursery, port, server.getsockname())

            await client.connect(listener.expect(client.invitation()))
            nursery.cancel_scope.cancel()

    assert lost


async def collect(port, into, scope):
    with scope:
        while True:
            into += [datagram for datagram, _ in await port.receive_burst()]


async def test_datagrams_are_told_apart_by_their_first_byte(nursery, autojump_clock):
    network = Network()
    port, peer = network.bind(), network.bind()
    ping_with_stuns_magic = b"\x01\0\0\0\x21\x12\xa4\x42\0" + MAGIC + bytes(8)
    raknet = [ping_with_stuns_magic, b"\x05", b"\x07", b"\x84", b"\xa0", b"\xc0", b""]
    webrtc = [binding_request("a:b", "c"), b"\x14", b"\x15", b"\x16", b"\x17", b"\x3f"]
    received = [], []

    with share_port(port) as sides:
        for side, into in zip(sides, received, strict=True):
            nursery.start_soon(collect, side, into, trio.CancelScope())
        for burst in (raknet, webrtc, webrtc, webrtc + raknet, raknet):
            peer.send_burst(burst, port.getsockname())
            await trio.sleep(1)

    assert received == (raknet * 3, webrtc * 3)


@pytest.mark.parametrize("busiest", [0, 1])
@pytest.mark.parametrize("stopped", [0, 1])
async def test_one_side_reads_on_when_the_other_stops(nursery, autojump_clock, busiest, stopped):
    network = Network()
    port, peer = network.bind(), network.bind()
    datagrams, received = (b"\x84", b"\x17"), ([], [])
    scopes = trio.CancelScope(), trio.CancelScope()

    with share_port(port) as sides:
        for arguments in zip(sides, received, scopes, strict=True):
            nursery.start_soon(collect, *arguments)
        peer.send_burst([datagrams[busiest]], port.getsockname())
        await trio.sleep(1)
        received[busiest].clear()
        scopes[stopped].cancel()
        for side in (stopped, 1 - stopped):
            await trio.sleep(1)
            peer.send_burst([datagrams[side]], port.getsockname())
        await trio.sleep(1)

    assert received[1 - stopped] == [datagrams[1 - stopped]]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
@pytest.mark.parametrize("burst", [[b"one"], [bytes(1000)] * 3])
async def test_a_socket_on_every_interface_replies_from_the_address_it_was_asked_at(burst):
    with (
        trio.socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as server,
        await bind("127.0.0.1") as client,
        trio.fail_after(10),
    ):
        try:
            server.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")
        except PermissionError:
            pytest.skip("this kernel lets only root keep a wildcard socket on loopback")
        await server.bind(("0.0.0.0", 0))
        asked_at = "127.0.0.5", server.getsockname()[1]
        with open_port(server) as port:
            await client.sendto(b"hello", asked_at)
            [(_, address)] = await port.receive_burst()
            port.send_bursts([(address, burst)])

            assert address == client.getsockname()
            assert [await client.recvfrom(2000) for _ in burst] == [(b, asked_at) for b in burst]


@pytest.mark.parametrize(("host", "kept_interface"), [("2001:db8::1", 0), ("fe80::1", 3)])
def test_an_ipv6_reply_names_an_interface_only_for_a_link_local_address(host, kept_interface):
    def info(interface):
        packed = socket.inet_pton(socket.AF_INET6, host) + interface.to_bytes(4, sys.byteorder)
        return socket.IPPROTO_IPV6, 50, packed

    assert packet_info.reply_address(("::1", 1, 0, 0), info(3)).source == (info(kept_interface),)


@pytest.mark.parametrize(("previous", "gathers"), [(1, True), (40, False)])
async def test_a_trickle_gathers_between_reads_and_a_torrent_does_not(
    mock_clock, nursery, previous, gathers
):
    received, reading = [], trio.CancelScope()
    with (
        await bind("127.0.0.1") as server,
        await bind("127.0.0.1") as client,
        open_port(server) as port,
        open_port(client) as sender,
    ):
        nursery.start_soon(collect, port, received, reading)
        for count in (1, previous, 1):
            sender.send_bursts([(server.getsockname(), [bytes(1000)] * count)])
            await trio.testing.wait_all_tasks_blocked(0.02)
        assert len(received) == 1 + previous + (not gathers)

        mock_clock.jump(0.009)
        await trio.testing.wait_all_tasks_blocked(0.02)
        reading.cancel()

    assert len(received) == previous + 2
