"""Choosing a target, and going for it."""

from itertools import pairwise

import pytest

from tests.entity.goals.animals import hit, shows
from tests.entity.support import at, build, record
from tests.plugins.addons.goals.stage import FISH, FLYER, heard, kinds, scenario
from wildrock.entity import Cause, EntitySpawn, Slot
from wildrock.world import ItemStack

ARMED = {"attack": {"damage": 3}}
ARCHER = {"shooter": {"def": "minecraft:snowball"}}


def blows(stage, victim):
    seen = record(stage.sim)
    return lambda: [(tick, e) for tick, e in seen if e.victim is victim]


@scenario("nearest_attackable_target")
def test_it_hunts_whom_its_filters_name_each_within_its_own_distance(stage):
    types = [*kinds("mouse", max_dist=4), *kinds("deer", max_dist=24)]
    hunter = stage.mob(nearest_attackable_target={"entity_types": types, "within_radius": 24})
    stage.dummy(2, 0, "cow"), stage.dummy(6, 0, "mouse")
    deer = stage.dummy(0, 20, "deer")
    stage.run_until(lambda: hunter.target, 100)
    assert hunter.target is deer


def test_a_filter_that_names_no_family_finds_an_entity_that_is_no_mob(stage):
    hunter = stage.mob(
        nearest_attackable_target={"entity_types": {"filters": {"test": "on_ground"}}}
    )
    statue = stage.mob({"type_family": {"family": ["statue"]}}, x=4)
    stage.run_until(lambda: hunter.target is statue, 100)


def test_it_needs_sight_unless_the_entry_says_otherwise(stage):
    build(stage.sim, (2, 0, -4), (2, 3, 4), "stone")
    types = [*kinds("mouse"), *kinds("deer", must_see=False)]
    hunter = stage.mob(nearest_attackable_target={"entity_types": types, "must_see": True})
    stage.dummy(4, 0, "mouse")
    deer = stage.dummy(7, 0, "deer")
    stage.run_until(lambda: hunter.target, 100)
    assert hunter.target is deer


@pytest.mark.parametrize("fickle", [True, False])
def test_it_turns_to_nearer_prey_only_if_it_reselects(stage, fickle):
    goal = {"entity_types": kinds("deer"), "reselect_targets": fickle}
    hunter, far = stage.mob(nearest_attackable_target=goal), stage.dummy(9, 0, "deer")
    stage.run_until(lambda: hunter.target, 100)
    near = stage.dummy(3, 0, "deer")
    stage.run(30)
    assert hunter.target is (near if fickle else far)


def test_it_drops_a_target_that_no_longer_fits_once_its_persistence_ends(stage):
    burning = {"test": "on_fire", "subject": "other"}
    types = {"filters": burning, "reevaluate_description": True}
    hunter = stage.mob(nearest_attackable_target={"entity_types": types, "persist_time": 3})
    deer = stage.dummy(4, 0)
    deer.fire_ticks = 1000
    stage.run_until(lambda: hunter.target, 100)
    deer.fire_ticks = 0
    assert stage.run_until(lambda: hunter.target is None, 100) > 55


@scenario("nearest_prioritized_attackable_target")
def test_it_prefers_a_better_kind_to_a_nearer_one(stage):
    types = [*kinds("mouse", priority=2), *kinds("deer", priority=1)]
    hunter = stage.mob(nearest_prioritized_attackable_target={"entity_types": types})
    stage.dummy(2, 0, "mouse")
    deer = stage.dummy(9, 0, "deer")
    stage.run_until(lambda: hunter.target, 100)
    assert hunter.target is deer


@scenario("hurt_by_target")
def test_it_and_its_kin_turn_on_an_attacker_that_its_filter_allows(stage):
    kind = stage.kind(hurt_by_target={"entity_types": kinds("wolf"), "alert_same_type": True})
    mob, friend = stage.summon(kind), stage.summon(kind, 3, 3)
    hit(mob, stage.dummy(2, 0, "cow"))
    stage.run(15)
    assert mob.target is None
    hit(mob, wolf := stage.dummy(0, 2, "wolf"))
    stage.run(10)
    assert mob.target is friend.target is wolf


