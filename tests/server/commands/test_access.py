"""Who may join, in online mode, where a bot with an XUID counts as verified."""

import json
from concurrent.futures import Future

import pytest

from tests.server.commands.support import refused
from wildrock.server.network.messages import Left
from wildrock.server.testing import Simulation
from wildrock.world import ItemStack

ONE, TWO = "2535400000000001", "2535400000000002"
NOT_LISTED = "You are not on this server's allow list."
BANNED = "You are banned from this server."


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.sim = None

    def start(self, **settings):
        if self.sim:
            self.sim.close()
        settings = {"online_mode": True, "view_distance": 1, "tick_distance": 1} | settings
        self.sim = Simulation(folder=self.folder, pinned_radius=None, **settings)
        return self.sim

    def knock(self, name, xuid=""):
        """Come and go. Returns why they were turned away, if they were."""
        bot = self.sim.connect(name, xuid=xuid)
        self.sim.run(2)
        bot.leave()
        return bot.kicked_for

    def read(self, name):
        return json.loads((self.folder / name).read_text())

    def write(self, name, content):
        (self.folder / name).write_text(json.dumps(content))


@pytest.fixture
def server(tmp_path, no_errors_logged):
    server = Server(tmp_path)
    yield server
    server.sim.close()


def test_belongings_and_rank_follow_the_account_and_not_the_name(server):
    sim = server.start()
    sim.join("Alex", xuid=ONE).player.inventory[0] = ItemStack("diamond", 3)
    assert sim.command("op alex") == [f"Opped: Alex (XUID {ONE})"]
    assert server.read("permissions.json") == [{"permission": "operator", "xuid": ONE}]

    sim = server.start()
    renamed, successor = sim.join("Lex", xuid=ONE).player, sim.join("Alex", xuid=TWO).player

    assert (renamed.inventory[0], renamed.is_operator) == (ItemStack("diamond", 3), True)
    assert (successor.inventory[0], successor.is_operator) == (None, False)


def test_a_second_login_under_a_new_gamertag_takes_over_and_duplicates_nothing(server):
    sim = server.start(max_players=1)
    first = sim.join("Alex", xuid=ONE)
    first.player.inventory[0] = ItemStack("diamond", 3)

    second = sim.join("Lex", xuid=ONE)

    assert first.kicked_for == "You logged in from another place."
    assert sim.game.players == [second.player]
    assert (second.player.inventory[0], sim.entities.snapshot()) == (ItemStack("diamond", 3), [])


def test_two_accounts_are_never_on_under_one_name(server):
    alex = server.start().join("Alex", xuid=ONE)

    assert "has your name" in server.knock("ALEX", TWO)
    assert alex.kicked_for is None


def test_names_and_empty_xuids_give_no_rank_in_online_mode(server):
    entry = {"permission": "operator", "name": "Alex", "xuid": ""}
    server.write("permissions.json", [entry])
    sim = server.start()

    assert "Sign in" in server.knock("Alex")
    assert not sim.join("Alex", xuid=ONE).player.is_operator
    assert "no effect" in sim.command("permission list")[1]


def test_op_reaches_the_last_account_seen_under_a_name_or_an_xuid(server):
    server.start()
    server.knock("Alex", ONE)
    server.knock("Alex", TWO)
    sim = server.start()

    assert sim.command("op Alex") == [f"Opped: Alex (XUID {TWO})"]
    assert sim.command(f'op "{ONE}"') == [f"Opped: XUID {ONE}"]
    lex = sim.join("Lex", xuid=ONE).player
    assert lex.is_operator
    sim.command(f'deop "{ONE}"')
    assert not lex.is_operator
    assert sim.command("permission list") == [
        "Permissions: 2",
        f"Alex (XUID {TWO}): operator",
        f"Lex (XUID {ONE}): member",
    ]


def test_reloading_permissions_changes_those_who_are_on_unless_the_file_is_broken(server):
    sim = server.start()
    alex, sam = sim.join("Alex", xuid=ONE).player, sim.join("Sam", xuid=TWO).player
    sim.command("op Alex")

    server.write("permissions.json", {})
    assert "Nothing was reloaded" in sim.command("permission reload")[0]
    assert sim.game.access.permissions.level_of("", ONE) is alex.permission

    server.write("permissions.json", [{"permission": "operator", "xuid": TWO}])
    assert sim.command("permission reload") == ["Reloaded the permissions."]
    assert (alex.is_operator, sam.is_operator) == (False, True)


def test_an_allowed_name_is_pinned_to_the_first_account_that_comes_with_it(server):
    server.write("allowlist.json", [{"name": "big al", "note": "a friend"}])
    server.start(allow_list=True)

    assert server.knock("Big Al", ONE) is None
    assert server.read("allowlist.json") == [{"name": "Big Al", "note": "a friend", "xuid": ONE}]
    server.start(allow_list=True)
    assert server.knock("Big Al", TWO) == NOT_LISTED
    assert server.knock("Al", ONE) is None


