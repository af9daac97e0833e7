"""What handlers of the server's and the players' events can change."""

import dataclasses
import inspect
from pathlib import Path

from tests.server.containers.support import Visitor
from tests.server.inventory.support import BAG
from wildrock import entity, plugins
from wildrock.world import Cancellable, Event, GameMode, ItemStack


def cancel(event):
    event.cancel()


def test_the_server_starts_saves_and_stops(sim, plugin, steve):
    heard = []
    for kind in (plugins.ServerStart, plugins.WorldSave, plugins.ServerStop):
        plugin.on(kind)(lambda event: heard.append((type(event).__name__, len(sim.game.players))))
    sim.game.start()
    sim.command("save")
    sim.close()
    assert heard == [("ServerStart", 1), ("WorldSave", 1), ("ServerStop", 1)]


def test_a_refused_login_does_not_push_out_who_is_on(sim, plugin, steve):
    plugin.on(plugins.PlayerLogin)(lambda event: event.refuse(f"Not from {event.address}."))
    second = sim.connect("Steve")
    sim.run(2)
    assert (second.kicked_for, steve.kicked_for) == ("Not from 127.0.0.1.", None)


def test_messages_can_be_reworded_or_withheld(sim, plugin, steve):
    for kind, message in (
        (plugins.PlayerJoin, "Hail!"),
        (plugins.PlayerDeath, "Alas!"),
        (plugins.PlayerQuit, None),
    ):
        plugin.on(kind)(lambda event, message=message: setattr(event, "message", message))
    steve.raw.clear()
    alex = sim.join("Alex")
    alex.player.kill()
    sim.run()
    alex.leave()
    assert steve.messages == ["Hail!", "Alas!"]


def test_a_teleport_can_be_diverted_or_stopped_but_a_respawn_cannot(sim, plugin, steve):
    @plugin.on(plugins.PlayerTeleport)
    def fence(event):
        event.destination = (5, -60, 5)
        event.cancelled = steve.position == (5, -60, 5)

    steve.player.teleport((9, -60, 9))
    sim.run(2)
    assert sim.command("tp Steve 12 -60 12") == ["A plugin decided where Steve is."]
    assert steve.position == (5, -60, 5)

    steve.player.kill()
    steve.respawn()
    sim.run(3)
    assert steve.position == (0.5, -60, 0.5)


def test_a_change_of_game_mode_can_be_stopped(sim, plugin, steve):
    plugin.on(plugins.PlayerGameMode)(cancel)
    assert sim.command("gamemode creative Steve") == ["A plugin decided the game mode of Steve."]
    assert steve.player.game_mode is GameMode.SURVIVAL


def test_a_meal_that_is_stopped_is_kept(sim, plugin, steve):
    plugin.on(plugins.PlayerEat)(
        lambda event: event.stack.name == "minecraft:apple" or cancel(event)
    )
    player = steve.player
    player.food = 1
    sim.set_block((1, -60, 0), "cake")
    steve.click_block((1, -60, 0))
    for food, left, filled in (("bread", 2, 1), ("apple", 1, 5)):
        player.inventory.held = ItemStack(food, 2)
        for ticks in (32, 1):
            steve.click_air()
            sim.run(ticks)
        assert (player.inventory.count(food), player.food) == (left, filled)


def test_sleep_can_be_stopped(sim, plugin, steve):
    steve.player.inventory.held = ItemStack("bed")
    steve.click_block((0, -61, 2))
    sim.run(3)
    beds = []

    @plugin.on(plugins.PlayerSleep)
    def only_at_the_second_try(event):
        event.cancelled = not beds
        beds.append(event.bed)

    for asleep in (False, True):
        steve.click_block((0, -60, 2))
        sim.run(3)
        assert (steve.player.sleep.bed is not None) is asleep
    assert beds == [(0, -60, 3)] * 2


def test_a_craft_that_is_stopped_costs_nothing(sim, plugin):
    alex, made = Visitor(sim, "Alex", ItemStack("oak_planks", 4)), []

    @plugin.on(plugins.ItemCraft)
    def only_at_the_second_try(event):
        event.cancelled = not made
        made.append(event.stack)

    for planks, sticks in ((4, 0), (0, 8)):
        alex.craft("stick", {BAG[0]: 4}, {BAG[1]: 8}, times=2, auto=True)
        assert (alex.inventory.count("oak_planks"), alex.inventory.count("stick")) == (
            planks,
            sticks,
        )
        alex.assert_in_step()
    assert made == [ItemStack("stick", 8)] * 2


def test_the_manual_has_every_event_with_its_fields():
    page = (Path(__file__).parents[3] / "docs/extending/events.md").read_text(encoding="utf-8")
    rows = [line.split("|")[1:4] for line in page.splitlines() if line.startswith("| `")]
    documented = {
        name.strip(" `"): (fields.replace("*", "").strip(), "yes" in cancellable)
        for names, fields, cancellable in rows
        for name in names.split(",")
    }
    public = (getattr(layer, name) for layer in (plugins, entity) for name in layer.__all__)
    assert documented == {
        kind.__name__: (
            ", ".join(field.name for field in dataclasses.fields(kind)),
            issubclass(kind, Cancellable),
        )
        for kind in public
        if inspect.isclass(kind) and Event in inspect.getmro(kind)
    }
