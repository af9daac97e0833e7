"""Food, family, owners, leads, mounts and villages."""

from tests.entity.goals.animals import acted, babies, hit, hold, offer, shows
from tests.entity.support import GROUND, at, dropped, reloaded, still
from tests.plugins.addons.goals.stage import FLYER, family, heard, kinds, scenario
from tests.plugins.addons.support import adds
from tests.server.village.support import is_in_house, put_house, put_terrace
from wildrock.entity import Animation
from wildrock.entity.components import Rideable
from wildrock.entity.mobs import VILLAGER

SEAT = {"seats": {"position": [0, 1, 0]}}
LEASHABLE = {"leashable": {}, "type_family": {"family": ["llama"]}}


def pet(stage, bot, parts=None, **rest):
    mob = stage.mob({"is_tamed": {}} | (parts or {}), **rest)
    mob.owner_id = bot.player.unique_id
    return mob


def ride(stage, parts, holding=None, **goals):
    bot = stage.player(1, 0, holding)
    mob = stage.mob({"rideable": SEAT} | parts, **goals)
    stage.run(2)
    assert mob.get(Rideable).seat(mob, stage.sim.entities.player_actors()[0])
    return bot, mob


@scenario("tempt", "float_tempt")
def test_food_draws_them_to_their_distance_until_it_is_put_away(stage):
    bot = stage.player(8, 0, "cod")
    goal = {"items": "fish", "on_tempt_start": "drawn", "on_tempt_end": "bored"}
    walker = stage.mob(hears=["drawn", "bored"], tempt=goal | {"stop_distance": 4})
    floater = stage.mob(FLYER, z=2, up=4, float_tempt={"items": ["cod"], "stop_distance": 2})
    stage.run(120)
    assert 3 < walker.distance_to(bot.player.position) < 4.2
    assert floater.distance_to(bot.player.position) < 3.8
    hold(bot, None)
    stage.run(15)
    assert (heard(walker, "drawn"), heard(walker, "bored")) == (1, 1)


@scenario("beg")
def test_it_begs_for_a_bone(stage):
    stage.player(3, 0, "bone")
    mob = stage.mob(beg={"items": ["bone"]})
    stage.run_until(lambda: shows(mob, "INTERESTED"), 20)


@scenario("breed", "follow_parent")
def test_two_that_are_fed_have_a_baby_which_follows_its_mother(stage):
    mate = {"mate_type": "test:mob_1", "baby_type": "test:mob_1"}
    kind = stage.kind(
        {"breedable": {"breed_items": "wheat", "require_tame": False, "breeds_with": mate}},
        groups={"young": {"minecraft:is_baby": {}}},
        events={"minecraft:entity_born": adds("young")},
        breed={},
        follow_parent={},
    )
    parents = stage.summon(kind), stage.summon(kind, 3, 0)
    assert offer(stage.sim, stage.player(2, 1), "wheat", *parents) == 2
    stage.run_until(lambda: babies(stage.sim), 200)
    (baby,) = babies(stage.sim)
    baby.teleport(at(10, 0))
    stage.run_until(lambda: min(map(baby.distance_to, parents)) < 3.5, 300)


@scenario("stay_while_sitting", "follow_owner")
def test_a_pet_follows_its_owner_unless_it_is_told_to_sit(stage):
    bot = stage.player(2, 0)
    goals = {"stay_while_sitting": {}, "follow_owner": {"start_distance": 5}}
    sitter, follower = (pet(stage, bot, {"sittable": {}}, z=z, **goals) for z in (0, 2))
    offer(stage.sim, bot, None, sitter)
    stage.sim.command("tp Alex 9 -60 0")
    stage.run_until(lambda: follower.distance_to(bot.player.position) < 2.5, 200)
    assert shows(sitter, "SITTING")
    assert sitter.position == at(0, 0)


@scenario("teleport_to_owner")
def test_it_teleports_to_its_owner_when_its_filter_passes(stage):
    bot = stage.player(10, 0)
    mob = pet(stage, bot, teleport_to_owner={"filters": {"test": "on_fire"}})
    assert set(stage.trail(mob, 60)) == {at(0, 0)}
    mob.fire_ticks = 200
    stage.run_until(lambda: mob.distance_to(bot.player.position) < 4, 150)


@scenario("ocelot_sit_on_block")
def test_a_tame_cat_sits_on_a_chest(stage):
    stage.sim.set_block(at(3, 0), "chest")
    mob = stage.mob({"is_tamed": {}}, ocelot_sit_on_block={})
    stage.run_until(lambda: shows(mob, "SITTING"), 3000)
    assert mob.position.y > GROUND + 0.8


@scenario("follow_mob")
def test_it_tags_along_with_whom_its_filter_names(stage):
    stage.dummy(-5, 0, "cat")
    cow = stage.dummy(9, 0, "cow")
    mob = stage.mob(follow_mob={"search_range": 12, "filters": family("cow")})
    stage.run_until(lambda: mob.distance_to(cow) < 2.5, 300)


