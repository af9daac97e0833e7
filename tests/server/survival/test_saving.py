import pytest
from nbtlib import Compound, Float, Int, String

from tests.entity.support import of_kind
from tests.server.support import screen
from tests.server.survival.support import (
    FOOT,
    HEAD,
    HOME,
    bar,
    click,
    die_and_respawn,
    hold,
    make_bed,
    seen,
    shoot,
    small_world,
)
from wildrock.protocol import packets as p
from wildrock.server.players.records import PlayerRecord, restore
from wildrock.world import ItemStack


def test_it_all_survives_a_restart(tmp_path):
    sim = small_world(folder=tmp_path)
    alex = sim.join("Alex", at=HOME)
    make_bed(sim)
    sim.game.level.time = 6000
    click(sim, alex, FOOT)
    hold(alex, "bow")
    alex.player.inventory[1], alex.pitch = ItemStack("arrow"), 15
    (arrow,) = shoot(sim, alex)
    sim.run(10)
    sheep = sim.spawn("minecraft:sheep", HOME + (-6, 0, 0))
    sheep.set_looks(colour=11)
    sheep.enter("sheared")
    sim.entities.drop_experience(37, HOME + (0, 0, -12))
    sim.command("xp 100 Alex")
    hunger = alex.player.hunger
    hunger.food, hunger.saturation, hunger.exhaustion, alex.player.air = 13, 2.5, 1.5, 40
    sheep.air = 20
    sim.close()

    sim = small_world(folder=tmp_path)
    assert of_kind(sim, "sheep")[0].air == 20
    alex = sim.join("Alex")
    shown = [bar(alex, name) for name in ("hunger", "saturation", "exhaustion", "level")]
    assert (shown, alex.player.experience.total) == ([13, 2.5, 1.5, 7], 100)
    assert 40 <= screen(alex).me.metadata[p.MetadataKey.AIR] < 200
    sheep = seen(alex, *of_kind(sim, "sheep"))
    assert (sheep.metadata[p.MetadataKey.COLOUR], sheep.has(p.ActorFlag.SHEARED)) == (11, True)
    assert seen(alex, *of_kind(sim, "xp_orb")).metadata[p.MetadataKey.VALUE] == 37
    assert of_kind(sim, "arrow")[0].position == arrow.position
    alex.walk_to(arrow.position._replace(y=-60))
    assert screen(alex).slots[1] == ("arrow", 1)
    die_and_respawn(sim, alex)
    assert alex.position.distance_to(HEAD) < 2
    sim.close()


def test_the_record_uses_the_games_names(sim, alex):
    make_bed(sim)
    click(sim, alex, FOOT)
    sim.command("xp 3L Alex")

    record = PlayerRecord.of(alex.player).to_nbt()

    attributes = {str(entry["Name"]): entry["Current"] for entry in record["Attributes"]}
    assert attributes["minecraft:player.hunger"] == 20
    assert all(entry["Max"] >= entry["Current"] for entry in record["Attributes"])
    assert (record["PlayerLevel"], record["Air"], record["SpawnDimension"]) == (3, 300, 0)
    assert tuple(record[f"SpawnBlockPosition{axis}"] for axis in "XYZ") == HEAD


def test_a_respawn_point_in_the_nether_is_kept_but_not_used(sim, alex):
    anchor = {"SpawnDimension": Int(1), "SpawnX": Int(90), "SpawnY": Int(40), "SpawnZ": Int(9)}
    restore(alex.player, Compound(PlayerRecord.of(alex.player).to_nbt(), **anchor))

    die_and_respawn(sim, alex)

    assert alex.position.block == sim.game.level.spawn
    assert anchor.items() <= PlayerRecord.of(alex.player).to_nbt().items()


def test_a_damaged_field_is_an_error_and_not_a_crash(alex):
    sound = PlayerRecord.of(alex.player).to_nbt()
    for damage in (
        {"PlayerLevel": String("many")},
        {"PlayerLevelProgress": Float("inf")},
        {"SpawnDimension": Int(0), "SpawnX": Int(2**31 - 1), "SpawnY": Int(0), "SpawnZ": Int(0)},
    ):
        with pytest.raises(ValueError, match=r"many|wrong type|outside the world"):
            restore(alex.player, Compound(sound, **damage))
