"""Sensors, timers and triggers, each read from JSON and seen to act."""

import pytest

from tests.entity.goals.animals import hit, hold, offer
from tests.entity.support import at, dropped, record, reloaded
from tests.plugins.addons.support import adds, define, pack_mob, removes, summon
from wildrock.entity import Cause, Damage, Drop, Effect, EffectType, EntitySpawn, Flag, Slot
from wildrock.plugins.addons import storms
from wildrock.plugins.addons.components.reactive.sensors import EnvironmentSensor
from wildrock.plugins.addons.runtime import fire_event
from wildrock.world import ItemStack

PLAYER = {"test": "is_family", "subject": "other", "value": "player"}


def counter(sim, components, *names, events=None, **rest):
    """A mob that counts how often each of these events fires."""
    names = names or ("ping",)
    properties = {f"t:{n}": {"type": "int", "range": [0, 999], "default": 0} for n in names}
    counts = {n: {"set_property": {f"t:{n}": f"q.property('t:{n}') + 1"}} for n in names}
    return pack_mob(sim, components, properties=properties, events=counts | (events or {}), **rest)


def count(mob, name="ping"):
    return mob.looks.properties[f"t:{name}"]


def test_a_sensor_sleeps_until_the_water_comes(sim, monkeypatch):
    polls, poll = [], EnvironmentSensor.poll
    monkeypatch.setattr(EnvironmentSensor, "poll", lambda *a: polls.append(poll(*a)))
    trigger = {"filters": {"test": "in_water"}, "event": "ping"}
    mob = counter(sim, {"environment_sensor": {"triggers": trigger}})
    sim.run(60)
    assert not polls
    sim.set_block(at(0, 0), "water")
    sim.run(2)
    assert count(mob) >= 1
    mob.teleport(at(20, 20))
    sim.run(12)
    polls.clear()
    sim.run(40)
    assert not polls


def test_an_entity_sensor_counts_who_is_within_its_width_and_height(sim):
    sensor = {"range": [6, 1], "minimum_count": 2, "event_filters": PLAYER, "event": "ping"}
    mob = counter(sim, {"entity_sensor": {"relative_range": False, "subsensors": [sensor]}})
    sim.join("Ann", at=at(4, 0))
    sim.set_block(at(2, 0, 2), "stone")
    above = sim.join("Bob", at=at(2, 0, 3))
    sim.run(20)
    assert count(mob) == 0
    above.player.teleport(at(-5, 0))
    sim.run_until(lambda: count(mob), 12)


def test_a_target_is_noticed_once_as_it_comes_and_once_as_it_goes(sim):
    sensor = {"inside_range": 3, "on_inside_range": "near", "on_outside_range": {"event": "far"}}
    components = {"target_nearby_sensor": sensor, "on_target_acquired": {"event": "took"}}
    lost = {"event": "lost", "filters": {"test": "is_family", "subject": "target", "value": "mob"}}
    names = ("near", "far", "took", "lost")
    mob = counter(sim, components | {"on_target_escape": lost}, *names)
    mob.target = prey = pack_mob(sim, x=2, id="test:prey")
    sim.run(20)
    assert [count(mob, name) for name in names] == [1, 0, 1, 0]
    prey.teleport(at(9, 0))
    sim.run(20)
    prey.remove()
    sim.run(5)
    assert [count(mob, name) for name in names] == [1, 1, 1, 1]


def test_a_block_is_entered_and_left(sim):
    entry = {"block": {"name": "web"}, "entered_block_event": "in", "exited_block_event": "out"}
    mob = counter(sim, {"inside_block_notifier": {"block_list": [entry]}}, "in", "out")
    for block, counts in (("web", (1, 0)), ("air", (1, 1))):
        sim.set_block(at(0, 0), block)
        sim.run(10)
        assert (count(mob, "in"), count(mob, "out")) == counts


