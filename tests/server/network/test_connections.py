"""A connection's life, as the world and the log see it."""

import tracemalloc
from dataclasses import replace

import pytest
import trio

from tests.server.network.support import make_request, new_key
from wildrock.protocol.batch import frame
from wildrock.protocol.packets import (
    Disconnect,
    DisconnectReason,
    Login,
    NetworkStackLatency,
    PacketViolationWarning,
    PlayStatus,
    RequestChunkRadius,
    RequestNetworkSettings,
    SetTime,
    Status,
    UnknownPacket,
    ViolationSeverity,
)
from wildrock.protocol.transport import LinkClosed
from wildrock.server.network import limits, messages
from wildrock.server.network.messages import Deliver, Kick, Left, Received

RADIUS = RequestChunkRadius(8, 8)


def times(client, *ticks):
    return b"".join(frame(client.codec.encode(SetTime(tick))) for tick in ticks)


async def last_words(client):
    farewell = await client.expect(Disconnect)
    with pytest.raises(LinkClosed):
        await client.receive()
    return farewell.message


@pytest.mark.parametrize("needs_encryption", [True, False])
async def test_a_client_joins_talks_listens_and_leaves(
    rig, autojump_clock, caplog, needs_encryption
):
    client = rig.connect(needs_encryption=needs_encryption)
    await client.log_in(RADIUS)

    joined, received = await rig.tick()
    epoch = joined.epoch
    assert (joined.profile.name, joined.protocol) == ("Alex", client.protocol)
    assert joined.address == ("192.0.2.1", 50000)
    assert received == Received(epoch, RADIUS)

    rig.gateway.post([Deliver(epoch, times(client, 1, 2)), Deliver(epoch, times(client, 3) * 99)])
    assert [(await client.receive()).time for _ in range(3)] == [1, 2, 3]

    await client.link.aclose()
    assert await rig.run_for(1) == [Left(epoch, "the other end closed")]
    assert caplog.messages == []


async def test_a_ping_is_answered_without_troubling_the_world(rig, autojump_clock):
    client, _ = await rig.join()

    client.send(NetworkStackLatency(1), NetworkStackLatency(2, needs_response=True))

    assert await client.receive() == NetworkStackLatency(2)
    assert await rig.tick() == []


async def test_a_kick_follows_what_was_delivered_and_makes_the_epoch_stale(rig, autojump_clock):
    client, epoch = await rig.join()
    before, after = Deliver(epoch, times(client, 1)), Deliver(epoch, times(client, 2))

    rig.gateway.post([before, Kick(epoch, "Bye"), after, Kick(epoch, "Again")])

    assert await client.receive() == SetTime(1)
    assert await last_words(client) == "Bye"
    assert await rig.tick() == [Left(epoch, "Bye")]

    successor, new_epoch = await rig.join()
    rig.gateway.post([after, Kick(epoch, "Late"), Deliver(new_epoch, times(client, 3))])
    assert await successor.receive() == SetTime(3)
    assert await rig.tick() == []


async def test_the_world_sets_what_the_server_list_shows(rig, autojump_clock):
    status = replace(rig.gateway.status, players=7)
    rig.gateway.post([messages.Status(status)])
    await rig.tick()
    assert rig.gateway.status == status


async def test_closing_delivers_pending_kicks_and_sees_off_everyone_else(rig, autojump_clock):
    (kicked, epoch), (other, _) = await rig.join("Alex"), await rig.join("Sam")
    arriving = rig.connect("Kim")
    await arriving.agree_on_settings()

    rig.gateway.post([Kick(epoch, "Back soon")])
    rig.gateway.close()

    await rig.stopped.wait()
    farewells = [await last_words(client) for client in (kicked, other, arriving)]
    assert farewells == ["Back soon", "Server closed", "Server closed"]
    assert [type(message) for message in await rig.tick()] == [Left, Left]


async def test_packets_that_are_no_business_of_a_client_are_skipped_unread(
    rig, autojump_clock, caplog
):
    client, epoch = await rig.join()

    client.send(UnknownPacket(999, b"?"), UnknownPacket(SetTime.ID, b"\xff" * 9), RADIUS)

    assert await rig.tick() == [Received(epoch, RADIUS)]
    assert caplog.messages == []


