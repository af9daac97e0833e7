import json
from concurrent.futures import Future

import pytest

from tests.server.support import near, screen
from wildrock.protocol import packets as p
from wildrock.protocol.versions import NEWEST_PROTOCOL
from wildrock.server.network.messages import Congested, Joined, Left, Status
from wildrock.server.testing import Simulation
from wildrock.world import ItemStack


def test_players_see_each_other_come_and_go(sim, alex, sam):
    sams_id = sam.player.runtime_id
    assert sorted(screen(alex).listed.values()) == ["Alex", "Sam"]
    assert sorted(screen(sam).listed.values()) == ["Alex", "Sam"]
    assert screen(alex).actors[sams_id].position == near((2.5, -60, 0.5))
    assert sam.received(p.AddPlayer)[0].position == near((0.5, -60, 0.5))

    sam.leave()

    assert (screen(alex).actors, list(screen(alex).listed.values())) == ({}, ["Alex"])
    assert screen(alex).chat[1:] == ["Sam joined the game", "Sam left the game"]


def test_players_who_load_together_are_each_listed_once(sim):
    bots = [sim.connect(name) for name in ("Alex", "Sam", "Kim")]
    sim.run(20)

    for bot in bots:
        assert sorted(screen(bot).listed.values()) == ["Alex", "Kim", "Sam"]
        assert len(screen(bot).actors) == 2


@pytest.mark.parametrize("ticks", [0, 1, 2])
def test_someone_who_leaves_while_loading_was_never_there(sim, alex, ticks):
    sam = sim.connect("Sam")
    sim.run(ticks)
    sam.leave()
    sim.run(10)

    assert (screen(alex).chat, screen(alex).actors) == (["Alex joined the game"], {})
    assert sim.entities.player_actors() == [alex.player]


def test_others_see_what_a_player_holds(sim, alex, sam):
    alex.player.inventory[3] = ItemStack("diamond_sword")
    alex.send(p.MobEquipment(alex.player.runtime_id, p.NO_ITEM, 3, 3))
    sim.run()
    kim = sim.join("Kim", protocol=2193)

    for viewer in (sam, kim):
        assert screen(viewer).actors[alex.player.runtime_id].held == "diamond_sword"


def test_a_swing_is_shown_to_others_only(sim, alex, sam):
    alex.send(p.Animate(p.Animation.SWING_ARM, sam.player.runtime_id))
    sim.run()

    assert [swing.runtime_id for swing in sam.received(p.Animate)] == [alex.player.runtime_id]
    assert not alex.received(p.Animate)


def test_chat_reaches_everyone_under_the_true_name_and_on_one_line(sim, alex, sam):
    alex.send(p.Text(kind=p.TextType.CHAT, sender="Sam", message=" hello\n<Sam> bye "))
    alex.chat("  ")
    sim.run()

    assert screen(alex).chat[-1] == screen(sam).chat[-1] == "<Alex> hello <Sam> bye"


def test_overlong_chat_is_refused_with_a_reason(sim, alex, sam):
    alex.chat("a" * 513)
    sim.run()

    assert "too long" in alex.messages[-1]
    assert sam.messages == ["Sam joined the game"]


def test_a_second_login_takes_over_with_the_latest_inventory(sim, alex, sam):
    alex.player.inventory[0] = ItemStack("diamond", 3)

    again = sim.join("Alex")

    assert alex.kicked_for == "You logged in from another place."
    assert screen(again).slots[0] == ("diamond", 3)
    assert list(screen(sam).actors) == [again.player.runtime_id]
    assert sorted(screen(sam).listed.values()) == ["Alex", "Sam"]


def test_of_two_logins_in_one_tick_the_later_wins(sim):
    first, second = sim.connect("Alex"), sim.connect("Alex")
    sim.run(10)

    assert (first.raw, first.kicked_for) == ([], "You logged in from another place.")
    assert sim.game.players == [second.player]


