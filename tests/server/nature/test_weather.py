import pytest
from nbtlib import String

from tests.entity.support import of_kind
from tests.server.nature.support import FEET, GROUND, census, hurry, small_world
from tests.server.support import name_at, screen
from wildrock.protocol import packets as p
from wildrock.server.nature import frost, lightning
from wildrock.server.nature.weather import Weather
from wildrock.world import BlockPos
from wildrock.world.rules import Difficulty
from wildrock.world.storage import StorageError

DESERT, ICE_PLAINS = 2, 12
Event = p.LevelEventType


def forecasts(bot):
    return [
        e.event for e in bot.received(p.LevelEvent) if e.event.name.endswith(("RAIN", "THUNDER"))
    ]


def test_players_and_latecomers_are_shown_the_weather_until_it_ends(sim, alex):
    assert sim.command("weather thunder 60") == ["Set the weather to thunder."]
    sam = sim.join("Sam")
    assert forecasts(alex) == forecasts(sam) == [Event.START_RAIN, Event.START_THUNDER]

    sim.run(60)
    assert forecasts(alex)[2:] == [Event.STOP_RAIN, Event.STOP_THUNDER]
    assert sim.command("weather query") == ["The weather is clear."]


def test_rain_comes_and_goes_by_itself_unless_the_cycle_is_stopped(sim):
    weather = sim.game.weather

    def ticks_until_a_change(limit=180_001):
        was = weather.raining
        return next((n for n in range(limit) if weather.tick() or weather.raining != was), None)

    assert ticks_until_a_change() >= 11_999
    assert 11_999 <= ticks_until_a_change() <= 24_000
    sim.game.rules.do_weather_cycle = False
    sim.command("weather rain 5")
    assert ticks_until_a_change(100) is None


def test_the_weather_is_saved_under_the_games_names(tmp_path):
    sim = small_world(folder=tmp_path)
    sim.command("weather rain 50")
    sim.close()

    sim = small_world(folder=tmp_path)
    record = sim.game.level.record
    assert (record["rainLevel"], record["rainTime"], record["lightningLevel"]) == (1, 48, 0)
    assert sim.run_until(lambda: not sim.game.weather.raining) == 48
    sim.close()

    record["rainTime"] = String("soon")
    with pytest.raises(StorageError, match="weather"):
        Weather(sim.game)


def test_the_sky_darkens_with_night_and_clouds(sim):
    def darkness(time, sky):
        sim.command(f"time set {time}")
        sim.command(f"weather {sky}")
        return sim.game.weather.sky_darkness

    assert [darkness("noon", sky) for sky in ("clear", "rain", "thunder")] == [0, 3, 5]
    assert [darkness(time, "clear") for time in ("sunset", "night", "midnight")] == [0, 6, 11]


def test_rain_falls_on_grass_but_not_through_glass_nor_in_deserts(sim, monkeypatch):
    sim.set_block((0, FEET + 5, 0), "glass")
    sim.set_block((1, FEET, 0), "short_grass")
    sim.command("weather rain")
    rains_at = sim.game.weather.rains_at
    assert [rains_at(BlockPos(x, FEET, 0)) for x in (0, 1)] == [False, True]

    monkeypatch.setattr(sim.game.world, "biome_at", lambda _: DESERT)
    assert not rains_at(BlockPos(1, FEET, 0))


def test_rain_puts_out_a_burning_zombie_and_keeps_the_sun_off_it(sim):
    zombie = sim.spawn("minecraft:zombie", (0.5, FEET, 0.5))
    sim.run_until(lambda: zombie.on_fire)
    sim.command("weather rain")
    sim.run_until(lambda: not zombie.on_fire, 25)
    health = zombie.health
    sim.run(100)

    assert zombie.health == health


def test_lightning_is_seen_and_heard_and_burns_what_it_strikes(sim, alex):
    sim.game.level.difficulty = Difficulty.NORMAL
    cow = sim.spawn("minecraft:cow", (10.5, FEET, 8.5))
    sim.command("summon lightning_bolt 8 -60 8")

    assert "minecraft:lightning_bolt" in [a.identifier for a in screen(alex).actors.values()]
    assert "thunder" in [event.sound for event in alex.received(p.LevelSoundEvent)]
    assert (cow.health, cow.on_fire, name_at(sim, (8, FEET, 8))) == (5, True, "fire")
    sim.run(10)
    assert not of_kind(sim, "lightning_bolt")


def test_lightning_strikes_the_ground_in_thunder_only(sim, monkeypatch):
    monkeypatch.setattr(lightning, "STRIKE_CHANCE", 1)
    sim.command("weather rain")
    assert not sim.entities.snapshot()

    sim.command("weather thunder")
    assert {bolt.position.y for bolt in of_kind(sim, "lightning_bolt")} == {FEET}


def test_in_the_cold_ponds_freeze_and_snow_settles_until_lamps_melt_them(sim, monkeypatch):
    monkeypatch.setattr(frost, "VISIT_INTERVAL", 1)
    pond, field = ((0, GROUND, 0), (15, GROUND, 1)), ((0, FEET, 0), (15, FEET, 15))
    sim.fill(*pond, "water")
    sim.command("weather rain")
    sim.run(60)
    assert (set(census(sim, *pond)), set(census(sim, *field))) == ({"water"}, {"air"})

    monkeypatch.setattr(sim.game.world, "biome_at", lambda _: ICE_PLAINS)
    sim.run(120)
    assert census(sim, *pond)["ice"] > 4
    assert census(sim, *field)["snow_layer"] > 50

    sim.command("weather clear")
    sim.command("fill 0 -59 0 15 -59 15 glowstone")
    hurry(sim)
    sim.run(20)
    assert (set(census(sim, *pond)), set(census(sim, *field))) == ({"water"}, {"air"})
