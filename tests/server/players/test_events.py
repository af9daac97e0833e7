"""The events of players, as a plugin's handlers meet them."""

import pytest

from tests.server.support import block_id, drop_from_hotbar, items_on_the_ground, near, screen
from wildrock import plugins
from wildrock.entity import EntityDeath, EntityHurt, ItemPickup
from wildrock.protocol import packets as p
from wildrock.world import ItemStack, Vec3

GROUND, ABOVE = (0, -61, 3), (0, -60, 3)
ELSEWHERE = (40.5, -60, 0.5)


def step(bot):
    bot.position += (0, 0, 0.25)


def throw_snowball(bot):
    bot.player.inventory.selected_slot = 1
    bot.click_air()


def die_and_respawn(bot):
    bot.player.kill()
    bot.respawn()


def stand_on_an_item(bot):
    bot.player.game.entities.drop_item(ItemStack("apple"), bot.position, pickup_delay=0)


CAUSES = {
    plugins.PlayerMove: step,
    plugins.PlayerChat: lambda bot: bot.chat("Hello"),
    plugins.PlayerCommand: lambda bot: bot.command("/list"),
    plugins.BlockBreak: lambda bot: bot.break_block(GROUND),
    plugins.BlockPlace: lambda bot: bot.click_block(GROUND),
    plugins.ItemDrop: lambda bot: drop_from_hotbar(bot, 1),
    plugins.ItemUse: throw_snowball,
    ItemPickup: stand_on_an_item,
    plugins.PlayerRespawn: die_and_respawn,
    plugins.PlayerQuit: lambda bot: bot.leave(),
}
CANCELLABLE = list(CAUSES)[:-2]


@pytest.fixture(autouse=True)
def equipped(sim, alex, sam):
    sam.walk_to((5.5, -60, 0.5))
    alex.player.inventory[0], alex.player.inventory[1] = (
        ItemStack("stone", 5),
        ItemStack("snowball"),
    )
    sim.run()


def visible_state(alex, sam):
    mine, theirs = screen(alex), screen(sam)
    return (
        alex.position,
        dict(mine.slots),
        [shown.block(*pos) for shown in (mine, theirs) for pos in (GROUND, ABOVE)],
        list(theirs.chat),
        list(mine.chat),
        [output for output in alex.received(p.CommandOutput) if output.success_count],
        theirs.actors[alex.player.runtime_id].position,
    )


@pytest.mark.parametrize("cancel", [False, True])
@pytest.mark.parametrize("kind", CANCELLABLE)
def test_an_action_is_announced_and_happens_unless_cancelled(sim, alex, sam, kind, cancel):
    heard = []
    sim.game.events.subscribe(kind, heard.append)
    if cancel:
        sim.game.events.subscribe(kind, kind.cancel)
    before = visible_state(alex, sam)

    CAUSES[kind](alex)
    sim.run(2)

    assert [event.player for event in heard] == [alex.player]
    assert (visible_state(alex, sam) == before) == cancel
    if cancel and kind is not ItemPickup:
        assert not sim.entities.snapshot()


@pytest.mark.parametrize(
    ("kind", "pos", "block"),
    [(plugins.BlockBreak, GROUND, "grass_block"), (plugins.BlockPlace, ABOVE, "air")],
)
def test_cancelled_building_is_put_back(sim, alex, kind, pos, block):
    sim.game.events.subscribe(kind, kind.cancel)
    CAUSES[kind](alex)
    sim.run()

    assert p.UpdateBlock(pos, block_id(block, alex.protocol)) in alex.received(p.UpdateBlock)


def test_a_frozen_player_who_stands_still_is_left_in_peace(sim, alex):
    sim.game.events.subscribe(plugins.PlayerMove, plugins.PlayerMove.cancel)
    alex.player.teleport((0.1, -60, 7.3))  # Not numbers that a 32-bit client can echo.
    sim.run()
    alex.raw.clear()
    sim.run(10)

    assert not alex.received(p.MovePlayer)


def test_handlers_may_change_what_happens(sim, alex, sam):
    on, gold = sim.game.events.subscribe, sim.game.tables.blocks.state("gold_block")
    on(plugins.PlayerChat, lambda event: setattr(event, "message", event.message.upper()))
    on(plugins.BlockPlace, lambda event: setattr(event, "block", gold))
    on(plugins.BlockBreak, lambda event: event.drops.append(ItemStack("emerald")))
    on(plugins.PlayerRespawn, lambda event: setattr(event, "position", Vec3(*ELSEWHERE)))
    on(EntityDeath, lambda event: event.drops.clear())

    for kind in (plugins.PlayerChat, plugins.BlockPlace, plugins.BlockBreak, plugins.PlayerRespawn):
        CAUSES[kind](alex)
        sim.run()

    assert "<Alex> HELLO" in screen(sam).chat
    assert screen(alex).shows(ABOVE, "gold_block")
    assert items_on_the_ground(sim) == {"dirt": 1, "emerald": 1}
    assert alex.position == near(ELSEWHERE)


