"""Wandering, fleeing and looking about."""

import pytest

from tests.entity.goals.animals import hit, shows
from tests.entity.support import GROUND, at, build, enclose, reloaded
from tests.plugins.addons.goals.stage import FISH, FLYER, family, heard, kinds, scenario
from tests.plugins.addons.support import removes
from wildrock.entity import Cause, Damage, EffectType
from wildrock.plugins.addons.runtime import fire_event
from wildrock.protocol.packets import LevelSoundEvent

GILLS = {"breathable": {"breathes_water": True}}
NOON = 6000


def faces(mob, other):
    return abs((mob.head_yaw - (other.position - mob.position).yaw + 180) % 360 - 180) < 5


def strays(stage, mob, blocks, ticks=300):
    start = mob.position
    return stage.run_until(lambda: mob.distance_to(start) > blocks, ticks)


@scenario("random_stroll")
def test_it_strolls_no_farther_than_it_is_told(stage):
    mob = stage.mob(random_stroll={"interval": 10, "xz_dist": 3})
    strays(stage, mob, 1)
    stage.run_until(lambda: not mob.navigator.travelling, 100)
    assert mob.distance_to(at(0, 0)) < 5


@scenario("float", "slime_float")
def test_they_float_where_another_sinks(stage):
    stage.pool()
    goals = ({"float": {}}, {"slime_float": {"speed_multiplier": 0.5}}, {})
    cork, slime, stone = (stage.mob(x=2 * n, up=-3, **goal) for n, goal in enumerate(goals))
    stage.run(60)
    assert min(cork.position.y, slime.position.y) > GROUND - 1.5
    assert stone.position.y == GROUND - 3
    assert slime.position.z > 1


def test_a_mount_that_sinks_throws_its_rider_in_time(stage):
    stage.pool()
    goal = {"sink_with_passengers": True, "time_under_water_to_dismount_passengers": 2}
    mount, rider = stage.mob(up=-3, float=goal), stage.dummy(0, 0)
    rider.mount(mount, (0, 1, 0))
    assert stage.run_until(lambda: rider.vehicle is None, 60) >= 40
    stage.run_until(lambda: mount.position.y > GROUND - 1.5, 100)


@scenario("panic")
def test_it_panics_aloud_at_the_kinds_of_harm_that_it_is_told(stage):
    bot = stage.player(9, 9)
    mob = stage.mob(panic={"damage_sources": ["magic"], "panic_sound": "panic"})
    mob.hurt(Damage(1, Cause.ENTITY_ATTACK, attacker=stage.dummy(2, 0)))
    assert set(stage.trail(mob, 30)) == {at(0, 0)}
    mob.hurt(Damage(1, Cause.MAGIC))
    strays(stage, mob, 2, 100)
    assert "panic" in {packet.sound for packet in bot.received(LevelSoundEvent)}


def test_it_panics_into_water_if_it_prefers(stage):
    build(stage.sim, (4, -1, 0), (4, -1, 0), "water")
    mob = stage.mob(panic={"prefer_water": True})
    mob.fire_ticks = 200
    stage.run_until(lambda: mob.in_water, 120)


@scenario("avoid_mob_type")
def test_it_runs_from_one_kind_and_says_when_it_is_safe(stage):
    goal = {"entity_types": kinds("cat", max_dist=6), "on_escape_event": "safe"}
    mob = stage.mob(hears=["safe"], avoid_mob_type=goal | {"remove_target": True})
    mob.target = stage.dummy(2, 0, "cow")
    assert set(stage.trail(mob, 30)) == {at(0, 0)}
    cat = stage.dummy(0, 3, "cat")
    stage.run_until(lambda: heard(mob, "safe"), 300)
    assert mob.distance_to(cat) > 6
    assert mob.target is None


@scenario("avoid_block")
def test_it_runs_from_a_block(stage):
    stage.sim.set_block(at(2, 0), "soul_lantern")
    goal = {"target_blocks": ["soul_lantern"], "search_range": 5, "on_escape": [{"event": "safe"}]}
    mob = stage.mob(hears=["safe"], avoid_block=goal)
    stage.run_until(lambda: heard(mob, "safe") and mob.distance_to(at(2, 0)) > 5, 400)


@scenario("flee_sun", "restrict_sun")
def test_it_burns_its_way_to_the_shade_and_keeps_to_it(stage):
    stage.sim.game.level.time = NOON
    build(stage.sim, (3, 3, -8), (12, 3, 8), "stone")
    mob = stage.mob({"burns_in_daylight": {}}, restrict_sun={}, flee_sun={})
    stage.run_until(lambda: mob.position.x > 3.2 and not mob.navigator.travelling, 300)
    mob.navigator.move_to(at(-5, 0))
    assert min(p.x for p in stage.trail(mob, 80)) > 2.9


