import pytest

from tests.entity.support import still
from tests.server.support import screen
from tests.server.survival.support import HOME, hold, seen
from wildrock.entity import Cause, Damage, Effect, EffectType
from wildrock.entity.mobs import COW, ZOMBIE
from wildrock.protocol import packets as p
from wildrock.server.nature.weather import Sky
from wildrock.world import Difficulty, ItemStack
from wildrock.world.item_nbt import damage_of, with_damage

PARTS = ("helmet", "chestplate", "leggings", "boots")


def dress(bot, material):
    for slot, part in enumerate(PARTS):
        bot.player.inventory.armour[slot] = ItemStack(f"{material}_{part}")


def loss(sim, bot, amount, cause):
    sim.run(10)
    bot.player.health = 20
    bot.player.hurt(Damage(amount, cause))
    return pytest.approx(20 - bot.player.health)


def flood(sim):
    """A walled pool, three deep, with HOME at its bottom."""
    sim.fill((-1, -60, -1), (3, -58, 1), "glass")
    sim.fill((0, -60, 0), (2, -58, 0), "water")


def test_armour_softens_blows_and_toughness_tells_against_hard_ones(sim, alex):
    dress(alex, "iron")
    assert loss(sim, alex, 2, Cause.ENTITY_ATTACK) == 0.88
    assert loss(sim, alex, 16, Cause.BLOCK_EXPLOSION) == 11.52
    dress(alex, "diamond")
    assert loss(sim, alex, 16, Cause.BLOCK_EXPLOSION) == 5.76
    assert [damage_of(piece) for piece in alex.player.inventory.armour] == [4] * 4

    for cause in (Cause.FALL, Cause.DROWNING, Cause.STARVE, Cause.FIRE_TICK, Cause.MAGIC):
        assert loss(sim, alex, 5, cause) == 5
    assert [damage_of(piece) for piece in alex.player.inventory.armour] == [4] * 4


def test_explosions_follow_the_difficulty_and_are_named_at_death(sim, alex):
    sim.game.level.difficulty = Difficulty.EASY
    assert loss(sim, alex, 10, Cause.BLOCK_EXPLOSION) == 6

    alex.player.hurt(Damage(100, Cause.BLOCK_EXPLOSION))
    sim.run()
    assert alex.messages[-1] == "Alex blew up"


def test_others_see_a_helmet_put_on_by_a_click_and_see_it_break(sim, alex, sam):
    def helmet():
        worn = sam.received(p.MobArmorEquipment)[-1].helmet
        return sam.player.client.version.item_names[worn.id] if worn.id else None

    alex.player.inventory.armour[0] = ItemStack("leather_helmet")
    durability = sim.game.tables.items["iron_helmet"].durability
    alex.player.inventory.held = with_damage(ItemStack("iron_helmet"), durability)
    alex.click_air()
    sim.run()
    assert (helmet(), screen(alex).slots[0]) == ("minecraft:iron_helmet", ("leather_helmet", 1))

    alex.player.hurt(Damage(1, Cause.CONTACT))
    sim.run()
    assert helmet() is None


def test_a_blow_that_lands_wears_a_sword_by_one_and_an_axe_by_two(sim, alex):
    for weapon, wear in (("wooden_sword", 1), ("wooden_axe", 2)):
        cow = sim.spawn(still(COW), HOME + (0, 0, 2))
        hold(alex, weapon)
        alex.attack(cow)
        alex.attack(cow)  # It is still recovering from the first.
        sim.run()
        assert damage_of(alex.player.inventory.held) == wear


def test_bubbles_run_out_under_water_and_come_back_in_the_air(sim, alex):
    def air():
        return screen(alex).me.metadata[p.MetadataKey.AIR]

    sim.game.rules.natural_regeneration = False
    flood(sim)
    sim.run(100)
    assert (air(), screen(alex).me.has(p.ActorFlag.BREATHING)) == (200, False)
    sim.run(240)
    assert (air(), screen(alex).me.health) == (0, 16)

    sim.game.rules.drowning_damage = False
    sim.run(40)
    alex.player.teleport((8.5, -60, 0.5))
    sim.run(76)
    assert (air(), screen(alex).me.has(p.ActorFlag.BREATHING)) == (300, True)
    assert screen(alex).me.health == 16


def test_a_cow_drowns_where_a_zombie_and_a_player_with_water_breathing_do_not(sim, alex):
    flood(sim)
    alex.player.add_effect(Effect(EffectType.WATER_BREATHING, 1000))
    cow, zombie = (sim.spawn(still(kind), HOME + (2, 0, 0)) for kind in (COW, ZOMBIE))

    assert sim.run_until(lambda: cow.dead) == 300 + 5 * 20

    assert (zombie.health, alex.player.health, alex.player.air) == (20, 20, 300)


def test_stone_smothers_but_not_glass_nor_one_who_crawls_under_it(sim, alex, sam):
    sim.set_block((0, -59, 0), "glass")
    sim.run(20)
    alex.send_input(flags=frozenset({p.InputFlag.START_CRAWLING}))
    sim.set_block((0, -59, 0), "stone")
    sim.run(20)
    assert alex.player.health == 20
    assert seen(sam, alex.player).metadata[p.MetadataKey.FLAGS_2] >> p.ActorFlag.CRAWLING - 64 & 1

    alex.player.health = 3
    alex.send_input(flags=frozenset({p.InputFlag.STOP_CRAWLING}))
    sim.run(25)
    assert sam.messages[-1] == "Alex suffocated in a wall"


def test_lava_sets_one_alight_and_rain_puts_that_out_except_under_a_roof(sim, alex, sam):
    sim.fill((2, -57, -3), (2, -57, -3), "stone")
    sam.player.fire_ticks = 200
    sim.set_block(HOME, "lava")
    sim.run()
    sim.set_block(HOME, "air")
    sim.run(10)
    assert seen(sam, alex.player).has(p.ActorFlag.ON_FIRE)

    sim.game.weather.set(Sky.RAIN)
    sim.run(22)

    assert not seen(sam, alex.player).has(p.ActorFlag.ON_FIRE)
    assert seen(alex, sam.player).has(p.ActorFlag.ON_FIRE)
