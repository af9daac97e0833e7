"""What plugins do to players and to the world."""

import pytest

from wildrock.protocol import packets as p
from wildrock.world import BlockPos, ItemStack


def test_titles_sounds_and_particles_reach_one_player(sim, steve):
    alex, player = sim.join("Alex"), sim.game.find_player("sTEVE")
    player.show_title("Hello", "there", stay=5)
    player.show_action_bar("3 left")
    player.send_sound("random.pop")
    player.send_particle("minecraft:heart_particle", (0, -59, 0))
    sim.run()
    seen = steve.screen
    assert (seen.title, seen.subtitle, seen.action_bar) == ("Hello", "there", "3 left")
    assert (seen.sounds, seen.particles) == (["random.pop"], ["minecraft:heart_particle"])
    assert (alex.screen.title, alex.screen.sounds, alex.screen.particles) == ("", [], [])

    player.clear_title()
    sim.run()
    assert (seen.title, sim.game.find_player("Nobody")) == ("", None)


def test_food_and_experience_are_shown(sim, steve):
    player = steve.player
    player.food, player.level = 3, 7
    player.give_experience(21)
    sim.run()
    shown = {
        a.name: a.value for sent in steve.received(p.UpdateAttributes) for a in sent.attributes
    }
    assert (shown["minecraft:player.hunger"], shown["minecraft:player.level"]) == (3, 8)
    with pytest.raises(ValueError, match="from 0 to 20"):
        player.food = 21


def test_a_command_runs_with_the_rights_of_whoever_it_is_run_as(sim, steve):
    steve.player.run_command("give @s cake")
    sim.run()
    assert "Only operators" in steve.messages[-1]
    assert "Gave" in sim.game.run_command("give Steve cake")[0]
    assert steve.player.inventory.count("cake") == 1


def test_a_transfer_names_a_host_and_a_port(sim, steve):
    assert "port is given apart" in sim.command('transfer Steve "localhost:19133"')[0]
    assert steve.screen.transferred_to is None
    sim.command("transfer Steve 127.0.0.1 19133")
    assert steve.screen.transferred_to == ("127.0.0.1", 19133)
    steve.player.transfer("::1")
    sim.run()
    assert steve.screen.transferred_to == ("::1", 19132)


def test_someone_who_has_left_is_safe_to_hold_on_to(sim, steve):
    player = steve.player
    steve.leave()
    sim.join("Alex")
    player.teleport((9, -60, 9))
    player.show_title("Hello")
    player.game_mode, player.health = 1, 1
    player.run_command("list")
    player.close_forms()
    sim.run()
    assert (player.is_online, sim.game.players[0].health) == (False, 20)


def test_time_weather_spawn_and_surface(sim, steve):
    server = sim.game
    server.time, server.world_spawn = 6000, BlockPos(3, -60, 4)
    server.set_weather("thunder", 100)
    server.set_block((-1, -50, 2), "stone")
    sim.run()
    assert steve.received(p.SetTime)[-1].time == 6001
    assert steve.received(p.SetSpawnPosition)[-1].position == (3, -60, 4)
    assert server.is_thundering
    assert (server.surface_at(-0.5, 2.5), server.surface_at(9000, 0)) == ((-1, -49, 2), None)


def test_a_double_chest_is_one_container_until_it_is_broken(sim):
    sim.fill((2, -60, 0), (3, -60, 0), "chest")
    chest = sim.game.container_at((2, -60, 0))
    chest[53] = ItemStack("apple", 60)
    assert (len(chest), chest.add(ItemStack("apple", 10))) == (54, 10)
    assert (chest[0].count, chest[53].count) == (6, 64)
    assert chest.remove("apple", limit=8) == 8
    assert sim.game.container_at((3, -60, 0)).count("apple") == 62
    with pytest.raises(TypeError, match="ItemStack"):
        chest[0] = "apple"

    chest.clear()
    assert not any(chest)
    sim.set_block((2, -60, 0), "air")
    assert sim.game.container_at((2, -60, 0)) is None
    with pytest.raises(LookupError, match="gone"):
        chest.add(ItemStack("apple"))


def test_a_furnace_that_a_plugin_fills_smelts(sim):
    sim.set_block((2, -60, 0), "furnace")
    furnace = sim.game.container_at((2, -60, 0))
    assert furnace.add(ItemStack("raw_iron", 70)) == 64
    furnace.add(ItemStack("coal"))
    sim.run_until(lambda: furnace.count("iron_ingot"))


def test_names_and_lore_make_one_kind_of_item_whatever_their_order():
    plain = ItemStack("stick")
    wand = plain.with_custom_name("Wand").with_lore(["Old", ""])
    assert (wand.custom_name, wand.lore) == ("Wand", ("Old", ""))
    assert wand == plain.with_lore(["Old", ""]).with_custom_name("Wand")
    assert not wand.stacks_with(plain)
    assert wand.with_lore([]).with_custom_name("") == plain