@scenario("play_dead")
def test_it_plays_dead_and_is_left_alone(stage):
    mob = stage.mob(play_dead={"duration": 2, "apply_regeneration": True})
    hunter = stage.dummy(2, 0)
    hunter.target = mob
    hit(mob, hunter)
    stage.run(5)
    assert shows(mob, "PLAYING_DEAD")
    assert mob.effect_level(EffectType.REGENERATION)
    assert hunter.target is None
    stage.run(40)
    assert mob.targetable


@scenario("look_at_player", "look_at_entity", "look_at_target")
def test_each_watches_whom_it_should(stage):
    player, cat, foe = stage.player(5, 0).player, stage.dummy(-4, 3, "cat"), stage.dummy(4, 4)
    always = {"probability": 1, "look_time": 10}
    fan = stage.mob(look_at_player=always)
    birdie = stage.mob(z=2, look_at_entity=always | {"filters": family("cat")})
    turret = stage.mob(z=-2, look_at_target=always)
    blinkered = stage.mob(x=2, z=0, look_at_player=always | {"angle_of_view_horizontal": 45})
    turret.target = foe
    stage.run(30)
    assert (faces(fan, player), faces(birdie, cat), faces(turret, foe)) == (True, True, True)
    assert not faces(blinkered, player)


@scenario("random_look_around")
def test_it_glances_about(stage):
    mob = stage.mob(random_look_around={"look_time": 0.5})
    assert len({stage.run() or round(mob.head_yaw) for _ in range(150)}) > 3


@scenario("random_look_around_and_sit")
def test_it_sits_until_it_is_hurt(stage):
    goal = {"probability": 1, "min_look_time": 500, "max_look_time": 500}
    mob = stage.mob(random_look_around_and_sit=goal)
    stage.run(60)
    assert shows(mob, "SITTING")
    hit(mob, stage.dummy(2, 0))
    stage.run(2)
    assert not shows(mob, "SITTING")


@pytest.mark.parametrize("stubborn", [True, False])
def test_it_sits_on_after_a_reload_if_it_is_told_to(stage, stubborn):
    goal = {"probability": 0.01, "min_look_time": 500, "continue_sitting_on_reload": stubborn}
    mob = stage.mob(random_look_around_and_sit=goal)
    stage.run_until(lambda: shows(mob, "SITTING"), 3000)
    stage.sim.entities._stop_goals([mob])
    mob = reloaded(stage.sim, mob)
    stage.run(6)
    assert shows(mob, "SITTING") == stubborn


@scenario("timer_flag_1", "timer_flag_2", "timer_flag_3")
def test_timer_flags_wait_then_show_and_tell(stage):
    goals = {
        f"timer_flag_{n}": {"cooldown_range": 2 * n, "duration_range": 1, "on_end": f"end{n}"}
        for n in (1, 2, 3)
    }
    mob = stage.mob(hears=["end1", "end2", "end3"], **goals)
    for n in (1, 2, 3):
        stage.run_until(lambda n=n: shows(mob, f"TIMER_FLAG_{n}"), 50)
        assert 40 * n <= mob.age <= 40 * n + 7
        assert stage.run_until(lambda n=n: heard(mob, f"end{n}"), 30) == 20


def test_a_goal_may_fire_the_event_that_removes_it(stage):
    timer = {"duration_range": 5, "on_start": "off", "on_end": "ended"}
    groups = {"timing": {"minecraft:behavior.timer_flag_1": timer}}
    events = {"on": {"add": {"component_groups": ["timing"]}}, "off": removes("timing")}
    mob = stage.mob(hears=["ended"], groups=groups, events=events)
    fire_event(mob, "on")
    stage.run(10)
    assert (list(mob.goals), shows(mob, "TIMER_FLAG_1"), heard(mob, "ended")) == ([], False, 0)


@scenario("random_swim")
@pytest.mark.parametrize("body", [FISH, GILLS], ids=["fish", "amphibian"])
def test_it_swims_about_off_the_bottom(stage, body):
    stage.pool()
    mob = stage.mob(body | {"collision_box": {"height": 0.4}}, up=-3, random_swim={"interval": 0})
    trail = stage.trail(mob, 200)
    assert max(p.distance_to(trail[0]) for p in trail) > 3
    assert GROUND - 2.5 < max(p.y for p in trail) < GROUND


