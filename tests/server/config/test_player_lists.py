import json
import os

import pytest

from wildrock.server.config import ConfigError, Identity, PermissionLevel, known_players
from wildrock.server.config.allowlist import AllowList
from wildrock.server.config.bans import Bans
from wildrock.server.config.permissions import Permissions

OPERATOR, MEMBER = PermissionLevel.OPERATOR, PermissionLevel.MEMBER


@pytest.fixture
def path(tmp_path):
    return tmp_path / "list.json"


def holding(path, *entries):
    path.write_text(json.dumps(entries))
    return path


def test_an_xuid_finds_verified_players_and_a_name_only_the_others(path):
    permissions = Permissions(
        holding(
            path,
            {"permission": "Operator", "xuid": 25354},
            {"permission": "visitor", "name": "Alex"},
        )
    )

    assert permissions.level_of("Anyone", "25354") is OPERATOR
    assert permissions.level_of("aLEX", "") is PermissionLevel.VISITOR
    assert permissions.level_of("Alex", "999") is None
    assert permissions.level_of("25354", "") is None


def test_blank_entries_match_nobody(path):
    holding(path, {"permission": "operator", "name": "", "xuid": "", "ignoresPlayerLimit": True})

    for name in ("Steve", ""):
        assert Permissions(path).level_of(name, "") is None
        assert Identity(name, "") not in AllowList(path)
        assert not AllowList(path).ignores_player_limit(Identity(name, ""))


def test_op_works_at_once_and_reaches_the_file_only_when_written(path):
    permissions = Permissions(path)

    write = permissions.set_level("Zoë", "", OPERATOR)
    assert permissions.level_of("zoë", "") is OPERATOR
    assert not path.exists()

    write()
    assert Permissions(path).level_of("Zoë", "") is OPERATOR


def test_a_rewrite_keeps_strange_entries_strange_fields_and_later_edits(path, caplog):
    strange = ["a note", {"permission": "custom", "xuid": "1"}]
    alex = {"permission": "operator", "name": "Alex", "since": 2020}
    added = {"permission": "operator", "xuid": "2"}
    permissions = Permissions(holding(path, *strange, alex, alex))
    holding(path, *strange, alex, alex, added)

    permissions.set_level("ALEX", "", MEMBER)()
    permissions.set_level("Sam", "3", OPERATOR)()

    demoted = alex | {"permission": "member"}
    sam = {"permission": "operator", "xuid": "3"}
    assert json.loads(path.read_text()) == [*strange, demoted, demoted, added, sam]
    assert "ignoring entry 1, 2" in caplog.text


@pytest.mark.parametrize("text", ['[{"name": "Alex"},', '{"name": "Alex"}'])
def test_a_malformed_file_is_an_error_and_is_never_overwritten(path, text):
    loaded_while_sound = Permissions(path)
    path.write_text(text)

    for action in (
        lambda: Permissions(path),
        lambda: AllowList(path),
        loaded_while_sound.set_level("Alex", "", OPERATOR),
    ):
        with pytest.raises(ConfigError, match=r"list\.json"):
            action()
    assert path.read_text() == text


def test_a_full_disk_leaves_the_old_file_whole(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    before = holding(path, {"permission": "operator", "name": "Alex"}).read_text()
    monkeypatch.setattr(os, "fsync", full_disk)

    with pytest.raises(ConfigError, match="No space left"):
        Permissions(path).set_level("Sam", "", OPERATOR)()
    assert path.read_text() == before
    assert list(path.parent.iterdir()) == [path]


def test_the_allow_list_goes_by_xuid_where_it_can_and_otherwise_by_name(path):
    allowed = AllowList(
        holding(
            path, {"name": "Player 7", "xuid": "7"}, {"name": "Alex", "ignoresPlayerLimit": True}
        )
    )

    assert Identity("player 7", "") in allowed
    assert Identity("Renamed", "7") in allowed
    assert Identity("Player 7", "8") not in allowed
    assert Identity("Steve", "") not in allowed
    assert allowed.ignores_player_limit(Identity("Alex", "9"))
    assert not allowed.ignores_player_limit(Identity("Player 7", ""))


@pytest.mark.parametrize(
    "entry", ["Alex", {"nmae": "A"}, {"name": ["A", "B"]}, {"name": "A", "ignoresPlayerLimit": "x"}]
)
def test_an_unclear_allow_list_entry_is_named(path, entry):
    with pytest.raises(ConfigError, match="entry 2: expected"):
        AllowList(holding(path, {"name": "Sam"}, entry))


@pytest.mark.parametrize(
    "text",
    [
        '{"version": 1, "bans": [',
        '{"version": 2, "bans": []}',
        '{"version": 1}',
        '{"version": 1, "bans": ["Alex"]}',
        "[]",
        pytest.param("[" * 100_000, id="deep"),
    ],
)
def test_a_ban_list_that_is_malformed_or_newer_is_never_overwritten(path, text):
    write = Bans(path).add(Identity("Sam"), "")
    path.write_text(text)

    for action in (lambda: Bans(path), write):
        with pytest.raises(ConfigError, match=r"list\.json"):
            action()
    assert path.read_text() == text


def test_only_so_many_players_are_remembered(path, monkeypatch):
    monkeypatch.setattr(known_players, "MAX_KNOWN_PLAYERS", 2)
    accounts = [Identity(f"Player {number}", str(number)) for number in (1, 2, 3)]
    known = known_players.KnownPlayers(path)

    for account in accounts:
        known.remember(account)()

    assert known_players.KnownPlayers(path).listed == accounts[1:]
    assert known.remember(accounts[1]) is None


def test_a_rewrite_leaves_the_owners_letters_readable(path):
    path.write_text('[{"name": "Zoë", "note": "\\ud83d"}]', encoding="utf-8")

    AllowList(path).add(Identity("Sam"))()

    assert '"Zoë"' in path.read_text(encoding="utf-8")
    assert AllowList(path).entries[0] == {"name": "Zoë", "note": "\ud83d"}