def test_placing_what_is_there_already_leaves_no_ghost_block(sim, alex):
    air = sim.game.tables.blocks.state("air")
    sim.game.events.subscribe(plugins.BlockPlace, lambda event: setattr(event, "block", air))
    alex.click_block(GROUND)
    sim.run()

    assert p.UpdateBlock(ABOVE, block_id("air", alex.protocol)) in alex.received(p.UpdateBlock)


def test_a_respawn_outside_the_world_falls_back_on_the_spawn(sim, alex, caplog):
    nowhere = Vec3(1e9, 0, 0)
    sim.game.events.subscribe(plugins.PlayerRespawn, lambda e: setattr(e, "position", nowhere))
    alex.walk_to((0.5, -60, -4))
    die_and_respawn(alex)
    sim.run()

    assert (alex.kicked_for, screen(alex).me.health) == (None, 20)
    assert alex.position == near((0.5, -60, 0.5))
    (line,) = caplog.messages
    assert "PlayerRespawn handler" in line
    caplog.clear()


def test_join_and_quit_handlers_can_talk_to_the_player_and_give_them_things(sim):
    def greet(event):
        event.player.send_message("Welcome")

    sim.game.events.subscribe(plugins.PlayerJoin, greet)
    sim.game.events.subscribe(
        plugins.PlayerQuit, lambda e: e.player.inventory.add(ItemStack("egg"))
    )

    sim.join("Kim").leave()
    kim = sim.join("Kim")

    assert (kim.messages[0], screen(kim).slots[0]) == ("Welcome", ("egg", 1))


MEDDLING = {
    "kick": lambda player: player.kick("Out"),
    "teleport": lambda player: player.teleport(ELSEWHERE),
    "kill": lambda player: player.kill(),
}


@pytest.mark.parametrize("meddling", MEDDLING)
@pytest.mark.parametrize("kind", CAUSES)
def test_a_handler_may_kick_teleport_or_kill_in_the_middle(sim, alex, sam, kind, meddling):
    player = alex.player
    sim.game.events.subscribe(kind, lambda event: MEDDLING[meddling](event.player))

    CAUSES[kind](alex)
    sim.run(3)

    placed = screen(sam).shows(ABOVE, "stone")
    assert player.inventory.count("stone") + items_on_the_ground(sim).get("stone", 0) + placed == 5
    if kind is plugins.PlayerQuit or meddling == "kick":
        assert sam.messages.count("Alex left the game") == 1
        assert player.runtime_id not in screen(sam).actors
    elif kind is plugins.PlayerRespawn:
        assert (screen(alex).me.health, alex.position) == (20, near(player.position))
    elif meddling == "teleport":
        assert alex.position == near(screen(sam).actors[player.runtime_id].position)
        assert alex.position == ELSEWHERE
    else:
        assert (screen(alex).me.health, len(alex.received(p.DeathInfo))) == (0, 1)
        assert player.position == (0.5, -60, 0.5)


@pytest.mark.parametrize("meddling", MEDDLING)
def test_a_join_handler_may_do_the_same(sim, sam, meddling):
    sim.game.events.subscribe(plugins.PlayerJoin, lambda event: MEDDLING[meddling](event.player))

    kim = sim.connect("Kim")
    sim.run(10)

    outcomes = {
        "kick": kim.kicked_for == "Out" and "Kim" not in screen(sam).listed.values(),
        "teleport": kim.position == near(ELSEWHERE),
        "kill": screen(kim).me.health == 0,
    }
    assert [name for name, happened in outcomes.items() if happened] == [meddling]


def test_a_victim_who_is_kicked_by_a_fatal_blow_drops_their_things_once(sim, alex, sam):
    sim.game.events.subscribe(EntityHurt, lambda event: event.victim.kick("Out"))
    alex.player.health = 1
    alex.walk_to((3.5, -60, 0.5))
    sam.attack(alex.player)
    sim.run()

    assert alex.kicked_for == "Out"
    assert items_on_the_ground(sim) == {"stone": 5, "snowball": 1}
    assert screen(sim.join("Alex")).slots[0] is None


def test_a_handler_that_fails_is_logged_and_the_action_goes_ahead(sim, alex, caplog):
    sim.game.events.subscribe(plugins.BlockBreak, lambda event: 1 / 0, owner="plugin quarry")
    alex.break_block(GROUND)
    sim.run()

    assert screen(alex).shows(GROUND, "air")
    assert caplog.messages == ["A BlockBreak handler of plugin quarry failed"]
    caplog.clear()
