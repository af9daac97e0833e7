"""A join and a minute of play through RakNet, on a network that loses, repeats and reorders."""

import math

import pytest
import trio

from tests.protocol.raknet.support import LOSSY, Network, RakNetClient
from tests.server.network.support import GameClient
from tests.server.support import EYES, LiveGame, enter, listen, near, screen_of
from wildrock.protocol import packets as p
from wildrock.protocol.raknet import RakNetListener
from wildrock.server.clock import TICK_SECONDS, TICKS_PER_SECOND
from wildrock.world import Vec3

SECONDS = 60
DUG = (0, -61, 1)


@pytest.mark.parametrize(("mtu", "protocol"), [(576, 2169), (1200, 2193), (1400, 2225)])
async def test_the_client_ends_up_seeing_what_the_server_has(
    sim, nursery, autojump_clock, mtu, protocol
):
    live, network = LiveGame(nursery, sim), Network(seed=mtu, conditions=LOSSY)
    port = network.bind(port=19132)
    listener = RakNetListener([port], lambda: live.gateway.status)
    nursery.start_soon(listener.serve, live.gateway.handle)
    link = RakNetClient(nursery, network.bind(), port.getsockname())
    await link.connect(mtu)
    client = GameClient(link, protocol=protocol)
    await enter(client)
    herd = {sim.spawn("minecraft:cow", (n * 3, -60, 8)): Vec3(n * 3, -60, 8) for n in range(8)}

    client.send(p.PlayerAction(0, p.PlayerActionType.START_BREAK, DUG))
    for _ in range(2 * TICKS_PER_SECOND):
        client.send(p.PlayerAuthInput(position=Vec3(0, -60, 0) + EYES))
        await trio.sleep(TICK_SECONDS)
    client.send(p.PlayerAction(0, p.PlayerActionType.PREDICT_DESTROY_BLOCK, DUG))
    for tick in range(SECONDS * TICKS_PER_SECOND):
        feet = Vec3(20 * math.sin(tick / 150), -60, 20 - 20 * math.cos(tick / 150))
        client.send(p.PlayerAuthInput(position=feet + EYES))
        if tick % TICKS_PER_SECOND == 0:
            client.send(p.Text(kind=p.TextType.CHAT, message=str(tick // TICKS_PER_SECOND)))
        await trio.sleep(TICK_SECONDS)
    sim.game.frozen = True
    await listen(client, 5)

    assert network.lost > 200
    assert link.mtu == mtu
    assert mtu - 32 < port.largest_packet <= mtu
    shown = screen_of(client)
    assert live.player("Alex").position == near(feet)
    assert shown.chat == ["Alex joined the game", *(f"<Alex> {n}" for n in range(SECONDS))]
    assert not shown.missing_chunks()
    assert shown.shows(DUG, "air")
    assert sum(cow.distance_to(start) > 1 for cow, start in herd.items()) >= 4
    in_range = [e for e in sim.entities.snapshot() if e.distance_to(feet) < 64]
    assert len(in_range) >= 4
    assert {entity.runtime_id for entity in in_range} <= shown.actors.keys()
    for runtime_id, actor in shown.actors.items():
        assert actor.position == near(sim.entities.by_runtime_id(runtime_id).position)
