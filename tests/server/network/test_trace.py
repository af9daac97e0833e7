"""What packet-trace puts in the log."""

import re

import pytest

from wildrock.protocol import packets
from wildrock.protocol.batch import frame
from wildrock.server.config import Settings
from wildrock.server.network import limits
from wildrock.server.network.messages import Deliver, Kick


@pytest.fixture
def settings():
    return Settings(online_mode=False, packet_trace=True)


def traced(caplog):
    found = (re.fullmatch(r"Trace 1 \+[\d.]+s (.*)", line) for line in caplog.messages)
    return [match[1] for match in found if match]


async def test_a_join_is_listed_from_its_first_packet_to_the_spawn(rig, autojump_clock, caplog):
    client = rig.connect()
    await client.log_in(DeviceOS=12, DeviceModel="Switch\nOLED")
    await rig.tick()
    rig.gateway.post([Deliver(1, frame(client.codec.encode(packets.SetTime(1))) * 3)])
    await rig.tick()
    client.send(
        packets.UnknownPacket(999, b"abc"),
        packets.PacketViolationWarning(0, packets.ViolationSeverity.WARNING, 10, "too early"),
    )
    client.send(packets.SetLocalPlayerAsInitialized(1), packets.RequestChunkRadius(8, 8))
    await rig.tick()
    rig.gateway.post([Kick(1, "Bye")])
    await rig.tick()

    lines = traced(caplog)
    assert "server > SetTime (10) x3, 6 bytes" in lines
    assert [re.sub(r", \d+ bytes", "", line) for line in lines] == [
        "connected from 192.0.2.1:50000 over Memory",
        "client > RequestNetworkSettings (193)",
        f"it speaks protocol {client.protocol}",
        "server > NetworkSettings (143)",
        "client > Login (1)",
        r"it runs game version 1.26.51 on Nintendo Switch, model 'Switch\nOLED'",
        "server > ServerToClientHandshake (3)",
        "client > ClientToServerHandshake (4)",
        "server > PlayStatus (2)",
        "server > ResourcePacksInfo (6)",
        "client > ClientCacheStatus (129)",
        "client > ResourcePackClientResponse (8)",
        "server > ResourcePackStack (7)",
        "client > ResourcePackClientResponse (8)",
        "logged in as Alex, offline",
        "server > SetTime (10) x3",
        "client > packet (999)",
        "client > PacketViolationWarning (156)",
        "it rejected our SetTime (10), WARNING: too early",
        "client > SetLocalPlayerAsInitialized (113)",
        "spawned; no more packets are listed",
        "ended: Bye",
    ]


async def test_a_client_cannot_make_its_trace_endless(rig, autojump_clock, caplog):
    client = rig.connect()
    client.send(*[packets.UnknownPacket(900 + n % 2, b"") for n in range(1000)])
    client.send(packets.RequestNetworkSettings(700))
    await rig.run_for(1)

    *listed, cut, protocol, end = traced(caplog)
    assert len(listed) == 1 + limits.MAX_TRACED_PACKET_LINES
    assert (cut[:8], protocol) == ("too long", "it speaks protocol 700")
    assert end.startswith("ended: it speaks protocol 700")