def test_a_stare_is_answered_and_a_turned_back_is_not(sim):
    mob = counter(sim, {"looked_at": {"filters": PLAYER, "looked_at_event": "ping"}}, z=-5)
    bot = sim.join("Ann", at=at(0, 0))
    sim.run(10)
    assert count(mob) == 0
    mob.teleport(at(0, 5))
    sim.run(10)
    assert (count(mob), mob.target) == (1, bot.player)


def test_timers_loop_restart_and_outlast_a_save(sim):
    looping = counter(sim, {"timer": {"time": 1, "time_down_event": "ping"}}, id="test:loop")
    timer = {"timer": {"time": [2, 2], "looping": False, "time_down_event": {"event": "ping"}}}
    groups = {"fuse": {f"minecraft:{name}": value for name, value in timer.items()}}
    once = counter(sim, {}, groups=groups, events={"light": adds("fuse")}, x=3)
    for _ in range(2):
        fire_event(once, "light")
        sim.run(30)
    once = reloaded(sim, once)
    assert (count(looping), count(once)) == (3, 0)
    sim.run(10)
    assert count(once) == 1
    once = reloaded(sim, once)
    sim.run(60)
    assert count(once) == 1


def test_a_schedule_fires_as_each_period_begins(sim):
    entries = [{"filters": {"test": "is_daytime"}, "event": "work"}, {"event": "rest"}]
    mob = counter(sim, {"scheduler": {"scheduled_events": entries}}, "work", "rest")
    for time, counts in (("noon", (1, 0)), ("midnight", (1, 1))):
        sim.command(f"time set {time}")
        sim.run(30)
        assert (count(mob, "work"), count(mob, "rest")) == counts


def test_an_attack_cooldown_keeps_the_peace_until_it_ends(sim):
    cooldown = {"attack_cooldown_time": 1, "attack_cooldown_complete_event": "ping"}
    mob, prey = counter(sim, {"attack_cooldown": cooldown}), pack_mob(sim, x=3, id="test:prey")
    mob.target = prey
    assert mob.target is None
    sim.run(20)
    mob.target = prey
    assert (count(mob), mob.target) == (1, prey)


def test_a_damage_sensor_turns_scales_and_notices_blows(sim):
    fatal = {"filters": {"test": "has_damage", "value": "fatal"}, "event": "ping"}
    triggers = [
        {"cause": "fall", "deals_damage": False},
        {"on_damage": fatal, "deals_damage": "no"},
        {"cause": "attack", "damage_multiplier": 2, "damage_modifier": -1},
    ]
    components = {"damage_sensor": {"triggers": triggers}, "on_hurt_by_player": {"event": "ouch"}}
    mob = counter(sim, components | {"on_death": {"event": "end"}}, "ping", "ouch", "end")
    assert not mob.hurt(Damage(5, Cause.FALL))
    assert not mob.hurt(Damage(50, Cause.MAGIC))
    hit(mob, sim.join("Ann", at=at(2, 0)).player, 3)
    assert (mob.health, count(mob), count(mob, "ouch")) == (15, 1, 1)
    mob.kill()
    assert count(mob, "end") == 1


def test_harm_comes_of_a_condition_or_of_time(sim):
    wet = {"filters": {"test": "in_water"}, "cause": "drowning", "damage_per_tick": 2}
    lava = {"filters": {"test": "in_lava"}, "cause": "lava", "damage_per_tick": 4}
    imp = pack_mob(sim, {"hurt_on_condition": {"damage_conditions": [wet]}}, id="test:imp")
    ailing = pack_mob(sim, {"damage_over_time": {"time_between_hurt": 1}}, x=20, id="test:ill")
    usual = pack_mob(sim, {"hurt_on_condition": {"damage_conditions": [lava]}}, x=-20)
    assert len(list(usual._components)) == len(list(imp._components)) - 1
    sim.run(15)
    sim.set_block(at(0, 0), "water")
    sim.run(25)
    assert (imp.health, ailing.health) == (14, 18)


