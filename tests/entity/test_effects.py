import pytest

from tests.entity.support import WALKER, at, still
from wildrock.entity import Cause, Damage, Effect, EffectType
from wildrock.entity.mobs import COW
from wildrock.protocol.packets import UpdateAttributes


@pytest.fixture
def cow(sim):
    return sim.spawn(still(COW, health=30), at(0, 0))


@pytest.mark.parametrize(("level", "healed", "harmed"), [(1, 4, 6), (2, 8, 12)])
def test_instant_effects_double_with_each_level(cow, level, healed, harmed):
    cow.add_effect(Effect(EffectType.INSTANT_DAMAGE, level=level))
    assert cow.health == 30 - harmed
    cow.add_effect(Effect(EffectType.INSTANT_HEALTH, level=level))
    assert (cow.health, cow.active_effects()) == (30 - harmed + healed, [])


def test_the_undead_are_hurt_by_healing_and_immune_to_poison(sim):
    zombie = sim.spawn(WALKER, at(0, 0))
    zombie.add_effect(Effect(EffectType.INSTANT_HEALTH, potency=0.5))
    assert zombie.health == 17
    assert not zombie.add_effect(Effect(EffectType.POISON))


@pytest.mark.parametrize(
    ("kind", "level", "change"),
    [
        (EffectType.REGENERATION, 1, 4),
        (EffectType.REGENERATION, 2, 8),
        (EffectType.POISON, 1, -4),
        (EffectType.WITHER, 1, -5),
    ],
)
def test_pulsing_effects_act_for_their_time_and_then_end(sim, cow, kind, level, change):
    cow.health = 15
    cow.add_effect(Effect(kind, 200, level=level))
    sim.run(199)
    assert cow.active_effects() == [Effect(kind, 1, level=level)]
    sim.run(100)
    assert (cow.health, cow.active_effects()) == (15 + change, [])


@pytest.mark.parametrize(("kind", "dies"), [(EffectType.POISON, False), (EffectType.WITHER, True)])
def test_poison_never_kills_but_wither_does(sim, cow, kind, dies):
    cow.health = 2
    cow.add_effect(Effect(kind))
    sim.run(300)
    assert cow.dead is dies


def test_a_weaker_effect_does_not_replace_a_stronger_one(cow):
    strong = Effect(EffectType.SPEED, 100, level=2)
    assert cow.add_effect(strong)
    assert not cow.add_effect(Effect(EffectType.SPEED, 900))
    assert cow.active_effects() == [strong]


def test_resistance_and_absorption_soften_a_blow_but_not_a_kill(cow):
    cow.add_effect(Effect(EffectType.RESISTANCE, level=2))
    cow.add_effect(Effect(EffectType.ABSORPTION))
    cow.hurt(Damage(10, Cause.ENTITY_ATTACK))
    assert cow.health == 28
    cow.add_effect(Effect(EffectType.RESISTANCE, level=5))
    cow.kill()
    assert cow.dead


def test_strength_and_weakness_change_a_blow(sim, cow):
    zombie = sim.spawn(WALKER, at(1, 0))
    zombie.add_effect(Effect(EffectType.STRENGTH, level=2))
    zombie.add_effect(Effect(EffectType.WEAKNESS))
    zombie.attack(cow)
    assert cow.health == 30 - (3 + 6 - 4)


def test_boosted_health_goes_with_the_effect(cow):
    cow.add_effect(Effect(EffectType.HEALTH_BOOST))
    cow.heal(100)
    assert cow.health == 34
    cow.remove_effect(EffectType.HEALTH_BOOST)
    assert cow.health == 30


def test_regeneration_tells_clients_nothing_once_there_is_nothing_to_heal(sim):
    alex = sim.join()
    alex.player.health = 19
    alex.player.add_effect(Effect(EffectType.REGENERATION, 600, level=6))
    sim.run(10)
    alex.raw.clear()
    sim.run(10)
    assert (alex.player.health, alex.received(UpdateAttributes)) == (20, [])