def test_the_allow_list_is_kept_from_the_console(server):
    sim = server.start()
    assert "until the server stops" in sim.command("allowlist on")[0]
    assert server.knock("Alex#12", ONE) == NOT_LISTED

    assert sim.command("allowlist add Alex#12") == ["Added Alex#12 to the allow list"]
    assert server.read("allowlist.json") == [{"ignoresPlayerLimit": False, "name": "Alex#12"}]
    assert server.knock("Alex#12", ONE) is None
    assert "already" in sim.command("allowlist add alex#12")[0]
    assert sim.command("allowlist list")[1:] == [f"Alex#12 (XUID {ONE})"]

    assert "Removed" in sim.command("allowlist remove alex#12")[0]
    assert "not on the allow list" in sim.command("allowlist remove alex#12")[0]
    assert server.knock("Alex#12", ONE) == NOT_LISTED
    server.write("allowlist.json", [{"xuid": ONE}])
    sim.command("allowlist reload")
    assert (server.knock("Alex#12", ONE), server.knock("Sam", TWO)) == (None, NOT_LISTED)
    assert sim.command("allowlist off") == ["The allow list is off."]
    assert server.knock("Sam", TWO) is None


def test_a_kick_shows_its_reason_and_keeps_nobody_out(server):
    sim = server.start()
    alex, sam = sim.join("Alex", xuid=ONE), sim.join("Sam", xuid=TWO)
    for line in ("kick Alex", "ban Alex", "pardon Alex", "banlist", "allowlist off", "ops list"):
        assert "Only operators" in refused(sim, sam, f"/{line}")

    assert sim.command("kick alex Calm down") == ["Kicked Alex from the game: Calm down"]

    assert (alex.kicked_for, sam.kicked_for) == ("Kicked by an operator: Calm down", None)
    assert sim.command("kick Alex") == ['No player called "Alex" is online.']
    assert server.knock("Alex", ONE) is None


def test_a_ban_outlasts_a_restart_and_a_new_gamertag_until_it_is_lifted(server):
    sim = server.start()
    alex = sim.join("Alex", xuid=ONE)

    assert sim.command("ban Alex Burnt {it}") == [f"Banned Alex (XUID {ONE}): Burnt {{it}}"]

    assert alex.kicked_for == "You are banned from this server: Burnt {it}"
    entry = {"name": "Alex", "xuid": ONE, "reason": "Burnt {it}"}
    assert server.read("bans.json") == {"version": 1, "bans": [entry]}
    sim = server.start()
    assert (server.knock("Lex", ONE), server.knock("Alex", TWO)) == (alex.kicked_for, None)
    assert sim.command("banlist") == ["Bans: 1", f"Lex (XUID {ONE}): Burnt {{it}}"]
    assert sim.command("pardon Alex") == ["Alex is not banned."]
    sim.command("pardon lex")
    server.start()
    assert server.knock("Lex", ONE) is None


def test_a_ban_of_someone_away_finds_their_account_now_or_when_they_come(server):
    sim = server.start()
    server.knock("Alex", ONE)

    sim.command("ban Alex")
    assert sim.command('ban "Never Seen"') == ["Banned Never Seen"]

    attempts = [("Lex", ONE), ("never seen", TWO), ("Reformed", TWO)]
    assert [server.knock(*attempt) for attempt in attempts] == [BANNED] * 3


def test_two_banned_accounts_of_one_name_are_pardoned_by_xuid(server):
    sim = server.start()
    for xuid in (ONE, TWO):
        server.knock("Alex", xuid)
        sim.command("ban Alex")

    assert f'"{ONE}" or "{TWO}"' in sim.command("pardon Alex")[0]
    sim.command(f'pardon "{TWO}"')

    assert (server.knock("Alex", ONE), server.knock("Alex", TWO)) == (BANNED, None)


def test_offline_a_ban_goes_by_name_and_reaches_one_who_is_still_being_read(server, monkeypatch):
    sim = server.start(online_mode=False)
    monkeypatch.setattr(sim.game.world, "load_player", lambda key: Future())
    alex = sim.connect("Alex")
    sim.run()

    sim.command("ban ALEX")

    assert alex.kicked_for == server.knock("alex") == BANNED
    assert not (server.folder / "known-players.json").exists()


def test_reloading_bans_kicks_and_loses_no_ban_made_meanwhile(server):
    sim = server.start()
    alex = sim.join("Alex", xuid=ONE)
    server.write("bans.json", {"version": 1, "bans": [{"xuid": int(ONE)}]})

    sim.game.commands.run_console("banlist reload", lambda reply: None)
    sim.command("ban Sam")

    assert alex.kicked_for == server.knock("Sam", TWO) == BANNED


def test_a_broken_file_is_left_alone_while_the_ban_holds_for_now(server, caplog):
    sim = server.start()
    server.write("bans.json", "oops")

    assert "only until the server stops" in sim.command("ban Alex")[0]
    assert server.knock("Alex", ONE) == BANNED
    assert server.read("bans.json") == "oops"
    assert "bans.json" in caplog.text


def test_why_a_client_left_is_logged_once_even_before_it_had_a_body(server, monkeypatch, caplog):
    sim = server.start()
    monkeypatch.setattr(sim.game.world, "load_player", lambda key: Future())
    caplog.set_level("INFO")
    sim.inbox.append(Left(sim.connect("Alex", xuid=ONE).epoch, "it said BAD_PACKET"))
    sim.run()

    assert caplog.messages == ["Alex left the game: it said BAD_PACKET"]
