"""Packs can be large, and private: only those who may join are offered them."""

import pytest
import trio

from tests.server.packs.support import write_pack
from tests.server.support import LiveGame
from wildrock.protocol import packets
from wildrock.server.testing import Simulation


@pytest.mark.parametrize(
    ("command", "refusal"),
    [("ban Alex", "You are banned"), ("allowlist on", "not on this server's allow list")],
)
async def test_whoever_may_not_join_is_refused_before_any_pack_is_offered(
    nursery, autojump_clock, tmp_path, command, refusal
):
    sim = Simulation(pinned_radius=None)
    sim.command("allowlist add Steve")
    sim.command(command)
    sim.game.packs.add(write_pack(tmp_path), required=True)
    live = LiveGame(nursery, sim)
    live.gateway.post(sim.game.packs.take_news())
    await trio.sleep(1)

    steve, alex = live.connect("Steve"), live.connect("Alex")
    await steve.log_in_up_to_packs()
    with pytest.raises(AssertionError, match=refusal):
        await alex.log_in_up_to_packs()

    assert len(steve.seen[-1].packs) == 1
    assert not any(isinstance(packet, packets.ResourcePacksInfo) for packet in alex.seen)
