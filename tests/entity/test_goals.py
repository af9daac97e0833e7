import itertools
from dataclasses import replace

import pytest

from tests.entity.support import GROUND, at, build, enclose, of_category, record, still
from wildrock.entity import (
    Category,
    Cause,
    Control,
    Damage,
    Effect,
    EffectType,
    EntityTarget,
    HostileBehaviour,
    MobType,
    PassiveBehaviour,
)
from wildrock.entity.goals import (
    Float,
    HurtByTarget,
    LookAtPlayer,
    MeleeAttack,
    NearestAttackableTarget,
    Panic,
    RandomLookAround,
    RandomStroll,
    RangedAttack,
)
from wildrock.entity.mobs import CHICKEN, COW, PIG, SKELETON, ZOMBIE


def test_most_idle_mobs_stroll_within_twenty_seconds_with_no_player_near(sim):
    places = itertools.product(range(-20, 20, 4), repeat=2)
    kinds = itertools.cycle([PIG, COW, CHICKEN, ZOMBIE, SKELETON])
    starts = {
        sim.spawn(kind, at(*place)): at(*place) for kind, place in zip(kinds, places, strict=False)
    }
    sim.run(400)
    assert 55 <= sum(mob.distance_to(start) > 1 for mob, start in starts.items()) <= 80


def test_a_cow_that_is_hit_runs_about_and_then_calms_down(sim):
    bot = sim.join(at=at(0, 0))
    cow = sim.spawn(replace(COW, goals=COW.goals[:2]), at(2, 0))
    bot.attack(cow)
    speeds = []
    for _ in range(200):
        sim.run()
        speeds.append(cow.velocity.length)
    assert max(speeds[30:100]) == pytest.approx(2.2 * (0.25 * 1.25) ** 2, rel=0.05)
    assert max(speeds[170:]) == 0


def test_a_burning_pig_panics_too(sim):
    pig = sim.spawn(replace(PIG, goals=PIG.goals[:2]), at(0, 0))
    pig.fire_ticks = 60
    sim.run_until(lambda: pig.distance_to(at(0, 0)) > 2, 60)


def test_a_mob_watches_a_player_who_is_close_and_only_then(sim):
    bot = sim.join(at=at(12, 0))
    cow = sim.spawn(replace(COW, goals=((1, LookAtPlayer(interval=10)),)), at(0, 0))
    sim.run(100)
    assert cow.head_yaw == 0
    bot.walk_to(at(3, 0))
    sim.run_until(lambda: cow.head_yaw == pytest.approx(-90) and cow.pitch < -5, 100)


def test_an_idle_mob_looks_about_without_moving(sim):
    cow = sim.spawn(replace(COW, goals=((1, RandomLookAround()),)), at(0, 0))
    gazes = {sim.run(25) or round(cow.head_yaw) for _ in range(20)}
    assert len(gazes) > 5
    assert cow.position == at(0, 0)


class TestHunting:
    def test_a_zombie_follows_a_running_player_around_a_corner_and_catches_up(self, sim):
        build(sim, (4, 0, 2), (4, 2, 8), "stone")
        bot = sim.join(at=at(3, 0))
        zombie = sim.spawn(ZOMBIE, at(-3, 0))
        sim.run_until(lambda: zombie.target)
        bot.walk_to(at(7, 0))
        bot.walk_to(at(7, 4))
        sim.run_until(lambda: bot.player.health < 20, 100)

    def test_it_notices_nobody_behind_a_wall_or_beyond_its_range(self, sim):
        enclose(sim, (-2, -2), (2, 2), "stone")
        sim.join("Hidden", at=at(0, 0))
        sim.join("Distant", at=at(22, 0))
        zombie = sim.spawn(replace(ZOMBIE, speed=0), at(5, 0))
        sim.run(100)
        assert zombie.target is None

    def test_it_forgets_a_target_unseen_for_sixty_ticks(self, sim):
        sim.join(at=at(0, 0))
        skeleton = sim.spawn(SKELETON, at(12, 0))
        sim.run_until(lambda: skeleton.target)
        enclose(sim, (-1, -1), (1, 1), "stone")
        assert sim.run_until(lambda: skeleton.target is None) == 61

    def test_it_gives_up_at_one_and_a_half_times_its_range(self, sim):
        bot = sim.join(at=at(10, 0))
        zombie = sim.spawn(replace(ZOMBIE, speed=0), at(0, 0))
        sim.run_until(lambda: zombie.target)
        bot.walk_to(at(23.5, 0))
        assert zombie.target is bot.player
        bot.walk_to(at(24.5, 0))
        assert zombie.target is None

    @pytest.mark.parametrize("escape", ["die", "leave"])
    def test_it_lets_go_of_a_target_who_is_gone(self, sim, escape):
        bot = sim.join(at=at(0, 0))
        zombie = sim.spawn(ZOMBIE, at(9, 0))
        sim.run_until(lambda: zombie.target)
        bot.player.kill() if escape == "die" else bot.leave()
        sim.run()
        assert zombie.target is None

    def test_it_overlooks_an_invisible_player(self, sim):
        sim.join(at=at(0, 0)).player.add_effect(Effect(EffectType.INVISIBILITY))
        zombie = sim.spawn(replace(ZOMBIE, speed=0), at(4, 0))
        sim.run(100)
        assert zombie.target is None

    def test_it_turns_from_the_nearest_player_to_each_one_who_hits_it(self, sim):
        bots = [sim.join(name, at=at(x, 0)) for name, x in (("A", 3), ("B", -6), ("C", 9))]
        zombie = sim.spawn(replace(ZOMBIE, speed=0), at(0, 0))
        sim.run_until(lambda: zombie.target is bots[0].player)
        for bot in bots[1:]:
            sim.run(10)
            zombie.hurt(Damage(1, Cause.PROJECTILE, attacker=bot.player))
            sim.run()
            assert zombie.target is bot.player

    def test_a_pack_answers_a_blow_to_one_of_its_own(self, sim):
        bot = sim.join(at=at(0, 0))
        pack = replace(ZOMBIE, target_goals=((1, HurtByTarget(alert_same_type=True)),))
        victim, ally = sim.spawn(pack, at(2, 0)), sim.spawn(pack, at(9, 0))
        stranger = sim.spawn(replace(pack, id="test:stranger"), at(9, 4))
        bot.attack(victim)
        sim.run(3)
        assert (victim.target, ally.target, stranger.target) == (bot.player, bot.player, None)

    def test_a_mob_can_hunt_other_mobs_by_family(self, sim):
        fox = replace(ZOMBIE, target_goals=((1, NearestAttackableTarget(families=("chicken",))),))
        cow, chicken = sim.spawn(still(COW), at(2, 2)), sim.spawn(still(CHICKEN), at(8, 0))
        sim.spawn(fox, at(0, 0))
        sim.run_until(lambda: chicken.dead)
        assert cow.health == 10

    def test_a_handler_can_forbid_a_target(self, sim):
        sim.game.events.subscribe(EntityTarget, lambda event: event.cancel())
        bot = sim.join(at=at(0, 0))
        zombie = sim.spawn(ZOMBIE, at(2, 0))
        bot.attack(zombie)
        sim.run(100)
        assert (zombie.target, bot.player.health) == (None, 20)


