from dataclasses import replace

import pytest

from tests.entity.support import of_kind, still
from tests.server.support import items_on_the_ground, near, screen
from tests.server.survival.support import HOME, click, hold, seen, shoot, use_on
from wildrock.entity import EntitySpawn
from wildrock.entity.mobs import COW, ZOMBIE
from wildrock.plugins import BlockPlace, ItemUse
from wildrock.protocol import packets as p
from wildrock.server.config import PermissionLevel
from wildrock.world import Difficulty, Face, GameMode, ItemStack
from wildrock.world.item_nbt import damage_of

AHEAD = HOME + (0, 0, 2)
TARGET = still(COW, id="test:target", health=100, size=replace(COW.size, height=2))


@pytest.fixture
def archer(alex):
    hold(alex, "bow")
    alex.player.inventory[5] = ItemStack("arrow", 3)
    return alex


def test_the_longer_the_draw_the_harder_the_hit(sim, archer):
    def hit(ticks):
        target = sim.spawn(TARGET, HOME + (0, 0, 4))
        (arrow,) = shoot(sim, archer, ticks)
        sparkles = seen(archer, arrow).has(p.ActorFlag.CRITICAL)
        sim.run_until(lambda: arrow.removed, 10)
        target.remove()
        assert target.attacker is archer.player
        return 100 - target.health, sparkles

    assert hit(10) == (3, False)
    assert hit(19) == (6, False)
    damage, sparkles = hit(60)
    assert 6 <= damage <= 10
    assert sparkles
    assert (screen(archer).slots[5], damage_of(archer.player.inventory.held)) == (None, 3)
    assert shoot(sim, archer) == []


def test_a_twitch_or_a_forbidden_shot_costs_nothing(sim, archer):
    assert shoot(sim, archer, ticks=1) == []
    sim.game.events.subscribe(EntitySpawn, lambda event: event.cancel())
    assert shoot(sim, archer) == []
    assert (screen(archer).slots[5], archer.player.inventory.held) == (
        ("arrow", 3),
        ItemStack("bow"),
    )


def test_only_an_arrow_that_was_paid_for_can_be_picked_up(sim, archer):
    archer.pitch = 20
    (paid,) = shoot(sim, archer)
    archer.player.game_mode = GameMode.CREATIVE
    (free,) = shoot(sim, archer)
    sim.run(5)
    assert screen(archer).slots[5] == ("arrow", 2)

    archer.walk_to(paid.position._replace(y=-60))

    assert (paid.removed, free.removed, screen(archer).slots[5]) == (True, False, ("arrow", 3))


def test_some_thrown_eggs_hatch(sim, alex):
    alex.pitch = 30
    for _ in range(4):
        hold(alex, "egg", 16)
        for _ in range(16):
            alex.click_air()
            sim.run()
    sim.run(20)

    assert (screen(alex).slots[0], of_kind(sim, "egg")) == (None, [])
    assert 2 <= len(of_kind(sim, "chicken")) <= 20


def test_milking_needs_a_cow_within_reach_and_permission(sim, alex):
    hold(alex, "bucket", 2)
    cow = sim.spawn(still(COW), AHEAD)
    use_on(sim, alex, sim.spawn("minecraft:pig", HOME + (2, 0, 0)))
    use_on(sim, alex, sim.spawn(still(COW), HOME + (0, 0, 9)))
    alex.player.permission = PermissionLevel.VISITOR
    use_on(sim, alex, cow)
    alex.player.permission = PermissionLevel.MEMBER
    forbidding = sim.game.events.subscribe(ItemUse, lambda event: event.cancel())
    use_on(sim, alex, cow)
    assert screen(alex).slots[0] == ("bucket", 2)

    sim.game.events.unsubscribe(forbidding)
    use_on(sim, alex, cow)
    assert [screen(alex).slots[n] for n in (0, 1)] == [("bucket", 1), ("milk_bucket", 1)]


