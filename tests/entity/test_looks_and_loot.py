import math
from dataclasses import replace

import pytest

from tests.entity.support import BEAST, at, dropped, reloaded
from wildrock.entity import Animation, Cause, Damage, Data, Drop, Flag, Looks, Slot
from wildrock.protocol import packets as p
from wildrock.world import ItemStack

SAMPLES = {"byte": 200, "short": -300, "int": 70_000, "long": 2**40, "float": 0.5}


@pytest.fixture
def alex(sim):
    return sim.join("Alex")


@pytest.fixture
def beast(sim, alex):
    mob = sim.spawn(BEAST, at(2, 0))
    sim.run(2)
    return mob


def shown(bot, mob):
    return [data for data in bot.received(p.SetActorData) if data.runtime_id == mob.runtime_id][-1]


def test_every_kind_of_data_reaches_a_client_and_can_be_cleared(sim, alex, beast):
    for key in Data:
        value = (SAMPLES | {"vector": (1.0, 2.0, 3.0), "actor": alex.player})[key._holds]
        beast.set_data(key, value)
        sim.run()
        sent = dict(shown(alex, beast).metadata)[p.MetadataKey[key.name]]
        assert sent == getattr(value, "runtime_id", value)
        beast.set_data(key, None)
        sim.run()
        assert dict(shown(alex, beast).metadata)[key._number] in (0, -1, (0, 0, 0))


def test_flags_have_the_protocol_s_numbers():
    shared = set(Flag.__members__) & set(p.ActorFlag.__members__)
    assert len(shared) > 20
    assert all(Flag[name] == p.ActorFlag[name] for name in shared)


def test_properties_and_the_owner_are_shown_and_saved(sim, alex, beast):
    beast.set_property("minecraft:climate_variant", "cold")
    beast.set_property("test:spots", 7)
    beast.set_property("test:glad", True)
    beast.owner_id = alex.player.unique_id
    sim.run()
    assert shown(alex, beast).properties.ints == ((0, 2), (1, 0))
    assert dict(shown(alex, beast).metadata)[p.MetadataKey.OWNER] == alex.player.runtime_id
    again = reloaded(sim, beast)
    assert (again.looks, again.owner) == (beast.looks, alex.player)
    alex.leave()
    sim.run()
    assert again.owner is None
    assert again.owner_id == sim.join("Alex").player.unique_id != sim.join("Sam").player.unique_id


@pytest.mark.parametrize(
    "looks",
    [
        {"variant": 2**31},
        {"variant": "red"},
        {"colour": 16},
        {"scale": math.nan},
        {"flags": {"baby"}},
        {"properties": {"a:b": [1]}},
        {"data": {Data.AUX_VALUE: 2**15}},
        {"data": {Data.SEAT_OFFSET: (1, 2)}},
    ],
)
def test_looks_that_no_packet_could_hold_are_refused(looks):
    with pytest.raises(ValueError, match=r"not|cannot"):
        Looks(**looks)


def test_animations_sounds_and_particles_reach_those_near(sim, alex, beast):
    beast.animate(Animation.LOVE_HEARTS)
    beast.animate(Animation.FEED, ItemStack("wheat"))
    beast.make_sound("eat")
    sim.game.show_particle("minecraft:heart_particle", beast.position)
    sim.game.show_cracks(at(4, 0, -1), 240)
    sim.run()
    wheat = alex.player.client.version.item("minecraft:wheat").id
    assert [(e.event, e.data) for e in alex.received(p.ActorEvent)] == [(21, 0), (57, wheat << 16)]
    assert [(s.sound, s.actor_type) for s in alex.received(p.LevelSoundEvent)] == [
        ("eat", "minecraft:cow")
    ]
    assert [e.name for e in alex.received(p.SpawnParticleEffect)] == ["minecraft:heart_particle"]
    assert alex.received(p.LevelEvent)[-1] == p.LevelEvent(3600, (4, -61, 0), 273)


