"""The players whom other servers' limits have kicked, and a client that stops reading."""

import json
import random

import pytest
import trio

from tests.server.network.support import b64
from tests.server.network.transports import TICK, TRANSPORTS, Server
from wildrock.protocol.batch import frame
from wildrock.protocol.packets import (
    Animate,
    Animation,
    PlayerAuthInput,
    RequestChunkRadius,
    SetTime,
    UnknownPacket,
)
from wildrock.server.network.messages import Deliver, Joined, Left, Received

SWING = Animate(Animation.SWING_ARM, 1, swing_source="mine")
NOISE = random.Random(1).randbytes(1_100_000)

on_both = pytest.mark.parametrize("transport", TRANSPORTS)


def mining(tick):
    """A tick's packets at a high frame rate."""
    return [PlayerAuthInput(position=(0.0, 64.0, 0.0), tick=tick), *[SWING] * 12]


def packets_of(server):
    assert not server.told(Left)
    return [message.packet for message in server.told(Received)]


@on_both
async def test_a_skin_of_two_megabytes_is_worn(nursery, autojump_clock, transport):
    server, pixels = Server(nursery), NOISE[: 256 * 256 * 4]
    bones = [{"name": NOISE[at : at + 8].hex(), "pivot": [0, 1, 2]} for at in range(7500)]
    model = {"description": {"identifier": "geometry.test"}, "bones": bones}
    geometry = b64(json.dumps({"minecraft:geometry": [model]}, indent=3))
    assert len(geometry) + len(b64(pixels)) > 2_000_000

    await server.join(
        transport,
        SkinData=b64(pixels),
        SkinImageWidth=256,
        SkinImageHeight=256,
        SkinGeometryData=geometry,
    )

    skin = server.told(Joined)[0].profile.skin
    assert skin.image.pixels == pixels
    assert json.loads(skin.geometry) == {"minecraft:geometry": [model]}


@on_both
async def test_a_miner_at_a_high_frame_rate_plays_through_a_stall_of_the_world(
    nursery, autojump_clock, transport
):
    server = Server(nursery)
    miner, _ = await server.join(transport)
    sent, stall = [], range(220, 580)  # 11 s of mining, which outlasts a flood's grace, then 18 s

    for tick in range(600):
        sent += mining(tick)
        miner.send(*mining(tick))
        await (trio.sleep(TICK) if tick in stall else server.tick())
        if tick == stall.start - 1:
            assert len(packets_of(server)) == len(sent)
    await server.tick(60)

    assert packets_of(server) == sent


@on_both
async def test_what_piled_up_while_the_whole_process_stood_still_is_played(
    nursery, autojump_clock, transport
):
    server = Server(nursery)
    miner, _ = await server.join(transport)
    sent = [packet for tick in range(160) for packet in mining(tick)]

    autojump_clock.jump(8)
    for packet in sent:
        miner.send(packet)
    await server.tick(60)

    assert packets_of(server) == sent


@pytest.mark.parametrize(("transport", "count"), [("raknet", 100), ("nethernet", 10)])
async def test_a_crowd_behind_one_address_joins_at_once(nursery, autojump_clock, transport, count):
    server = Server(nursery)

    async with trio.open_nursery() as crowd:
        for number in range(count):
            crowd.start_soon(server.join, transport, f"Friend{number}")

    assert len(server.told(Joined)) == count
    assert not server.told(Left)


def stop_acknowledging(link, transport):
    """From now on it takes no data, but goes on talking."""
    if transport == "raknet":
        send = link.port.send_burst
        link.port.send_burst = lambda datagrams, address: send(
            [each for each in datagrams if not each[0] & 0x60], address
        )
    else:
        link.sctp.receiver.receive_data = lambda *_: []


@on_both
@pytest.mark.parametrize("talks", [False, True], ids=["silent", "talking"])
async def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(
    nursery, autojump_clock, transport, talks
):
    server = Server(nursery)
    (deaf, epoch), (friend, other) = [await server.join(transport, name) for name in ("Al", "Sam")]
    bulk = frame(deaf.codec.encode(UnknownPacket(999, NOISE[:100_000])))
    if talks:
        stop_acknowledging(deaf.link, transport)
    else:
        deaf.link.vanish()

    for second in range(23):
        news = frame(friend.codec.encode(SetTime(second)))
        server.gateway.post([Deliver(epoch, bulk), Deliver(other, news)])
        with trio.fail_after(TICK):
            assert await friend.receive() == SetTime(second)
        if talks:
            deaf.send(RequestChunkRadius(8, 8))
        await trio.sleep(1)
    await server.tick()

    (left,) = server.told(Left)
    assert left.epoch == epoch
    assert left.reason == ("timed out waiting for acknowledgements" if talks else "timed out")