def test_a_dyed_sheep_gives_its_wool_once_to_shears_or_else_at_death(sim, alex):
    shorn, woolly = (sim.spawn("minecraft:sheep", HOME + (x, 0, 4)) for x in (-2, 2))
    for sheep, dye in ((shorn, "lime_dye"), (woolly, "red_dye")):
        hold(alex, dye)
        use_on(sim, alex, sheep)
    hold(alex, "shears")
    use_on(sim, alex, shorn)
    use_on(sim, alex, shorn)

    assert seen(alex, shorn).has(p.ActorFlag.SHEARED)
    assert seen(alex, shorn).metadata[p.MetadataKey.COLOUR] == 5
    assert damage_of(alex.player.inventory.held) == 1
    wool = items_on_the_ground(sim)["lime_wool"]
    shorn.kill()
    woolly.kill()
    loot = items_on_the_ground(sim)
    assert 2 <= loot.pop("mutton") <= 4
    assert loot == {"lime_wool": wool, "red_wool": 1}


def test_shears_carve_a_pumpkin_on_the_side_that_was_clicked(sim, alex):
    sim.set_block((3, -60, 0), "pumpkin")
    hold(alex, "shears")

    click(sim, alex, (3, -60, 0), Face.WEST)

    block = sim.game.get_block((3, -60, 0))
    assert (block.name, *block.properties.values()) == ("minecraft:carved_pumpkin", "west")
    assert items_on_the_ground(sim) == {"pumpkin_seeds": 1}
    assert damage_of(alex.player.inventory.held) == 1


def test_a_plugin_that_forbids_building_protects_a_pumpkin_from_shears(sim, alex):
    sim.game.events.subscribe(BlockPlace, BlockPlace.cancel)
    sim.set_block((3, -60, 0), "pumpkin")
    hold(alex, "shears")

    click(sim, alex, (3, -60, 0), Face.WEST)

    assert sim.game.get_block((3, -60, 0)).name == "minecraft:pumpkin"
    assert not items_on_the_ground(sim)


def test_every_mob_has_an_egg_that_puts_it_on_top_of_what_was_clicked(sim, alex):
    sim.set_block((3, -60, 0), "oak_fence")
    for name in ("pig", "cow", "sheep", "chicken", "zombie", "skeleton"):
        hold(alex, f"{name}_spawn_egg")
        alex.click_block((3, -60, 0))
        sim.run()
        (mob,) = of_kind(sim, name)
        assert (mob.persistent, screen(alex).slots[0]) == (True, None)
        assert mob.position == near((3.5, -58.5, 0.5), 0.2)
        mob.remove()
        sim.run(2)


def test_an_egg_that_cannot_hatch_says_why_and_is_kept(sim, alex):
    sim.game.level.difficulty = Difficulty.PEACEFUL
    for name, why in (("warden", "does not have the mob minecraft:warden"), ("zombie", "peaceful")):
        hold(alex, f"{name}_spawn_egg")
        click(sim, alex, (3, -61, 0))
        assert why in alex.messages[-1]
        assert screen(alex).slots[0] == (f"{name}_spawn_egg", 1)
    assert sim.entities.count() == 0


def test_a_name_tag_from_give_names_a_mob_and_keeps_it_from_despawning(sim, alex, sam):
    named, wild = (sim.entities.spawn(still(ZOMBIE), AHEAD, persistent=False) for _ in range(2))
    hold(alex, "name_tag")
    use_on(sim, alex, wild)
    assert screen(alex).slots[0] == ("name_tag", 1)

    sim.command("clear Alex")
    sim.command('give Alex name_tag 1 0 {"wildrock:name": "Bob"}')
    use_on(sim, alex, sam.player)
    use_on(sim, alex, named)
    assert (seen(sam, named).metadata[p.MetadataKey.NAME], sam.player.name) == ("Bob", "Sam")
    assert screen(alex).slots[0] is None

    sim.command("tp @a 200 -60 0")
    assert (named.removed, wild.removed) == (False, True)