@scenario("follow_caravan")
def test_a_caravan_forms_behind_the_one_on_a_lead(stage):
    goal = {"entity_count": 3, "speed_multiplier": 1.5, "entity_types": kinds("llama")}
    kind, bot = stage.kind(LEASHABLE, follow_caravan=goal), stage.player(1, 0)
    leader, *others = (stage.summon(kind, -2 * n, 0) for n in range(4))
    stage.run(100)
    assert not any(mob.goals.running for mob in others)
    assert offer(stage.sim, bot, "lead", leader) == 1
    stage.run_until(lambda: sum(bool(mob.goals.running) for mob in others) == 2, 400)
    bot.walk_to(at(14, 0))
    stage.run(250)
    assert leader.distance_to(bot.player.position) < 4.5
    assert sorted(mob.position.x > 4 for mob in others) == [False, True, True]


def test_a_lead_outlasts_a_save_and_drops_when_it_snaps(stage):
    lead = {"leashable": {"on_leash": "tied", "on_unleash": "loose"}}
    bot, mob = stage.player(1, 0), stage.mob(lead, hears=["tied", "loose"])
    offer(stage.sim, bot, "lead", mob)
    mob = reloaded(stage.sim, mob)
    stage.run(10)
    assert (shows(mob, "LEASHED"), heard(mob, "tied"), dropped(stage.sim)) == (True, 1, [])
    stage.sim.command("tp Alex 20 -60 0")
    stage.run(10)
    assert (shows(mob, "LEASHED"), heard(mob, "loose")) == (False, 1)
    assert dropped(stage.sim) == [("lead", 1)]


@scenario("find_mount", "mount_pathing")
def test_a_jockey_finds_a_mount_that_will_have_it_and_rides_at_its_target(stage):
    stage.mob({"rideable": SEAT | {"family_types": ["player"]}}, x=2)
    hen = stage.mob({"rideable": SEAT | {"family_types": ["imp"]}}, x=-5, mount_pathing={})
    imp = stage.mob({"type_family": {"family": ["imp"]}}, find_mount={"within_radius": 8})
    stage.run_until(lambda: imp.vehicle, 300)
    assert imp.vehicle is hen
    imp.target = victim = stage.dummy(-5, 9)
    stage.run_until(lambda: hen.distance_to(victim) < 1.5, 200)


@scenario("controlled_by_player")
def test_it_is_steered_with_the_item_that_its_component_names(stage):
    reins = {"item_controllable": {"control_items": "carrotOnAStick"}}
    bot, mob = ride(stage, reins, controlled_by_player={})
    stage.run(20)
    assert mob.position == at(0, 0)
    hold(bot, "carrot_on_a_stick")
    stage.run_until(lambda: mob.distance_to(at(0, 0)) > 3, 60)


@scenario("player_ride_tamed")
def test_it_goes_where_its_rider_presses(stage):
    bot, mob = ride(stage, {}, player_ride_tamed={})
    bot.input = {"move": (0, 1)}
    stage.run_until(lambda: mob.position.z > 4, 60)


@scenario("run_around_like_crazy")
def test_a_wild_mount_bolts_and_throws_its_rider(stage):
    _, mob = ride(stage, {"tamemount": {"attempt_temper_mod": 0}}, run_around_like_crazy={})
    stage.run_until(lambda: not mob.riders, 600)
    assert mob.position != at(0, 0)


def found_village(stage):
    doors = put_terrace(stage.sim, 3)
    villager = stage.sim.spawn(still(VILLAGER), at(2, -3))
    stage.run_until(lambda: stage.sim.game.villages.near(villager.position, 16), 200)
    return doors, villager, stage.sim.game.villages.near(villager.position, 16)


@scenario("open_door", "move_indoors")
def test_it_opens_a_door_to_go_in_at_night(stage):
    stage.sim.command("time set midnight")
    door = put_house(stage.sim, 0, 6)
    opener = {"navigation.walk": {"can_open_doors": True}}
    mob = stage.mob(opener, open_door={}, move_indoors={"speed_multiplier": 1.2})
    stage.run_until(lambda: is_in_house(mob, door), 1500)


@scenario("move_through_village", "defend_village_target")
def test_a_guard_does_its_rounds_and_avenges_a_villager(stage):
    doors, villager, _ = found_village(stage)
    guard = stage.mob(z=-8, defend_village_target={}, move_through_village={})
    stage.run_until(lambda: min(guard.distance_to(door) for door in doors) < 5, 900)
    hit(villager, bully := stage.dummy(3, -3))
    stage.run_until(lambda: guard.target is bully, 100)


@scenario("move_towards_dwelling_restriction")
def test_it_returns_from_the_outskirts(stage):
    *_, village = found_village(stage)
    x, _, z = village.centre
    stage.player(int(x), int(z - village.radius))
    stage.run(5)
    mob = stage.mob(x=int(x), z=int(z - village.radius - 5), move_towards_dwelling_restriction={})
    stage.run_until(lambda: mob.distance_to(village.centre) <= village.radius, 900)


@scenario("offer_flower")
def test_it_offers_a_child_a_flower(stage):
    bot = stage.player(5, 5)
    stage.sim.spawn(still(VILLAGER), at(2, 0), "baby")
    mob = stage.mob(offer_flower={"chance_to_start": 0.2})
    stage.run_until(lambda: acted(bot, mob, Animation.START_OFFER_FLOWER), 100)