def test_anger_outlives_the_goal_that_began_it_spreads_and_ends(sim):
    hunt = {"entity_types": {"filters": PLAYER, "max_dist": 4}}
    angry = {"duration": 3, "broadcast_anger": True, "calm_event": "calm"}
    groups = {
        "wild": {
            "minecraft:behavior.nearest_attackable_target": hunt,
            "minecraft:on_target_acquired": {"event": "rage"},
        },
        "cross": {"minecraft:angry": angry},
    }
    events = {"rage": removes("wild") | adds("cross"), "calm": removes("cross"), "w": adds("wild")}
    bear = define(sim, {"on_friendly_anger": {"event": "rage"}}, groups=groups, events=events)
    first, friend = summon(sim, bear, event="w"), summon(sim, bear, x=-9)
    stranger = pack_mob(sim, x=-5, id="test:stranger")
    player = sim.join("Ann", at=at(3, 0)).player
    sim.run_until(lambda: "cross" in friend.states, 100)
    sim.run(30)
    assert [mob.target for mob in (first, friend, stranger)] == [player, player, None]
    assert Flag.ANGRY in first.looks.flags
    sim.run(35)
    assert [(mob.target, Flag.ANGRY in mob.looks.flags) for mob in (first, friend)] == [
        (None, False)
    ] * 2


def holding(item, **rest):
    test = {"test": "has_equipment", "subject": "other", "domain": "hand", "value": item}
    return {"on_interact": {"filters": test, "event": "ping"}, **rest}


def test_interactions_use_give_and_equip(sim):
    interactions = [
        holding("bucket:0", use_item=True, transform_to_item="bucket:1", play_sounds="no such"),
        holding("apple", use_item=True, health_amount=4, cooldown=1, interact_text="feed"),
        holding("shears", hurt_item=1, spawn_items={"table": "wool"}),
        holding("iron_helmet", equip_item_slot="slot.armor.head"),
        holding("stick", drop_item_slot="slot.armor.head", add_items={"table": "wool"}),
    ]
    loot = {"wool": Drop("minecraft:string")}
    mob = counter(sim, {"interact": {"interactions": interactions}}, loot=loot)
    bot, mob.health = sim.join("Ann", at=at(3, 0)), 10
    assert (offer(sim, bot, "dirt", mob), count(mob)) == (0, 0)
    hold(bot, "bucket")
    bot.interact(mob)
    sim.run()
    assert bot.player.held == ItemStack("milk_bucket")
    assert (offer(sim, bot, "apple", mob, mob), mob.health) == (1, 14)
    sim.run(20)
    offer(sim, bot, "shears", mob)
    assert (offer(sim, bot, "iron_helmet", mob), dropped(sim)) == (1, [("string", 1)])
    assert mob.equipment[Slot.HEAD] == ItemStack("iron_helmet")
    offer(sim, bot, "stick", mob)
    assert ("iron_helmet", 1) in dropped(sim)
    assert (bot.player.inventory.count("string"), count(mob)) == (1, 5)


def test_auras_touch_only_those_near_whom_they_name(sim):
    sim.command("difficulty normal")
    player = sim.join("Ann", at=at(3, 0)).player
    sting = {"damage_range": 0.5, "damage_per_tick": 3, "entity_filter": PLAYER}
    fumes = {"mob_effect": "slowness", "effect_range": 4, "entity_filter": PLAYER}
    pack_mob(sim, {"area_attack": sting | {"damage_cooldown": 9}, "mob_effect": fumes})
    bystander = pack_mob(sim, z=1, id="test:bystander")
    sim.run(8)
    assert (player.effect_level(EffectType.SLOWNESS), player.health) == (1, 20)
    blows = record(sim)
    player.teleport(at(1, 0))
    sim.run(30)
    assert [(blow.victim, blow.amount) for _, blow in blows] == [(player, 3)]
    assert not bystander.active_effects()