def test_a_slow_disk_keeps_only_the_joiner_waiting(sim, alex, monkeypatch):
    reading = Future()
    monkeypatch.setattr(sim.game.world, "load_player", lambda key: reading)
    sam, impatient = sim.connect("Sam"), sim.connect("Kim")
    sam.send(p.PlayerHotbar(slot=3))
    alex.chat("Anyone?")
    sim.run(10)
    impatient.leave()
    assert (sam.raw, alex.messages[-1]) == ([], "Anyone?")

    reading.set_result(None)
    sim.run(10)

    assert sim.entities.player_actors() == [alex.player, sam.player]
    assert (sam.player.inventory.selected_slot, impatient.raw) == (3, [])


def test_messages_of_an_ended_connection_do_nothing(sim, alex):
    again = sim.join("Alex")

    alex.chat("Boo")
    alex.send_input(position=(50, 0, 50))
    sim.inbox += [Congested(alex.epoch, True), Left(alex.epoch, "late")]
    sim.run(2)

    assert (again.kicked_for, again.messages) == (None, ["Alex joined the game"])
    assert again.player.position == near((0.5, -60, 0.5))


def test_a_kick_comes_after_what_was_sent_and_ends_what_they_can_do(sim, alex, sam):
    alex.player.send_message("Last warning")
    alex.player.kick("Bye")
    alex.chat("But")
    sim.run()

    assert (alex.messages[-1], alex.kicked_for) == ("Last warning", "Bye")
    assert sam.messages == ["Sam joined the game", "Alex left the game"]


def test_a_full_server_admits_only_the_exempt_and_those_who_replace_themselves(tmp_path):
    (tmp_path / "allowlist.json").write_text(
        json.dumps([{"name": "Kim", "ignoresPlayerLimit": True}])
    )
    sim = Simulation(folder=tmp_path, max_players=1)
    sim.join("Alex")

    sam, *_ = (sim.connect(name) for name in ("Sam", "Alex", "Kim"))
    sim.run(10)

    assert (sam.raw, sam.kicked_for) == ([], "The server is full.")
    assert [player.name for player in sim.game.players] == ["Alex", "Kim"]
    sim.close()


@pytest.mark.parametrize(("exempt", "listed_limit"), [(True, 2), (False, 1)])
def test_a_full_server_looks_full_only_if_nobody_is_exempt(tmp_path, exempt, listed_limit):
    (tmp_path / "allowlist.json").write_text(
        json.dumps([{"name": "Kim", "ignoresPlayerLimit": exempt}])
    )
    sim = Simulation(folder=tmp_path, max_players=1)
    client = sim.join("Alex").player.client

    def listed(*inbox):
        [status] = [out.status for out in sim.game.tick(inbox) if isinstance(out, Status)]
        return status.players, status.max_players

    assert listed(Left(client.epoch, "bye")) == (0, 1)
    back = Joined(client.epoch, client.profile, NEWEST_PROTOCOL, ("192.0.2.1", 1))
    assert listed(back) == (1, listed_limit)
    sim.close()


def test_the_allow_list_keeps_strangers_out(tmp_path):
    (tmp_path / "allowlist.json").write_text(json.dumps([{"name": "alex"}]))
    sim = Simulation(folder=tmp_path, allow_list=True)

    alex, sam = sim.connect("Alex"), sim.connect("Sam")
    sim.run(10)

    assert (sam.raw, sam.kicked_for) == ([], "You are not on this server's allow list.")
    assert sim.game.players == [alex.player]
    sim.close()
    assert alex.kicked_for == "Server closed"


def test_the_server_list_follows_the_number_of_players(sim):
    def counts(inbox):
        return [out.status.players for out in sim.game.tick(inbox) if isinstance(out, Status)]

    sim.connect()
    (joined,) = sim.inbox
    assert isinstance(joined, Joined)
    assert [counts([joined]), counts([]), counts([Left(joined.epoch, "bye")])] == [[1], [], [0]]


def test_a_fault_in_handling_a_packet_costs_only_its_sender(sim, alex, sam, monkeypatch, caplog):
    monkeypatch.setattr(alex.player.screen, "open", lambda: 1 / 0)

    alex.send(p.Interact(p.InteractAction.OPEN_INVENTORY, 0))
    sim.run(2)

    assert "could not handle" in alex.kicked_for
    assert sim.game.players == [sam.player]
    assert caplog.messages == ["Handling a Interact from Alex failed"]
    caplog.clear()
