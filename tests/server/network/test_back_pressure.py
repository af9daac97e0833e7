"""What happens when one side is faster than the other."""

import itertools
import random
from types import SimpleNamespace

import trio

from wildrock.protocol.batch import frame
from wildrock.protocol.packets import (
    Disconnect,
    Item,
    ItemExtra,
    MobEquipment,
    RequestChunkRadius,
    UnknownPacket,
)
from wildrock.server.network import limits, stream
from wildrock.server.network.messages import Congested, Deliver, Left, Received

RADIUS = RequestChunkRadius(8, 8)
NOISE = random.Random(1).randbytes(200_000)  # it does not compress


def bulk(client, epoch):
    return Deliver(epoch, frame(client.codec.encode(UnknownPacket(999, NOISE))))


async def test_a_flood_takes_only_its_share_of_the_inbox_while_the_world_is_stalled(
    rig, autojump_clock
):
    (flooder, _), (bystander, epoch) = await rig.join("Alex"), await rig.join("Sam")
    for _ in range(20):
        flooder.send(*[RADIUS] * 1000)
    await trio.sleep(30)
    bystander.send(RADIUS)

    inbox = await rig.tick()

    assert len(inbox) == limits.INBOX_PACKETS_EACH + 1
    assert inbox[-1] == Received(epoch, RADIUS)


async def test_an_honest_burst_arrives_whole_and_in_order(rig, autojump_clock):
    client, epoch = await rig.join()
    sent = [RequestChunkRadius(number, 8) for number in range(5000)]

    for _ in range(3):
        for start in range(0, len(sent), 500):
            client.send(*sent[start : start + 500])
        assert await rig.run_for(10) == [Received(epoch, packet) for packet in sent]


async def test_a_lasting_flood_is_dropped_even_if_none_of_it_reaches_the_world(
    rig, autojump_clock, caplog
):
    client, epoch = await rig.join()
    for _ in range(40):
        client.send(UnknownPacket(999, bytes(4_000_000)))

    await client.expect(Disconnect)

    (left,) = await rig.tick()
    assert left.epoch == epoch
    (line,) = caplog.messages
    assert "flooded" in line


async def test_joins_wait_for_a_stalled_world(rig, autojump_clock, monkeypatch):
    monkeypatch.setattr(limits, "INBOX_JOINS", 2)
    for name in ("Alex", "Sam", "Kim"):
        await rig.connect(name).log_in()

    assert [joined.profile.name for joined in await rig.tick()] == ["Alex", "Sam"]
    assert [joined.profile.name for joined in await rig.tick()] == ["Kim"]


async def test_the_world_hears_once_of_congestion_and_once_of_relief(rig, autojump_clock):
    client, epoch = await rig.join()

    for _ in range(2):
        rig.gateway.post([bulk(client, epoch)] * 2)
        assert await rig.run_for(1) == []
        rig.gateway.post([bulk(client, epoch)] * 2)
        assert await rig.run_for(1) == [Congested(epoch, True)]

        for _ in range(3):
            await client.receive()
        assert await rig.run_for(1) == []
        await client.receive()
        assert await rig.run_for(1) == [Congested(epoch, False)]


async def test_a_client_that_stops_reading_is_dropped(rig, autojump_clock, caplog):
    client, epoch = await rig.join()

    rig.gateway.post([bulk(client, epoch)] * 100)

    congested, left = await rig.run_for(1)
    assert congested == Congested(epoch, True)
    assert isinstance(left, Left)
    assert client.link.other.backlog < limits.MAX_BACKLOG + 2 * len(NOISE)
    (line,) = caplog.messages
    assert "behind" in line


async def test_a_world_that_outruns_the_network_kicks_rather_than_leave_a_gap(
    rig, autojump_clock, monkeypatch
):
    (client, epoch), (other, other_epoch) = await rig.join("Alex"), await rig.join("Sam")
    monkeypatch.setattr(limits, "OUTBOX_BYTES_EACH", 500_000)

    rig.gateway.post([*[bulk(client, epoch)] * 9, bulk(other, other_epoch)])

    received = [type(await client.receive()) for _ in range(3)]
    assert received == [UnknownPacket, UnknownPacket, Disconnect]
    assert (await other.receive()).payload == NOISE


async def test_a_batch_of_packets_that_are_slow_to_decode_is_read_slowly_and_then_dropped(
    rig, autojump_clock, monkeypatch, caplog
):
    readings = itertools.count(step=0.04)  # what 60,000 empty compounds take
    monkeypatch.setattr(stream, "time", SimpleNamespace(thread_time=lambda: next(readings)))
    client, _ = await rig.join()
    nbt = b"\x0a\0\0\x09\0\0\x0a" + (500).to_bytes(4, "little") + bytes(501)

    client.send(*[MobEquipment(1, Item(5, extra=ItemExtra(nbt)))] * 100)

    *read, left = await rig.run_for(15)
    assert isinstance(left, Left)
    assert 0 < len(read) * 0.04 < 15 * limits.DECODING_SHARE
    assert "flooded" in caplog.text


async def test_the_world_can_tell_when_its_output_has_been_sent(rig, autojump_clock):
    client, epoch = await rig.join()
    assert rig.gateway.wait_until_sent(0)

    rig.gateway.post([bulk(client, epoch)])
    assert not rig.gateway.wait_until_sent(0)

    await rig.tick()
    assert rig.gateway.wait_until_sent(0)
    assert client.link.other.backlog > len(NOISE)
