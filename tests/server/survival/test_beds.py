import pytest

from tests.entity.support import still
from tests.server.support import near, screen
from tests.server.survival.support import FOOT, HEAD, HOME, click, die_and_respawn, make_bed, seen
from wildrock.entity import Cause, Damage
from wildrock.entity.mobs import ZOMBIE
from wildrock.plugins import PlayerJoin, PlayerRespawn
from wildrock.protocol import packets as p
from wildrock.server.nature.weather import Sky
from wildrock.world import GameMode, Vec3

NOON = 6000
FAR_FOOT = (802, -60, 800)


@pytest.fixture(autouse=True)
def bed(sim):
    make_bed(sim)


def lies_in(shown):
    asleep = shown.metadata[p.MetadataKey.PLAYER_FLAGS] & 2
    return shown.metadata[p.MetadataKey.BED_POSITION] if asleep else None


def get_up(bot):
    bot.send(p.PlayerAction(bot.player.runtime_id, p.PlayerActionType.STOP_SLEEPING))


def test_the_night_and_the_rain_pass_once_everyone_has_slept(sim, alex, sam):
    make_bed(sim, (4, -60, -3))
    sim.set_block((2, -58, 1), "stone")  # A standing player's head would be in this.
    sim.game.weather.set(Sky.RAIN)

    click(sim, alex, FOOT)
    sim.run(120)
    assert lies_in(screen(alex).me) == lies_in(seen(sam, alex.player)) == HEAD
    assert seen(sam, alex.player).position == near((2.5, -59.4375, 1.5))
    assert sam.messages[-1] == "Alex is in bed. To skip the night, 1 more must sleep."
    click(sim, sam, FOOT)
    assert sam.messages[-1] == "This bed is occupied."

    click(sim, sam, (4, -60, -3))
    sim.run(90)
    assert not sim.game.is_daytime
    sim.run(10)
    assert 24_000 <= alex.received(p.SetTime)[-1].time < 24_010
    assert not sim.game.weather.raining
    assert lies_in(screen(sam).me) is lies_in(seen(sam, alex.player)) is None
    assert alex.position == alex.player.position
    assert (alex.position.y, alex.player.health) == (-60, 20)
    assert not sim.game.get_block(HEAD).properties["occupied_bit"]


def test_a_spectator_keeps_nobody_awake(sim, alex, sam):
    sam.player.game_mode = GameMode.SPECTATOR

    click(sim, alex, HEAD)
    sim.run(100)

    assert sim.game.is_daytime


def test_a_sleeper_wakes_by_choice_a_blow_daylight_a_teleport_or_losing_the_bed(sim, alex):
    def wakes(disturbance):
        sim.game.level.time = 18_000
        alex.player.teleport(HOME)
        click(sim, alex, FOOT)
        assert lies_in(screen(alex).me) == HEAD
        disturbance()
        sim.run(2)
        return lies_in(screen(alex).me) is None

    assert wakes(lambda: get_up(alex))
    assert wakes(lambda: alex.player.hurt(Damage(1, Cause.MAGIC)))
    assert wakes(lambda: sim.command("time set day"))
    assert wakes(lambda: sim.command("tp Alex 9 -60 9"))
    assert alex.position == near((9.5, -60, 9.5))
    assert wakes(lambda: sim.set_block(FOOT, "air"))
    assert len(alex.received(p.Animate)) == 5


def test_each_reason_for_not_sleeping_is_given(sim, alex):
    def answer():
        click(sim, alex, FOOT)
        assert alex.player.sleep.bed is None
        return alex.messages[-1]

    alex.walk_to(HOME - (3, 0, 0))
    assert answer() == "The bed is too far away."
    alex.walk_to(HOME)
    sim.set_block((2, -59, 1), "stone")
    assert answer() == "The bed is obstructed."
    assert alex.player.home.point is None
    sim.set_block((2, -59, 1), "air")
    zombie = sim.spawn(still(ZOMBIE), (10, -60, 1))
    assert answer() == "You may not rest now: there are monsters nearby."
    zombie.remove()
    sim.game.level.time = NOON
    assert answer() == "You can only sleep at night and during thunderstorms."
    assert alex.messages.count("Respawn point set.") == 1

    sim.game.weather.set(Sky.THUNDER)
    click(sim, alex, FOOT)
    assert lies_in(screen(alex).me) == HEAD