class TestArchery:
    def test_a_skeleton_closes_to_fifteen_blocks_then_shoots_every_three_seconds(self, sim):
        bot, hurts = sim.join(at=at(0, 0)), record(sim)
        skeleton = sim.spawn(replace(SKELETON, follow_range=24), at(20, 0))
        seen = set()
        for _ in range(600):
            sim.run()
            seen.update(
                (a.runtime_id, a.now - a.age) for a in of_category(sim, Category.PROJECTILE)
            )
        shots = sorted(tick for _, tick in seen)
        assert {later - earlier for earlier, later in itertools.pairwise(shots)} == {60}
        assert 13.5 < skeleton.distance_to(bot.player) <= 15
        assert len(hurts) >= 3
        assert {(event.cause, event.attacker) for _, event in hurts} == {
            (Cause.PROJECTILE, skeleton)
        }

    def test_it_takes_aim_for_a_second_first(self, sim):
        sim.join(at=at(0, 0))
        skeleton = sim.spawn(SKELETON, at(5, 0))
        sim.run_until(lambda: skeleton.target)
        assert 19 <= sim.run_until(lambda: sim.entities.count(Category.PROJECTILE)) <= 25


def test_a_goal_claims_every_control_that_it_drives(sim):
    basic = (Float(), Panic(), RandomStroll(), LookAtPlayer(), RandomLookAround(), MeleeAttack())
    for kind in (PIG, ZOMBIE):
        for goal in (*basic, RangedAttack(), HurtByTarget(), NearestAttackableTarget()):
            mob = sim.spawn(still(kind), at(0, 0))
            prey = sim.spawn(replace(still(COW), families=("player",)), at(5, 0))
            mob.alert(prey)
            if isinstance(goal, MeleeAttack | RangedAttack):
                mob.target = prey
            before, goal = mob.target, goal.copy()
            sim.set_block(mob.position, "water")
            sim.run()
            assert goal.can_start(mob)
            goal.start(mob)
            for _ in range(9):
                goal.tick(mob)
            body = mob._columns.records[mob._row]
            driven = {
                Control.MOVE: mob.navigator.travelling,
                Control.LOOK: body["look_mode"],
                Control.JUMP: body["wants_jump"] or body["float_chance"],
                Control.TARGET: mob.target is not before,
            }
            assert Control(sum(c for c, used in driven.items() if used)) == goal.controls, goal
            mob.remove()
            prey.remove()


def test_passive_and_hostile_behaviours_supply_goals_for_a_bare_type(sim):
    bot, bare = sim.join(at=at(0, 0)), MobType(id="test:bare", looks_like="minecraft:pig")
    shy, fierce = (sim.spawn(kind(bare), at(6, 0)) for kind in (PassiveBehaviour, HostileBehaviour))
    sim.run_until(lambda: bot.player.attacker is fierce)
    sim.run_until(lambda: shy.distance_to((6.5, GROUND, 0.5)) > 3, 3000)
    assert shy.target is None