@pytest.mark.parametrize("ungrateful", [True, False])
def test_it_turns_on_its_owner_only_if_it_may(stage, ungrateful):
    owner, mob = stage.player(2, 0).player, stage.mob(hurt_by_target={"hurt_owner": ungrateful})
    mob.owner_id = owner.unique_id
    hit(mob, mob.owner)
    stage.run(10)
    assert (mob.target is mob.owner) == ungrateful


@scenario("owner_hurt_by_target", "owner_hurt_target")
def test_pets_take_their_owners_side(stage):
    owner = stage.player(2, 0).player
    guard, hound = stage.mob(owner_hurt_by_target={}), stage.mob(z=2, owner_hurt_target={})
    guard.owner_id = hound.owner_id = owner.unique_id
    bully, victim = stage.dummy(4, 0), stage.dummy(4, 3)
    hit(guard.owner, bully), hit(victim, guard.owner)
    stage.run(10)
    assert (guard.target, hound.target) == (bully, victim)


@scenario("target_when_pushed")
def test_it_minds_only_those_who_touch_it(stage):
    mob = stage.mob(target_when_pushed={"percent_chance": 100, "entity_types": kinds("oaf")})
    oaf = stage.dummy(2, 0, "oaf")
    stage.run(60)
    assert mob.target is None
    stage.run_until(lambda: oaf.teleport(mob.position + (0.3, 0, 0)) or mob.target is oaf, 100)


@scenario("melee_box_attack")
def test_it_strikes_at_its_own_pace_and_tells_of_blows_and_kills(stage):
    goal = {"cooldown_time": 1.5, "on_attack": {"event": "struck"}, "on_kill": "slew"}
    mob = stage.mob(ARMED, hears=("struck", "slew"), melee_box_attack=goal)
    mob.target = victim = stage.dummy(5, 0, health=9)
    landed = blows(stage, victim)
    stage.run_until(lambda: victim.dead, 200)
    assert [b - a for (a, _), (b, _) in pairwise(landed())] == [30, 30]
    assert (heard(mob, "struck"), heard(mob, "slew")) == (3, 1)


def test_a_bee_stings_once(stage):
    mob = stage.mob(ARMED, melee_box_attack={"attack_once": True})
    mob.target = victim = stage.dummy(3, 0)
    stage.run(120)
    assert victim.health == 97


@scenario("melee_attack")
def test_a_long_reach_strikes_from_afar_and_none_never_does(stage):
    lanky = stage.mob(ARMED, melee_attack={"reach_multiplier": 7})
    armless = stage.mob(ARMED, z=6, melee_attack={"reach_multiplier": 0})
    lanky.target, armless.target = stage.dummy(8, 0), stage.dummy(3, 6)
    stage.run_until(lambda: lanky.target.health < 100, 100)
    assert 3.5 < lanky.distance_to(lanky.target) < 4.3
    stage.run(40)
    assert armless.distance_to(armless.target) < 1.5
    assert armless.target.health == 100


@scenario("delayed_attack")
def test_a_delayed_blow_lands_part_way_through_the_swing(stage):
    mob = stage.mob(ARMED, delayed_attack={"attack_duration": 2, "hit_delay_pct": 0.75})
    mob.target = victim = stage.dummy(3, 0)
    stage.run_until(lambda: shows(mob, "DELAYED_ATTACK"), 100)
    assert stage.run_until(lambda: victim.health < 100, 100) == 30


@scenario("stomp_attack")
def test_it_rears_up_before_it_stomps(stage):
    mob = stage.mob(ARMED, stomp_attack={"stomp_range_multiplier": 3})
    mob.target = victim = stage.dummy(8, 0)
    stage.run_until(lambda: shows(mob, "STANDING"), 100)
    assert victim.health == 100
    stage.run_until(lambda: victim.health == 97, 100)


@scenario("ocelotattack")
def test_a_cat_creeps_then_rushes(stage):
    mob = stage.mob(ARMED, ocelotattack={"sneak_speed_multiplier": 1, "reach_multiplier": 2})
    mob.target = victim = stage.dummy(7, 0)
    for stage_of_hunt in ("SNEAKING", "SPRINTING"):
        stage.run_until(lambda flag=stage_of_hunt: shows(mob, flag), 100)
    stage.run_until(lambda: victim.health < 100, 100)


