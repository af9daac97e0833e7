"""What plugin authors get wrong, or do unexpectedly, must not stop the tick or lose anything."""

import math
from dataclasses import dataclass, field, replace
from functools import partial

import pytest

from tests.entity.support import WALKER, at, build, dropped, journey, record, still
from wildrock.entity import (
    Category,
    Damage,
    DespawnPolicy,
    Dimensions,
    Drop,
    Effect,
    EffectType,
    EntityDeath,
    EntityHurt,
    EntityRemoved,
    EntitySpawn,
    EntityTarget,
    Goal,
    HostileBehaviour,
    MobBehaviour,
    Physics,
    Signal,
    Sleep,
)
from wildrock.entity.goals import RandomStroll
from wildrock.entity.mobs import COW, ZOMBIE
from wildrock.plugins import BlockBreak, BlockPlace, PlayerChat
from wildrock.world import ItemStack

PINATA = still(COW, loot=(Drop("diamond"),))


class Always(Goal):
    def can_start(self, mob):
        return True


@pytest.mark.parametrize(
    ("kind", "mistake"),
    [
        (EntityDeath, lambda event: event.drops.append("minecraft:stick")),
        (EntityDeath, lambda event: setattr(event, "drops", None)),
        (EntityDeath, lambda event: event.drops.append(ItemStack("stick", 2 * 1.5))),
        (EntityHurt, lambda event: setattr(event, "amount", None)),
        (EntityHurt, lambda event: setattr(event, "amount", math.nan)),
    ],
)
def test_an_unusable_change_to_a_death_is_undone_and_blamed(sim, caplog, kind, mistake):
    sim.game.events.subscribe(kind, mistake, owner="plugin clumsy")
    mob = sim.spawn(PINATA, at(0, 0, up=30))
    sim.run_until(lambda: mob.removed)
    assert dropped(sim) == [("diamond", 1)]
    assert "handler of plugin clumsy failed" in caplog.text
    caplog.clear()


def test_an_unusable_change_to_a_players_action_is_undone(sim, caplog):
    for kind, name in ((PlayerChat, "message"), (BlockBreak, "drops"), (BlockPlace, "block")):
        sim.game.events.subscribe(kind, lambda event, name=name: setattr(event, name, 7))
    bot = sim.join()
    bot.player.inventory.held = ItemStack("stone")
    bot.chat("hello")
    bot.break_block((3, -61, 0))
    bot.click_block((0, -61, 3))
    sim.run()
    assert (bot.messages[-1], dropped(sim)) == ("hello", [("dirt", 1)])
    assert sim.game.get_block(at(0, 3)).name == "minecraft:stone"
    caplog.clear()


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: replace(COW, health=math.inf),
        lambda: replace(COW, follow_range=math.inf),
        lambda: replace(COW, attack_damage="3"),
        lambda: Dimensions(eye_height=math.nan),
        lambda: Dimensions(step_height=1e9),
        lambda: Physics(gravity=math.nan),
        lambda: DespawnPolicy(inactivity_ticks=30 * 20.0),
    ],
)
def test_a_number_that_would_fail_later_is_refused_at_once(mistake):
    with pytest.raises(ValueError, match="must be"):
        mistake()


@pytest.mark.parametrize("name", [None, "x" * 70_000], ids=["none", "long"])
def test_so_is_a_name_that_could_not_be_sent_or_saved(sim, name):
    with pytest.raises(ValueError, match="a name is text"):
        sim.spawn(COW, at(0, 0)).name = name


def test_a_spawn_that_fails_half_way_leaves_nothing(sim):
    never = RandomStroll()
    never.interval = math.inf
    with pytest.raises(ValueError, match="interval of inf"):
        sim.spawn(replace(COW, goals=((1, never),)), at(0, 0))
    assert sim.entities.all_actors() == sim.entities.actors_near(at(0, 0), 9) == []


def test_a_goal_that_stops_at_death_finds_the_mob_dead(sim):
    class Frenzy(Always):
        def start(self, mob):
            mob.add_effect(Effect(EffectType.SPEED))

        def stop(self, mob):
            mob.remove_effect(EffectType.SPEED)
            mob.kill()

    mob = sim.spawn(replace(PINATA, goals=((1, Frenzy()),)), at(0, 0))
    sim.run(3)
    mob.kill()
    assert dropped(sim) == [("diamond", 1)]


def test_a_behaviour_that_kills_its_mob_and_fails_leaves_no_corpse(sim, caplog):
    class Doomed(MobBehaviour):
        def tick(self, entity, host):
            entity.kill()
            raise RuntimeError

        def on_death(self, entity, host, damage):
            return ItemStack("stick")

    mob = sim.spawn(Doomed(COW), at(0, 0))
    assert sim.run_until(lambda: mob.removed) == 21
    assert "must be a list of ItemStack" in caplog.text
    caplog.clear()


def test_a_mob_that_is_unloading_cannot_both_drop_its_loot_and_be_saved(sim):
    bot = sim.join(at=at(500, 0))
    mobs = [sim.spawn(PINATA, at(500 + x, 5)) for x in (0, 2)]
    sim.game.events.subscribe(EntityRemoved, lambda event: [mob.kill() for mob in mobs])
    for x in (0, 500):
        bot.player.teleport(at(x, 0))
        sim.run(30)
    assert (sim.entities.count(), dropped(sim)) == (2, [])