async def test_a_clients_complaints_are_logged_but_cannot_forge_or_fill_the_log(
    rig, autojump_clock, caplog
):
    client, _ = await rig.join()
    forgery = "bad\nServer started.\x1b[2J\u2028" + "x" * 5000

    client.send(*[PacketViolationWarning(0, ViolationSeverity.WARNING, 58, forgery)] * 50)
    client.send(Disconnect(DisconnectReason.BAD_PACKET, message=forgery))

    (left,) = await rig.tick()
    violations = caplog.messages
    assert len(violations) == limits.MAX_LOGGED_VIOLATIONS
    assert "Alex at 192.0.2.1:50000 rejected our LevelChunk (58)" in violations[0]
    assert "BAD_PACKET" in left.reason  # the world logs this one
    assert not left.fault
    assert all(line.isprintable() and len(line) < 500 for line in [*caplog.messages, left.reason])


async def test_an_unsupported_version_gets_the_outdated_status_uncompressed(
    rig, autojump_clock, caplog
):
    client = rig.connect()
    client.send(RequestNetworkSettings(700))

    assert await client.receive() == PlayStatus(Status.OUTDATED_CLIENT)
    assert await rig.run_for(1) == []
    assert len(caplog.messages) == 1


BAD_INPUT = {
    "checksum": lambda client: client.link.send(b"not encrypted at all"),
    "truncated": lambda client: client.send(UnknownPacket(RequestChunkRadius.ID, b"")),
    "more than 1024 packets": lambda client: client.send(*[RADIUS] * 1025),
    "more than 4194304 bytes": lambda client: client.send(UnknownPacket(999, bytes(5_000_000))),
    "oversized": lambda client: client.send(UnknownPacket(RequestChunkRadius.ID, bytes(300_000))),
}


@pytest.mark.parametrize("complaint", BAD_INPUT)
async def test_bad_input_costs_one_connection_and_one_log_line(
    rig, autojump_clock, caplog, complaint
):
    (culprit, epoch), (bystander, other_epoch) = await rig.join("Alex"), await rig.join("Sam")

    for _ in range(3):
        BAD_INPUT[complaint](culprit)

    assert await last_words(culprit)
    (left,) = await rig.run_for(1)
    assert left.epoch == epoch
    (line,) = caplog.messages
    assert complaint in line
    bystander.send(RADIUS)
    assert await rig.tick() == [Received(other_epoch, RADIUS)]


@pytest.mark.parametrize("method", ["send", "receive"])
async def test_a_bug_costs_one_connection_and_one_log_line(rig, autojump_clock, caplog, method):
    (victim, epoch), (bystander, other_epoch) = await rig.join("Alex"), await rig.join("Sam")
    setattr(victim.link.other, method, lambda *_: 1 / 0)

    victim.send(UnknownPacket(999, b""))
    rig.gateway.post([Deliver(each, times(victim, 1)) for each in (epoch, other_epoch)])

    assert await bystander.receive() == SetTime(1)
    (left,) = await rig.run_for(1)
    assert left.epoch == epoch
    (line,) = caplog.messages
    assert "ZeroDivisionError" in line


async def test_a_login_that_stalls_times_out_but_a_quiet_player_stays(rig, autojump_clock, caplog):
    await rig.join("Sam")
    client = rig.connect()
    await client.agree_on_settings()

    await trio.sleep(limits.LOGIN_TIMEOUT - 1)
    assert "too long" in await last_words(client)
    await trio.sleep(limits.LOGIN_TIMEOUT)
    assert await rig.tick() == []
    assert len(caplog.messages) == 1


@pytest.mark.parametrize("hog", ["192.0.2.66", "2001:db8::{:x}"])
async def test_a_host_that_hogs_the_logins_crowds_out_only_itself(rig, autojump_clock, caplog, hog):
    early = rig.connect("Early", host="192.0.2.7")
    await rig.tick()
    for number in range(limits.MAX_LOGINS + 9):
        rig.connect(host=hog.format(number))
    await rig.tick()

    await rig.join("Late", host="192.0.2.8")
    await early.log_in()

    assert len(await rig.tick()) == 1
    assert len(caplog.messages) == 11
    assert all(hog[:10] in line for line in caplog.messages)


@pytest.mark.parametrize("padded", ["an unknown packet", "a Login"])
async def test_a_stranger_who_stalls_keeps_nothing_inflated_in_memory(rig, autojump_clock, padded):
    padding = 5_000_000
    client = rig.connect()
    await client.agree_on_settings()
    packet = UnknownPacket(999, bytes(padding))
    if padded == "a Login":
        packet = Login(client.protocol, make_request(new_key(), Padding="a" * padding))

    tracemalloc.start()
    try:
        client.send(packet)
        await rig.tick()
        held, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert held < padding / 2 < peak