@scenario("leap_at_target")
def test_it_leaps_at_a_target_three_blocks_off(stage):
    mob = stage.mob(leap_at_target={"yd": 0.5})
    mob.target = stage.dummy(3, 0)
    assert max(p.y for p in stage.trail(mob, 80)) > at(0, 0)[1] + 1
    assert mob.position.x > 1.5


@scenario("swell")
def test_it_swells_and_goes_off_beside_its_target(stage):
    fuse = {"explode": {"fuse_length": 1, "fuse_lit": False, "power": 2}}
    mob = stage.mob(fuse, swell={"start_distance": 2.5, "stop_distance": 6})
    mob.target = victim = stage.dummy(5, 0)
    stage.run(40)
    assert mob.alive
    victim.teleport(at(2, 0))
    stage.run_until(lambda: victim.health < 100, 60)


@scenario("charge_attack")
def test_a_flyer_swoops_on_its_target(stage):
    mob = stage.mob(FLYER | ARMED, up=3, charge_attack={"max_distance": 8, "success_rate": 1})
    mob.target = victim = stage.dummy(5, 0)
    stage.run_until(lambda: shows(mob, "CHARGING"), 20)
    stage.run_until(lambda: victim.health == 97, 100)


@scenario("aquatic_charge_attack")
def test_a_swimmer_darts_at_its_target_and_then_rests(stage):
    stage.pool()
    goal = {"charge_speed": 0.9, "charge_cooldown_time": 10}
    mob = stage.mob(FISH | ARMED, x=-4, up=-3, aquatic_charge_attack=goal)
    mob.target = victim = stage.dummy(3, 0, up=-3)
    stage.run_until(lambda: victim.health == 97, 25)
    stage.run(80)
    assert victim.position.x > 5
    assert victim.health == 97


@scenario("use_kinetic_weapon")
def test_a_spear_is_run_into_the_target_again_and_again(stage):
    goal = {"weapon_min_speed_multiplier": 0.2, "reposition_distance": 6, "speed_multiplier": 1.2}
    mob = stage.mob(ARMED, use_kinetic_weapon=goal | {"weapon_reach_multiplier": 0.5})
    mob.target = victim = stage.dummy(9, 0)
    stage.run(20)
    assert mob.position.x == 0.5
    mob.equipment[Slot.HAND] = ItemStack("iron_spear")
    stage.run_until(lambda: victim.health < 100, 100)
    assert shows(mob, "USING_ITEM")
    wounded = victim.health
    assert wounded < 97
    stage.run_until(lambda: mob.distance_to(victim) > 5, 100)
    stage.run_until(lambda: victim.health < wounded, 100)


@scenario("ranged_attack")
def test_it_closes_in_charges_and_fires_bursts(stage):
    goal = {"attack_radius": 8, "attack_interval": 2, "burst_shots": 3, "burst_interval": 0.25}
    mob = stage.mob(ARCHER, ranged_attack=goal | {"charge_shoot_trigger": 1})
    mob.target = victim = stage.dummy(13, 0)
    shots = record(stage.sim, EntitySpawn)
    stage.run_until(lambda: shows(mob, "CHARGED"), 100)
    assert not shots
    assert 6.5 < mob.distance_to(victim) <= 8
    stage.run_until(lambda: len(shots) == 4, 200)
    assert [b - a for (a, _), (b, _) in pairwise(shots)] == [5, 5, 60]


def test_it_backs_off_before_it_shoots(stage):
    mob = stage.mob(ARCHER, ranged_attack={"attack_radius": 12, "attack_radius_min": 5})
    mob.target = victim = stage.dummy(2, 0)
    shots = record(stage.sim, EntitySpawn)
    stage.run_until(lambda: shots, 200)
    assert mob.distance_to(victim) >= 5


@scenario("fire_at_target")
def test_it_aims_and_then_fires_its_own_projectile(stage):
    goal = {"projectile_def": "arrow", "attack_range": [0, 10], "pre_shoot_delay": 1}
    mob = stage.mob(fire_at_target=goal)
    mob.target = victim = stage.dummy(6, 0)
    landed = blows(stage, victim)
    assert stage.run_until(landed, 100) > 20
    assert (landed()[0][1].cause, landed()[0][1].attacker) == (Cause.PROJECTILE, mob)