def test_what_goals_do_as_the_server_stops_is_saved(sim):
    class Sign(Always):
        def stop(self, mob):
            mob.name = "Signed off"

    sim.spawn(replace(COW, goals=((1, Sign()),)), at(0, 0))
    sim.run(3)
    sim.game.close()
    assert [data.name for data in sim.entities.save_snapshot()] == ["Signed off"]


def test_forbidding_all_spawns_does_not_destroy_a_dead_players_items(sim):
    sim.game.events.subscribe(EntitySpawn, lambda event: event.cancel())
    player = sim.join().player
    player.inventory.add(ItemStack("diamond", 5))
    player.kill()
    assert dropped(sim) == [("diamond", 5)]


def test_times_may_be_fractions(sim):
    started = []

    class Nap(Always):
        cooldown = 7.5

        def start(self, mob):
            started.append(mob.now)

        def can_continue(self, mob):
            return False

        def tick(self, mob):
            return Sleep(1.5 * 3)

    sim.spawn(replace(COW, goals=((1, Nap()),)), at(0, 0)).goals.rate = 1
    sim.run(30)
    assert started == [1, 14, 27]


@pytest.mark.parametrize(
    ("changes", "floor"),
    [
        ({"speed": 0.05}, "grass_block"),
        ({"speed": 0.1}, "ice"),
        ({"physics": Physics(gravity=0)}, "stone"),
    ],
)
def test_slow_and_hovering_mobs_get_there_too(sim, changes, floor):
    build(sim, (-1, -1, -1), (3, -1, 1), floor)
    mob = sim.spawn(replace(WALKER, **changes), at(0, 0))
    journey(sim, mob, at(2, 0))
    assert mob.navigator.arrived


def test_a_signal_in_place_of_a_time_is_pointed_out(sim, caplog):
    class Wait(Always):
        def tick(self, mob):
            return Sleep(Signal.PATH_ENDED)

    sim.spawn(replace(COW, goals=((1, Wait()),)), at(0, 0))
    sim.run(3)
    assert "write Sleep(until=" in caplog.text
    caplog.clear()


def test_thorns_do_not_echo(sim):
    def thorns(event):
        event.attacker.hurt(Damage(1, attacker=event.victim))

    sim.game.events.subscribe(EntityHurt, thorns)
    first, second = (sim.spawn(WALKER, at(x, 0)) for x in (0, 2))
    first.attack(second)
    assert (first.health, second.health) == (19, 17)


def test_a_forbidden_target_does_not_shield_the_player_behind(sim):
    sim.game.events.subscribe(EntityTarget, lambda e: e.target.name == "Safe" and e.cancel())
    sim.join("Safe", at=at(2, 0))
    other = sim.join("Other", at=at(9, 0))
    zombie = sim.spawn(ZOMBIE, at(0, 0))
    sim.run_until(lambda: zombie.target is other.player, 90)


def test_a_target_set_by_hand_is_hunted_and_then_dropped(sim):
    zombie, cow = sim.spawn(ZOMBIE, at(0, 0)), sim.spawn(still(COW), at(4, 0))
    zombie.target, deaths = cow, record(sim, EntityDeath)
    sim.run_until(lambda: deaths)
    sim.run()
    assert zombie.target is None


def test_goals_with_slots_and_from_a_generator_work_like_any_other(sim):
    @dataclass(slots=True)
    class Remember(Always):
        seen: list = field(default_factory=list)

    kind = replace(COW, goals=(entry for entry in [(1, Remember())]))
    [first], [second] = (sim.spawn(kind, at(x, 0)).goals for x in (0, 3))
    assert first.goal.seen is not second.goal.seen


def test_a_parameter_that_a_subclass_could_not_change_is_pointed_out():
    with pytest.raises(TypeError, match="interval is a parameter"):

        class Restless(RandomStroll):
            interval = 5


def test_a_mob_comes_back_with_the_behaviour_that_it_was_added_with(sim):
    ghoul = still(COW, id="test:ghoul")
    sim.game.plugins.install("test", lambda p: p.add_mob(ghoul, behaviour=HostileBehaviour))
    mob = sim.spawn(ghoul.id, at(0, 0))
    saved = sim.entities.save_snapshot()
    mob.remove()
    sim.entities.restore_from_save(saved)
    assert [entity.category for entity in sim.entities.snapshot()] == [Category.MONSTER]


def test_a_spawn_with_an_impossible_yaw_leaves_nothing_behind(sim):
    with pytest.raises(ValueError, match="yaw"):
        sim.entities.spawn(COW, (0.5, -60, 0.5), yaw=math.nan)
    assert sim.entities.snapshot() == []


@pytest.mark.parametrize("bad", [math.nan, math.inf, -1])
def test_an_impossible_volume_or_pitch_is_refused_where_it_is_given(sim, bad):
    player = sim.join().player
    for play in (player.play_sound, player.send_sound, partial(sim.game.play_sound, at=(0, 0, 0))):
        for name in ("volume", "pitch"):
            with pytest.raises(ValueError, match="volume and pitch"):
                play("random.pop", **{name: bad})