def test_a_cure_changes_effects_and_then_the_mob(sim):
    define(sim, id="test:cured", groups={"new": {}}, events={"fresh": adds("new")})
    spell = {"add_effects": [{"effect": "strength", "duration": 9}], "remove_effects": "weakness"}
    change = {"into": "test:cured<fresh>", "delay": {"value": 1}, "drop_equipment": True}
    groups = {"curing": {"minecraft:spell_effects": spell, "minecraft:transformation": change}}
    mob = pack_mob(sim, groups=groups, events={"cure": adds("curing")})
    mob.name, mob.equipment[Slot.HAND] = "Pip", ItemStack("stick")
    mob.add_effect(Effect(EffectType.WEAKNESS))
    born = record(sim, EntitySpawn)
    fire_event(mob, "cure")
    assert [effect.type for effect in mob.active_effects()] == [EffectType.STRENGTH]
    assert sim.run_until(lambda: mob.removed) == 20
    heir = born[0][1].entity
    assert (heir.identifier, heir.name, heir.states) == ("test:cured", "Pip", ("new",))
    assert dropped(sim) == [("stick", 1)]


def test_groups_that_a_transformation_adds_take_effect_as_an_events_do(sim):
    define(sim, id="test:cured", groups={"weak": {"minecraft:health": {"value": 3, "max": 30}}})
    change = {"into": "test:cured", "add": {"component_groups": ["weak"]}}
    mob = pack_mob(sim, {"transformation": change})
    sim.run_until(lambda: mob.removed)
    (heir,) = sim.entities.snapshot()
    assert (heir.states, heir.health, heir.max_health) == (("weak",), 3, 30)


def test_a_single_brood_that_falls_due_in_a_crowd_waits_for_room(sim, monkeypatch):
    monkeypatch.setattr(storms, "MOST_IN_A_CROWD", 2)
    once = {"spawn_entity": "cow", "min_wait_time": 0, "max_wait_time": 0, "single_use": True}
    pack_mob(sim, {"spawn_entity": once})
    bystander = pack_mob(sim, x=2, id="test:bystander")
    sim.run(10)
    assert len(sim.entities.snapshot()) == 2

    bystander.remove()
    monkeypatch.setattr(storms, "MOST_IN_A_CROWD", 9)
    sim.run(220)
    assert [each.identifier for each in sim.entities.snapshot()] == ["test:mob", "minecraft:cow"]


def test_a_mob_lays_items_and_spawns_others(sim):
    soon = {"min_wait_time": 1, "max_wait_time": 1}
    young = soon | {"spawn_entity": "cow", "num_to_spawn": 2, "single_use": True}
    pack_mob(sim, {"spawn_entity": {"entities": [soon | {"spawn_item": "feather"}, young]}})
    sim.run(65)
    assert sum(count for _, count in dropped(sim)) == 3
    assert [e.is_baby for e in sim.entities.snapshot() if "cow" in e.identifier] == [True, True]


def test_a_mob_that_spawns_itself_stops_at_a_crowd(sim, monkeypatch):
    monkeypatch.setattr(storms, "MOST_IN_A_CROWD", 20)
    brood = {"spawn_entity": "test:mob", "min_wait_time": 0, "max_wait_time": 0, "num_to_spawn": 9}
    pack_mob(sim, {"spawn_entity": brood})
    sim.run(8)
    assert len(sim.entities.snapshot()) == 20


@pytest.mark.parametrize("breaks", [True, False])
def test_a_lit_charge_goes_off(sim, breaks):
    charge = {"fuse_lit": True, "fuse_length": 1, "power": 2, "breaks_blocks": breaks}
    bomb, victim = pack_mob(sim, {"explode": charge}), pack_mob(sim, x=2, id="test:victim")
    assert sim.run_until(lambda: bomb.removed) == 20
    assert victim.health < 20
    assert sim.game.get_block(at(0, 0, -1)).is_air == breaks


def test_mobs_vanish_and_blink(sim):
    ghost = pack_mob(sim, {"instant_despawn": {}}, id="test:ghost")
    blink = {"random_teleports": False, "target_distance": 6}
    mob, prey = pack_mob(sim, {"teleport": blink}), pack_mob(sim, x=12, id="test:prey")
    mob.target = prey
    sim.run(12)
    assert ghost.removed
    assert mob.distance_to(prey) < 4