@scenario("swim_wander", "swim_idle")
def test_a_fish_wanders_unless_it_is_idling(stage):
    stage.pool()
    body, wander = FISH | {"collision_box": {"height": 0.4}}, {"interval": 1, "look_ahead": 2}
    busy = stage.mob(body, up=-2, swim_wander=wander)
    idle = stage.mob(body, x=3, up=-2, swim_idle={"success_rate": 1}, swim_wander=wander)
    strays(stage, busy, 4)
    assert idle.distance_to(at(3, 0, -2)) < 0.5
    assert all(stage.run() or busy.in_water for _ in range(200))


@scenario("move_to_water", "move_to_lava", "move_to_liquid")
def test_each_makes_for_its_liquid(stage):
    build(stage.sim, (6, -1, -1), (8, -1, 1), "water")
    build(stage.sim, (-8, -1, -1), (-6, -1, 1), "lava")
    search, hardy = {"search_range": 10, "search_height": 2}, {"fire_immune": {}}
    turtle = stage.mob(move_to_water=search)
    strider = stage.mob(hardy, z=2, move_to_liquid=search | {"material_type": "Lava"})
    older = stage.mob(hardy, z=-2, move_to_lava=search)
    stage.run_until(lambda: turtle.in_water and strider.in_lava and older.in_lava, 400)


@scenario("move_to_land")
def test_it_climbs_out_of_the_water(stage):
    stage.pool(3)
    mob = stage.mob(up=-3, move_to_land={"search_range": 8, "search_height": 5})
    stage.run_until(lambda: mob.on_ground and not mob.in_water, 300)


@scenario("random_hover")
def test_it_hovers_at_its_height(stage):
    mob = stage.mob(FLYER, up=9, random_hover={"interval": 1, "hover_height": [2, 3], "xz_dist": 4})
    stage.run(150)
    trail = stage.trail(mob, 100)
    assert all(1 < p.y - GROUND < 4 for p in trail)
    assert len({p.block for p in trail}) > 3


@scenario("random_fly")
def test_it_flies_off_and_lands(stage):
    mob = stage.mob(FLYER, up=4, random_fly={})
    stage.run_until(lambda: mob.navigator.arrived, 1500)
    assert mob.position.y < GROUND + 1
    assert mob.distance_to(at(0, 0)) > 1


@scenario("float_wander")
def test_it_drifts_within_its_home_unless_it_is_let_off(stage):
    goal = {"float_duration": [1, 2], "navigate_around_surface": True, "y_dist": 2}
    homely = stage.mob(FLYER, up=4, float_wander=goal)
    free = stage.mob(FLYER, up=4, float_wander=goal | {"use_home_position_restriction": False})
    for mob in (homely, free):
        mob.home, mob.home_radius = mob.position, 5
    strays(stage, free, 6, 600)
    assert 1 < max(p.distance_to(homely.home) for p in stage.trail(homely, 100)) < 5.5


@scenario("slime_random_direction")
def test_a_slime_hops_this_way_and_that(stage):
    turning = {"min_change_direction_time": 1, "add_random_time_range": 0}
    mob = stage.mob(slime_random_direction=turning, slime_keep_on_jumping={})
    assert len({stage.run(20) or round(mob.yaw / 30) for _ in range(8)}) > 2
    assert mob.distance_to(at(0, 0)) > 0.5


@scenario("go_home")
def test_it_goes_home_or_says_that_it_cannot(stage):
    goal = {"interval": 1, "on_failed": "lost"}
    nest = {"test": "is_block", "subject": "block", "value": "poppy"}
    goal["on_home"] = {"event": "home", "filters": nest}
    stage.sim.set_block(at(0, 0), "poppy")
    kind = stage.kind({"home": {}}, hears=["home", "lost"], go_home=goal)
    mob, penned = stage.summon(kind), stage.summon(kind, 2, 0)
    enclose(stage.sim, (-9, -1), (-7, 1), "stone")
    mob.teleport(at(9, 0)), penned.teleport(at(-8, 0))
    stage.run_until(lambda: heard(mob, "home") and heard(penned, "lost"), 300)
    assert mob.distance_to(at(0, 0)) < 1.5
    assert heard(mob, "lost") == heard(penned, "home") == 0


@scenario("move_towards_home_restriction", "move_towards_restriction")
def test_it_returns_within_its_home_radius(stage):
    home = {"home": {"restriction_radius": 4, "restriction_type": "random_movement"}}
    mobs = (
        stage.mob(home, move_towards_home_restriction={}),
        stage.mob(home, move_towards_restriction={}),
    )
    for mob in mobs:
        mob.teleport(at(12, 0))
    stage.run_until(lambda: all(mob.distance_to(at(0, 0)) <= 4 for mob in mobs), 600)
