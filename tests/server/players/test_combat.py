"""Hitting, throwing, dropping and picking up."""

import pytest

from tests.server.support import drop_from_hotbar, fall, items_on_the_ground, near, screen
from wildrock.protocol import packets as p
from wildrock.server.config import PermissionLevel
from wildrock.world import ItemStack
from wildrock.world.rules import GameMode


@pytest.fixture
def cow(sim, alex):
    return sim.spawn("minecraft:cow", (0.5, -60, 2.5))


def events_of(bot, actor):
    return [e.event for e in bot.received(p.ActorEvent) if e.runtime_id == actor.runtime_id]


@pytest.mark.parametrize(("weapon", "left"), [(None, 9), (ItemStack("iron_sword"), 3)])
def test_a_blow_hurts_by_the_weapon_and_throws_the_victim_back(sim, alex, cow, weapon, left):
    alex.player.inventory.held = weapon
    sim.run()
    alex.attack(cow)
    alex.attack(cow)
    sim.run(5)

    shown = screen(alex).actors[cow.runtime_id]
    assert (shown.health, events_of(alex, cow)) == (left, [p.ActorEventType.HURT])
    assert shown.position.z > 3.5


def test_a_blow_while_falling_is_critical(sim, alex, cow):
    alex.player.inventory.held = ItemStack("stone_sword")
    alex.position += (0, 1, 0)
    sim.run()
    fall(sim, alex, 0.5)
    alex.attack(cow)
    sim.run()

    assert cow.health == 10 - 6 * 1.5
    assert alex.received(p.Animate)[0].animation == p.Animation.CRITICAL_HIT


def test_what_is_too_far_gone_or_no_target_cannot_be_hit(sim, alex, cow):
    cow.teleport((0.5, -60, 9))
    (item,) = sim.entities.drop_item(ItemStack("stone"), (0.5, -60, 3))
    gone = sim.spawn("minecraft:pig", (0.5, -60, 1.5))
    gone.remove()
    successor = sim.spawn("minecraft:pig", (0.5, -60, 1.5))

    for victim in (cow, item, gone, alex.player):
        alex.attack(victim)
    sim.run()

    assert all(each.health == each.max_health for each in (cow, item, successor, alex.player))


def test_players_can_fight_unless_pvp_is_off(sim, alex, sam):
    alex.attack(sam.player)
    sim.run(11)
    assert screen(sam).me.health == 19
    assert sam.received(p.SetActorMotion)[0].velocity == near((0.4, 0.4, 0))
    assert events_of(alex, sam.player) == events_of(sam, sam.player) == [p.ActorEventType.HURT]

    sim.game.rules.pvp = False
    alex.attack(sam.player)
    sim.run()
    assert screen(sam).me.health == 19


@pytest.mark.parametrize(
    ("what", "value"), [("game_mode", GameMode.SPECTATOR), ("permission", PermissionLevel.VISITOR)]
)
def test_spectators_and_visitors_neither_hit_nor_throw(sim, alex, cow, what, value):
    setattr(alex.player, what, value)
    alex.player.inventory.held = ItemStack("snowball", 2)
    alex.attack(cow)
    alex.click_air()
    sim.run()

    assert (cow.health, sim.entities.snapshot()) == (10, [cow])
    assert screen(alex).slots[0] == ("snowball", 2)
    assert p.Ability.ATTACK_MOBS not in screen(alex).abilities


def test_a_snowball_flies_where_its_thrower_looks_and_knocks_back_without_harm(sim, alex, sam):
    sam.walk_to((5.5, -60, 0.5))
    alex.player.inventory.held = ItemStack("snowball", 2)
    alex.yaw = -90
    sim.run()
    alex.click_air()
    sim.run(10)

    assert [added.identifier for added in sam.received(p.AddActor)] == ["minecraft:snowball"]
    assert sam.received(p.SetActorMotion)[-1].velocity[0] > 0
    assert (screen(sam).me.health, screen(alex).slots[0]) == (20, ("snowball", 1))
    assert list(screen(sam).actors) == [alex.player.runtime_id]


def test_a_dropped_item_lands_ahead_and_another_player_picks_it_up(sim, alex, sam):
    alex.player.inventory.held = ItemStack("diamond", 5)
    sim.run()
    drop_from_hotbar(alex, 2)
    sim.run(45)
    (item,) = sim.entities.snapshot()
    assert item.position.z > 2
    assert screen(sam).actors[item.runtime_id].position == near(item.position)

    sam.walk_to(item.position)

    assert (screen(alex).slots[0], screen(sam).slots[0]) == (("diamond", 3), ("diamond", 2))
    assert alex.received(p.TakeItemActor) == [
        p.TakeItemActor(item.runtime_id, sam.player.runtime_id)
    ]
    assert item.runtime_id not in screen(alex).actors


def test_a_player_with_room_for_one_takes_one(sim, alex):
    alex.player.inventory.add(ItemStack("dirt", 36 * 64 - 1))
    sim.entities.drop_item(ItemStack("dirt", 64), alex.position, velocity=(0, 0, 0))
    sim.run(20)

    assert (screen(alex).slots[35], items_on_the_ground(sim)) == (("dirt", 64), {"dirt": 63})
    assert alex.received(p.ActorEvent)[-1].data == 63


def test_a_spectator_picks_nothing_up(sim, alex):
    alex.player.game_mode = GameMode.SPECTATOR
    sim.entities.drop_item(ItemStack("dirt"), alex.position, velocity=(0, 0, 0))
    sim.run(20)

    assert items_on_the_ground(sim) == {"dirt": 1}