def test_equipment_is_shown_saved_and_protects(sim, alex, beast):
    beast.equipment[Slot.HAND] = ItemStack("iron_sword")
    beast.equipment.put(Slot.CHEST, ItemStack("diamond_chestplate"), drop_chance=1)
    sam = sim.join("Sam")
    sim.run(2)
    for bot in (alex, sam):
        (held,) = (e for e in bot.received(p.MobEquipment) if e.runtime_id == beast.runtime_id)
        (worn,) = (e for e in bot.received(p.MobArmorEquipment) if e.runtime_id == beast.runtime_id)
        assert (held.item.count, worn.chestplate.count, worn.helmet.count) == (1, 1, 0)
    again = reloaded(sim, beast)
    assert list(again.equipment) == list(beast.equipment)
    alex.player.strike(again, 10)
    assert again.health == pytest.approx(20 - 8.4)
    sim.command("gamerule domobloot false")
    again.kill()
    assert dropped(sim) == [("diamond_chestplate", 1)]


def test_what_a_mob_spawned_with_drops_rarely_and_only_for_a_player(sim, alex):
    archer = replace(BEAST, held_item="minecraft:bow")
    for _ in range(100):
        sim.spawn(archer, at(9, 9)).kill()
    assert dropped(sim) == []
    for _ in range(200):
        alex.player.strike(sim.spawn(archer, at(9, 9)), 99)
    assert 4 < len(dropped(sim)) < 35


@pytest.mark.parametrize(
    ("killer", "cause", "loot"),
    [
        ("player", Cause.ENTITY_ATTACK, {"beef", "diamond"}),
        ("pet", Cause.ENTITY_ATTACK, {"beef", "diamond"}),
        ("skeleton", Cause.PROJECTILE, {"beef", "music_disc_cat"}),
        ("skeleton", Cause.ENTITY_ATTACK, {"beef"}),
        (None, Cause.LAVA, {"cooked_beef"}),
    ],
)
def test_loot_and_experience_depend_on_the_killer_and_the_cause(sim, alex, killer, cause, loot):
    table = (
        Drop("minecraft:beef", when_burning="minecraft:cooked_beef"),
        Drop("minecraft:diamond", killed_by_player=True),
        Drop("minecraft:music_disc_cat", killed_by="skeleton", cause=Cause.PROJECTILE),
    )
    pet, skeleton = sim.spawn(BEAST, at(1, 1)), sim.spawn("minecraft:skeleton", at(2, 2))
    pet.owner_id = alex.player.unique_id
    attacker = {"player": alex.player, "pet": pet, "skeleton": skeleton}.get(killer)
    victim = sim.spawn(replace(BEAST, loot=table, experience=(1, 1)), at(9, 9))
    victim.hurt(Damage(99, cause, attacker=attacker))
    assert {name for name, _ in dropped(sim)} == loot
    orbs = [e for e in sim.entities.snapshot() if e.identifier == "minecraft:xp_orb"]
    assert len(orbs) == ("diamond" in loot)


def test_goals_can_read_and_work_the_land(sim):
    host, door = sim.game, at(3, 3)
    host.set_block(door, host.block_state("wooden_door"))
    host.set_block(at(3, 3, 1), host.block_state("wooden_door", upper_block_bit=1))
    assert host.set_door_open(door, True)
    assert host.is_door_open(at(3, 3, 1))
    assert host.destroy_block(door)
    assert (host.get_block(at(3, 3, 1)).is_air, dropped(sim)) == (True, [("wooden_door", 1)])

    assert (host.light(door), host.sky_light(door), host.is_raining) == (4, 15, False)
    host.set_block(at(4, 3), "torch")
    sim.command("weather rain")
    assert (host.light(door), host.rains_at(door)) == (13, True)
    assert "plains" in host.biome_at(door).tags
    assert host.explode(door, 3)
    assert host.get_block(at(3, 3, -1)).is_air
