"""Shooters and projectiles from JSON."""

import pytest

from tests.entity.support import at, of_category, record
from tests.plugins.addons.support import adds, define, entity_json, pack_mob, read
from wildrock.entity import Category, Cause, EffectType, MobBehaviour, ProjectileHit
from wildrock.entity.behaviours.missiles import Fireball
from wildrock.entity.components.shooter import Shooter

BALL = {"collision_box": {"width": 0.25, "height": 0.25}, "physics": {}}


def duel(sim, shooter, on_hit=None, flight=None, **rest):
    """One shot at a mob eight blocks away."""
    projectile = {"projectile": {"on_hit": on_hit, **(flight or {})}}
    define(sim, projectile, id="test:ball", body=BALL, **rest)
    archer = pack_mob(sim, {"shooter": shooter})
    archer.target = victim = pack_mob(sim, x=8, id="test:victim")
    return archer, victim, archer.get(Shooter).fire(archer, victim)


def test_a_projectile_hurts_burns_and_afflicts_in_its_shooters_name(sim):
    on_hit = {
        "impact_damage": {"damage": 3, "catch_fire": True},
        "mob_effect": {"effect": "slowness", "amplifier": 1, "duration": 60},
        "remove_on_hit": {},
    }
    blows = record(sim)
    archer, victim, ball = duel(sim, {"def": "test:ball"}, on_hit)
    assert (ball.category, sim.entities.save_snapshot([ball])) == (Category.PROJECTILE, [])
    sim.run_until(lambda: ball.removed, 20)
    blow = blows[0][1]
    assert (blow.victim, blow.amount, blow.cause) == (victim, 3, Cause.PROJECTILE)
    assert blow.attacker is archer
    assert (victim.fire_ticks > 0, victim.effect_level(EffectType.SLOWNESS)) == (True, 2)


def test_one_that_is_not_spent_strikes_once_and_drops(sim):
    hits = record(sim, ProjectileHit)
    _, victim, ball = duel(sim, {"def": "test:ball"}, {"impact_damage": {"filter": "blaze"}})
    sim.run(40)
    assert (len(hits), victim.health, ball.on_ground) == (1, 20, True)
    sim.run_until(lambda: ball.removed, 100)


def test_one_that_misses_sticks_in_the_ground(sim):
    _, victim, ball = duel(sim, {"def": "test:ball"}, {"stick_in_ground": {}})
    victim.remove()
    sim.run(30)
    place = ball.position
    sim.run(20)
    assert (ball.alive, ball.position) == (True, place)
    assert place.y == pytest.approx(at(0, 0)[1], abs=0.01)


def test_a_pack_may_redefine_a_fireball_until_it_is_removed(sim):
    registry, name = sim.entities.registry, "minecraft:fireball"
    kind = read(sim, entity_json({"projectile": {}}, id=name, body=BALL)).type
    undo = registry._override(kind, MobBehaviour, summonable=True)
    assert isinstance(registry.require(name), MobBehaviour)
    undo()
    assert isinstance(registry.require(name), Fireball)


def test_a_plugin_can_stop_a_hit(sim):
    sim.game.events.subscribe(ProjectileHit, lambda event: event.cancel())
    _, victim, ball = duel(sim, {"def": "test:ball"}, {"impact_damage": {"damage": 9}})
    sim.run_until(lambda: ball.removed, 20)
    assert victim.health == 20


def test_a_grenade_explodes_by_its_own_event(sim):
    event = {"affect_projectile": True, "event_trigger": {"event": "burst", "target": "self"}}
    _, victim, ball = duel(
        sim,
        {"def": "test:ball"},
        {"definition_event": event, "remove_on_hit": {}},
        groups={"lit": {"minecraft:explode": {"fuse_lit": True, "power": 1}}},
        events={"burst": adds("lit")},
    )
    sim.run_until(lambda: ball.removed, 20)
    assert victim.health < 20


def test_a_pearl_hatches_pays_and_fetches_its_thrower(sim):
    on_hit = {
        "spawn_chance": {"spawn_definition": "chicken", "first_spawn_count": 2, "spawn_baby": True},
        "grant_xp": {"minXP": 1, "maxXP": 1},
        "teleport_owner": {},
        "hurt_owner": {"owner_damage": 5},
        "remove_on_hit": {},
    }
    archer, victim, ball = duel(sim, {"def": "test:ball"}, on_hit)
    sim.run_until(lambda: ball.removed, 20)
    names = [entity.identifier for entity in sim.entities.snapshot()]
    assert (names.count("minecraft:chicken"), names.count("minecraft:xp_orb")) == (2, 1)
    assert (archer.distance_to(victim) < 2, archer.health) == (True, 15)


@pytest.mark.parametrize("name", ["test:ball", "shulker_bullet"])
def test_one_that_homes_follows_a_dodge(sim, name):
    flight = {"homing": True, "gravity": 0, "inertia": 1}
    _, victim, _ = duel(sim, {"def": name, "power": 0.5}, {"impact_damage": {}}, flight)
    victim.teleport(at(8, 5))
    sim.run_until(lambda: victim.health < 20, 40)


@pytest.mark.parametrize(
    ("shot", "outcome"),
    [
        ({"def": "llama_spit"}, lambda victim: victim.health == 19),
        ({"def": "small_fireball"}, lambda victim: victim.on_fire),
        ({"def": "fireball"}, lambda victim: victim.health <= 14),
        ({"def": "arrow", "aux_val": 26}, lambda victim: victim.effect_level(EffectType.POISON)),
        (
            {
                "projectiles": [
                    {"def": "arrow", "filters": {"test": "on_fire", "subject": "other"}},
                    {"def": "splash_potion", "aux_val": 17},
                ]
            },
            lambda victim: victim.effect_level(EffectType.SLOWNESS),
        ),
    ],
)
def test_the_games_own_projectiles_can_be_shot(sim, shot, outcome):
    _, victim, _ = duel(sim, shot)
    sim.run_until(lambda: outcome(victim), 20)
    assert not of_category(sim, Category.PROJECTILE)
