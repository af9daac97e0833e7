"""Clients that the server turns away, and what that costs everyone else: nothing."""

import random
from contextlib import asynccontextmanager, suppress

import pytest
import trio

from tests.e2e.harness import Bot
from tests.e2e.harness.child import PATIENCE
from tests.e2e.harness.server import HOST
from tests.protocol.raknet.support import RakNetClient
from tests.server.network.support import GameClient
from tests.server.signin.support import KeyService
from wildrock.protocol import packets
from wildrock.protocol.batch import frame
from wildrock.protocol.transport import LinkClosed
from wildrock.protocol.udp import open_port
from wildrock.protocol.versions import NEWEST_PROTOCOL

MIB = 1024 * 1024


@pytest.fixture(scope="module")
def bystander(shared_server):
    with Bot(shared_server.port, "Bystander") as bot:
        bot.wait_until_spawned().patrol([(0, 0), (8, 8)])
        yield bot


def warnings_while_others_play_on(server, bystander, since):
    mark = bystander.mark()
    bystander.chat("Still playing")
    bystander.wait_for_text("Still playing", since=mark)
    server.wait_for_log("Still playing", since=since)
    return [line for line in server.lines[since:] if " INFO] " not in line]


@asynccontextmanager
async def raw_client(server, protocol=NEWEST_PROTOCOL):
    with trio.socket.socket(type=trio.socket.SOCK_DGRAM) as sock, trio.fail_after(PATIENCE):
        await sock.bind((HOST, 0))
        with open_port(sock) as port:
            async with trio.open_nursery() as nursery:
                link = RakNetClient(nursery, port, (HOST, server.port))
                await link.connect()
                yield GameClient(link, "Clumsy", protocol)
                nursery.cancel_scope.cancel()


async def until_disconnected(client):
    with suppress(LinkClosed):
        while True:
            await client.link.receive()


async def noise_for_a_greeting(client):
    client.link.send(random.Random(1).randbytes(500))


async def a_login_that_is_not_json(client):
    await client.agree_on_settings()
    client.send(packets.Login(client.protocol, packets.ConnectionRequest("{[", "no.token")))


async def a_login_that_inflates_to_64_mib(client):
    await client.agree_on_settings()
    client.send_payload(bytes(64 * MIB))


async def a_batch_that_is_not_encrypted(client):
    await client.log_in()
    client.link.send(b"\xff" + frame(b"plain text"))


async def a_truncated_packet(client):
    await client.log_in()
    client.send_payload(frame(bytes([0x90, 0x01, 1, 2, 3])))  # of PlayerAuthInput


async def an_oversized_packet(client):
    await client.log_in()
    client.send_payload(frame(bytes([packets.Text.ID]) + random.Random(2).randbytes(MIB // 2)))


async def a_batch_of_too_many_packets(client):
    await client.log_in()
    client.send(*[packets.RequestChunkRadius(4, 4)] * 5000)


@pytest.mark.parametrize(
    ("misbehave", "logged"),
    [
        (noise_for_a_greeting, ""),
        (a_login_that_is_not_json, "JSON"),
        (a_login_that_inflates_to_64_mib, "bytes"),
        (a_batch_that_is_not_encrypted, "checksum"),
        (a_truncated_packet, "PlayerAuthInput"),
        (an_oversized_packet, "oversized"),
        (a_batch_of_too_many_packets, "packets"),
    ],
)
async def test_bad_input_costs_its_connection_and_one_line(
    shared_server, bystander, misbehave, logged
):
    since = shared_server.mark()

    async with raw_client(shared_server) as client:
        await misbehave(client)
        await until_disconnected(client)

    (line,) = warnings_while_others_play_on(shared_server, bystander, since)
    assert "Disconnected" in line
    assert logged in line


async def test_a_newer_game_is_told_that_the_server_is_outdated(shared_server):
    async with raw_client(shared_server) as client:
        client.send(packets.RequestNetworkSettings(NEWEST_PROTOCOL + 1))
        answer = await client.expect(packets.PlayStatus)

    assert answer.status is packets.Status.OUTDATED_SERVER


def test_an_older_game_is_told_that_it_is_outdated(shared_server):
    with Bot(shared_server.port, "Old", "1.21.130") as old:
        assert old.expect("play_status")["status"] == "failed_client"
        old.expect("closed")


def test_online_mode_refuses_and_says_why(launch):
    with KeyService() as service:
        server = launch({"auth-discovery-url": service.discovery_url}, offline=False)

        with Bot(server.wait_until_started().port) as alex:
            assert "Sign in" in alex.expect("disconnect")["message"]
            assert not alex.received("start_game")
