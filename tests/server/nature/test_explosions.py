import pytest

from tests.entity.support import of_kind
from tests.server.nature.support import FEET, GROUND, census, use
from tests.server.support import items_on_the_ground, name_at, screen
from wildrock.plugins import Explosion
from wildrock.protocol import packets as p
from wildrock.world import BlockPos, ItemStack

CENTRE = (0.5, FEET + 0.5, 0.5)
LAND = (-8, -64, -8), (8, GROUND, 8)


@pytest.fixture
def explode(sim):
    return sim.game.nature.explosions.explode


def test_lit_tnt_blows_a_crater_after_four_seconds_and_drops_all_of_it(sim, alex):
    sim.set_block((0, FEET, 0), "tnt")
    use(sim, alex, "flint_and_steel", (0, FEET, 0))
    (shown,) = screen(alex).actors.values()
    assert shown.has(p.ActorFlag.IGNITED)
    alex.player.teleport((0.5, FEET, -6))

    assert 79 <= sim.run_until(lambda: not of_kind(sim, "tnt")) <= 81
    land = census(sim, *LAND)
    assert land["bedrock"] == 17 * 17
    assert items_on_the_ground(sim) == {"dirt": land["air"]}
    assert land["air"] > 40
    assert screen(alex).shows((0, GROUND, 0), "air")
    assert alex.player.health < 20
    own = (m for m in alex.received(p.SetActorMotion) if m.runtime_id == alex.player.runtime_id)
    assert next(own).velocity[2] < 0
    assert "explode" in [event.sound for event in alex.received(p.LevelSoundEvent)]
    assert p.LevelEventType.EXPLOSION in [event.event for event in alex.received(p.LevelEvent)]


def test_obsidian_shelters_the_blocks_and_the_cow_behind_it(sim, explode):
    sim.fill((2, GROUND - 2, -4), (2, FEET + 4, 4), "obsidian")
    for x in (-1, 3):
        sim.set_block((x, FEET, 1), "glass")
    exposed, sheltered = (sim.spawn("minecraft:cow", (0.5 + x, FEET, -0.5)) for x in (-6, 4))
    explode(CENTRE, 4)

    assert [name_at(sim, (x, FEET, 1)) for x in (-1, 2, 3)] == ["air", "obsidian", "glass"]
    assert sheltered.health == 10
    assert exposed.health == 1
    assert exposed.velocity.x < -0.2


def test_under_water_a_blast_hurts_but_breaks_nothing(sim, explode):
    sim.set_block(CENTRE, "water")
    cow = sim.spawn("minecraft:cow", (2.5, FEET, 0.5))
    explode(CENTRE, 4)

    assert cow.dead
    assert "air" not in census(sim, *LAND)


def test_a_blast_destroys_items_and_may_start_fires(sim, explode):
    sim.entities.drop_item(ItemStack("stick"), (1.5, FEET, 0.5))
    explode(CENTRE, 4, causes_fire=True)

    land, dropped = census(sim, *LAND), items_on_the_ground(sim)
    assert land["fire"]
    assert set(dropped) == {"dirt"}
    assert dropped["dirt"] < land["air"] / 2


def test_a_plugin_can_spare_blocks_or_cancel_and_its_mistakes_are_undone(sim, explode, caplog):
    events, spared = sim.game.events, BlockPos(0, GROUND, 0)
    veto = events.subscribe(Explosion, Explosion.cancel)
    assert not explode(CENTRE, 4)
    assert "air" not in census(sim, *LAND)

    events.unsubscribe(veto)
    events.subscribe(Explosion, lambda event: event.blocks.remove(spared))
    events.subscribe(Explosion, lambda event: event.blocks.append((0.5, 1, 2)))
    assert explode(CENTRE, 4)
    assert [name_at(sim, (x, GROUND, 0)) for x in (0, 1)] == ["grass_block", "air"]
    assert "whole numbers" in caplog.text
    caplog.clear()


def test_an_impossible_power_is_refused(explode):
    for power in (0, 33, float("nan")):
        with pytest.raises(ValueError, match="power"):
            explode(CENTRE, power)


def test_a_chain_of_a_hundred_all_goes_off_a_few_in_each_tick(sim, explode):
    ticks = []
    sim.game.events.subscribe(Explosion, lambda _: ticks.append(sim.game.ticks))
    sim.fill((2, FEET, 2), (14, FEET + 6, 14), "obsidian")
    sim.fill((3, FEET + 1, 3), (13, FEET + 5, 13), "air")
    sim.fill((6, FEET + 1, 6), (10, FEET + 4, 10), "tnt")
    explode((8.5, FEET + 3, 8.5), 4)
    sim.run(120)

    assert len(ticks) == 101
    assert max(map(ticks.count, ticks)) <= 10


def test_tnt_is_harmless_when_the_rule_is_off(sim):
    sim.command("summon tnt 0 -60 0")
    sim.command("gamerule tntexplodes false")
    sim.run(90)

    assert not sim.entities.snapshot()
    assert "air" not in census(sim, *LAND)