def test_one_who_leaves_in_their_sleep_frees_the_bed(sim, alex):
    click(sim, alex, FOOT)
    assert sim.game.get_block(FOOT).properties["occupied_bit"]

    alex.leave()

    assert not sim.game.get_block(FOOT).properties["occupied_bit"]
    assert sim.join("Alex").position.y == -60


@pytest.fixture
def far_home(sim, alex):
    """Alex has a bed in a chunk that has since been unloaded. Calls back before leaving it."""

    def settle(before_leaving=lambda: None):
        alex.player.teleport((800.5, -60, 800.5))
        sim.run(10)
        make_bed(sim, FAR_FOOT)
        sim.game.level.time = NOON
        click(sim, alex, FAR_FOOT)
        before_leaving()
        alex.player.teleport(HOME + (5, 0, 5))
        sim.run_until(lambda: not sim.game.world.is_loaded(Vec3(*FAR_FOOT).chunk))

    return settle


def test_respawning_waits_for_a_far_bed_to_load(sim, alex, far_home):
    far_home()

    die_and_respawn(sim, alex)

    ready = alex.received(p.Respawn)[-1]
    assert ready.state is p.RespawnState.SERVER_READY
    assert ready.position == near(alex.player.eye_position)
    assert alex.position.distance_to(FAR_FOOT) < 3
    assert screen(alex).me.health == 20


def test_a_far_bed_that_is_gone_means_the_world_spawn_and_one_message(sim, alex, far_home):
    far_home(lambda: sim.set_block(FAR_FOOT, "air"))

    for _ in range(2):
        die_and_respawn(sim, alex)
        assert alex.position.block == sim.game.level.spawn

    assert alex.messages.count("Your home bed was missing or obstructed.") == 1


def test_leaving_from_the_death_screen_does_not_get_round_a_buried_bed(sim, alex, far_home):
    far_home(lambda: sim.fill((799, -59, 798), (805, -59, 803), "glass"))
    alex.player.kill()
    alex.leave()

    again = sim.join("Alex")

    assert again.position.block == sim.game.level.spawn
    assert "Your home bed was missing or obstructed." in again.messages


@pytest.mark.parametrize("event_type", [PlayerJoin, PlayerRespawn])
def test_a_plugin_can_place_one_who_left_from_the_death_screen(sim, alex, event_type):
    lobby = Vec3(20.5, -60, 20.5)
    handlers = {
        PlayerJoin: lambda event: event.player.teleport(lobby),
        PlayerRespawn: lambda event: setattr(event, "position", lobby),
    }
    sim.game.events.subscribe(event_type, handlers[event_type])
    alex.player.kill()
    alex.leave()

    again = sim.join("Alex")
    sim.run(5)

    assert again.position == near(lobby)


def test_spawnpoint_needs_no_bed_but_does_need_room(sim, alex):
    assert "from y = -64" in sim.command("spawnpoint Alex 7 900 7")[0]
    assert sim.command("spawnpoint Alex 7 -60 7") == ["Set the respawn point of Alex to 7 -60 7."]
    assert alex.received(p.SetSpawnPosition)[-1].position == (7, -60, 7)
    sim.set_block((7, -59, 7), "stone")
    die_and_respawn(sim, alex)
    assert alex.position.block == sim.game.level.spawn
    assert alex.messages[-1] == "Your respawn point was obstructed."

    sim.set_block((7, -59, 7), "air")
    die_and_respawn(sim, alex)
    assert alex.position == near((7.5, -60, 7.5))