@scenario("guardian_attack")
def test_a_beam_hurts_only_one_who_stays_in_sight(stage):
    mob = stage.mob(ARMED, guardian_attack={"magic_damage": 4})
    mob.target = victim = stage.dummy(6, 0)
    assert stage.run_until(lambda: victim.health == 93, 100) >= 80
    stage.run(60)
    build(stage.sim, (3, 0, -2), (3, 3, 2), "stone")
    stage.run(60)
    assert victim.health == 93


@scenario("slime_attack", "slime_keep_on_jumping")
def test_a_slime_hops_at_its_target(stage):
    mob = stage.mob(slime_attack={}, slime_keep_on_jumping={"speed_multiplier": 1.5})
    mob.target = victim = stage.dummy(-7, -5)
    trail = stage.trail(mob, 120)
    assert max(p.y for p in trail) > at(0, 0)[1] + 0.4
    assert min(map(victim.distance_to, trail)) < 1.5


@scenario("move_towards_target")
def test_it_heads_for_its_target(stage):
    mob = stage.mob(move_towards_target={"within_radius": 32})
    mob.target = victim = stage.dummy(12, 0)
    stage.run_until(lambda: mob.distance_to(victim) < 4, 400)


@scenario("circle_around_anchor", "swoop_attack")
def test_it_wheels_above_its_target_and_swoops_after_a_wait(stage):
    circle = {"radius_range": 4, "height_above_target_range": 6, "speed_multiplier": 1.5}
    mob = stage.mob(ARMED, up=3, swoop_attack={"delay_range": 9}, circle_around_anchor=circle)
    mob.target = victim = stage.dummy(0, 0)
    stage.run(40)
    offsets = [p - victim.position for p in stage.trail(mob, 130)]
    assert all(5 < o.y < 7 and 2.5 < o._replace(y=0).length < 5 for o in offsets)
    assert len({(o.x > 0, o.z > 0) for o in offsets}) == 4
    stage.run_until(lambda: victim.health == 97, 150)


@scenario("knockback_roar")
def test_a_roar_throws_everybody_back_and_hurts_those_it_names(stage):
    foe, friend = stage.dummy(2, 0, "foe"), stage.dummy(-2, 0)
    goal = {"damage_filters": kinds("foe")[0]["filters"], "on_roar_end": "hoarse"}
    mob = stage.mob(hears=["hoarse"], knockback_roar=goal)
    stage.run_until(lambda: heard(mob, "hoarse"), 30)
    assert (foe.health, friend.health) == (94, 100)
    assert min(foe.distance_to(mob), friend.distance_to(mob)) > 4


@scenario("send_event")
def test_a_spell_sends_its_target_an_event_and_then_cools_down(stage):
    spell = {"cooldown_time": 10, "sequence": [{"base_delay": 1, "event": "hexed"}]}
    mob = stage.mob(send_event={"event_choices": [spell]})
    mob.target = victim = stage.mob(x=5, hears=["hexed"])
    stage.run_until(lambda: shows(mob, "CASTING"), 60)
    assert stage.run_until(lambda: heard(victim, "hexed"), 60) == 20
    stage.run(100)
    assert heard(victim, "hexed") == 1


@scenario("summon_entity")
def test_a_summoner_rings_its_target_with_no_more_than_its_cap(stage):
    imp = stage.kind(hears=["called"])
    step = {"entity_type": imp, "shape": "circle", "target": "target", "size": 3, "summon_cap": 4}
    step |= {"num_entities_spawned": 3, "summon_event": "called"}
    mob = stage.mob(summon_entity={"summon_choices": [{"sequence": [step]}]})
    mob.target = victim = stage.dummy(6, 0)
    spawned = record(stage.sim, EntitySpawn)
    stage.run_until(lambda: spawned, 60)
    assert [round(victim.distance_to(e.entity)) for _, e in spawned] == [3, 3, 3]
    stage.run(60)
    assert [heard(e.entity, "called") for _, e in spawned] == [1] * 4
