"""OPS, ALLOW_LIST_USERS and the other variables that owners of containers set."""

import errno
import json
from pathlib import Path

import pytest

from wildrock.server.config import (
    AccessLists,
    ConfigError,
    Identity,
    PermissionLevel,
    apply_variables,
    load_settings,
)

ALEX, SAM, IMPOSTOR = "2535400000000001", "2535400000000002", "2535400000000003"


def start(folder, **environ):
    access = AccessLists(folder)
    apply_variables(access, environ)
    return access


def arrive(access, name, xuid):
    for write in access.recognise(Identity(name, xuid)):
        write()
    return access.permissions.level_of(name, xuid)


def test_allow_list_users_makes_the_list_and_turns_it_on(tmp_path):
    environ = {"ALLOW_LIST_USERS": f' Alex:{ALEX},\n"Big Sam" ,'}
    (tmp_path / "server.properties").write_text("allow-list=false\n")

    start(tmp_path, **environ)

    listed = AccessLists(tmp_path).allow_list.listed
    assert listed == [Identity("Alex", ALEX), Identity("Big Sam")]
    assert load_settings(tmp_path, environ, {}).allow_list
    assert not load_settings(tmp_path, environ | {"ALLOW_LIST": "false"}, {}).allow_list
    assert not load_settings(tmp_path, environ, {"allow-list": "false"}).allow_list


def test_those_who_stay_on_the_allow_list_keep_their_entries(tmp_path, caplog):
    alex = {"name": "Alex", "xuid": ALEX, "ignoresPlayerLimit": True}
    (tmp_path / "allowlist.json").write_text(json.dumps([alex, {"name": "Sam"}]))

    start(tmp_path, WHITE_LIST_USERS="Alex")

    assert json.loads((tmp_path / "allowlist.json").read_text()) == [alex]
    assert caplog.messages == ["Not in WHITE_LIST_USERS, and so taken off that list: Sam"]


def test_a_gamertag_in_ops_follows_the_first_account_that_comes_with_it(tmp_path):
    assert arrive(start(tmp_path, OPS="alex"), "Alex", ALEX) is PermissionLevel.OPERATOR

    access = start(tmp_path, OPS="alex")

    assert arrive(access, "Renamed", ALEX) is PermissionLevel.OPERATOR
    assert arrive(access, "Alex", IMPOSTOR) is None


@pytest.mark.parametrize(
    ("was", "variable", "level"),
    [
        ("member", "OPS", PermissionLevel.OPERATOR),
        ("operator", "VISITORS", PermissionLevel.VISITOR),
    ],
)
def test_a_gamertag_outranks_what_the_file_said_of_its_account(
    tmp_path, caplog, was, variable, level
):
    (tmp_path / "permissions.json").write_text(json.dumps([{"permission": was, "xuid": ALEX}]))

    for _ in range(2):
        assert arrive(start(tmp_path, **{variable: "Alex"}), "Alex", ALEX) is level
    assert caplog.messages == []


def test_a_list_of_nobody_does_not_empty_the_file(tmp_path):
    (tmp_path / "allowlist.json").write_text('[{"name": "Sam"}]')

    start(tmp_path, ALLOW_LIST_USERS=",")

    assert AccessLists(tmp_path).allow_list.listed == [Identity("Sam")]


def test_a_file_that_agrees_already_is_not_rewritten(tmp_path):
    (tmp_path / "allowlist.json").write_text(text := '[{"name": "Sam"}]')

    start(tmp_path, ALLOW_LIST_USERS="Sam")

    assert (tmp_path / "allowlist.json").read_text() == text


def test_a_file_that_is_mounted_by_itself_can_be_changed(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EBUSY, "Device or resource busy")

    (tmp_path / "allowlist.json").write_text(json.dumps([{"name": "Sam"}] * 20))
    monkeypatch.setattr(Path, "replace", refuse)

    start(tmp_path, ALLOW_LIST_USERS="Alex")

    assert AccessLists(tmp_path).allow_list.listed == [Identity("Alex")]
    assert [path.name for path in tmp_path.iterdir()] == ["allowlist.json"]


def test_a_name_that_was_an_operator_offline_is_not_one_online(tmp_path):
    (tmp_path / "permissions.json").write_text('[{"permission": "operator", "name": "Alex"}]')

    assert arrive(start(tmp_path), "Alex", IMPOSTOR) is None


def test_each_variable_decides_its_own_level_and_leaves_the_rest(tmp_path, caplog):
    entries = [
        {"permission": "operator", "xuid": SAM, "grants": ["arena.start"]},
        {"permission": "operator", "name": "Gone"},
        {"permission": "member", "name": "Kim"},
    ]
    (tmp_path / "permissions.json").write_text(json.dumps(entries))

    start(tmp_path, OPS=f"{ALEX},Jo", VISITORS="Jo\nPat", MEMBERS="")
    caplog.clear()

    permissions = AccessLists(tmp_path).permissions
    assert {str(who): level.name for who, level in permissions.listed} == {
        f"XUID {ALEX}": "OPERATOR",
        "Jo": "OPERATOR",
        "Kim": "MEMBER",
        "Pat": "VISITOR",
    }
    assert permissions.grants_of("Sam", SAM) == {"arena.start"}
    assert caplog.messages == []


def test_a_mistake_names_the_variable_and_changes_nothing(tmp_path):
    with pytest.raises(ConfigError, match="ALLOW_LIST_USERS has 'Sam:12x'; expected NAME"):
        start(tmp_path, OPS="Alex", ALLOW_LIST_USERS="Alex,Sam:12x")

    assert list(tmp_path.iterdir()) == []


def test_variables_that_do_nothing_here_are_named(tmp_path, caplog):
    start(tmp_path, EULA="TRUE", MC_PACK="/packs/a.mcaddon", ENABLE_SSH="true")

    assert caplog.messages == ["These variables have no effect: ENABLE_SSH, MC_PACK"]


@pytest.mark.parametrize(("text", "seconds"), [("8", 8), ("8s", 8), ("2m", 120), ("1M30S", 90)])
def test_the_delay_before_a_stop_may_have_units(tmp_path, text, seconds):
    settings = load_settings(tmp_path, {"STOP_SERVER_ANNOUNCE_DELAY": text}, {})

    assert settings.stop_server_announce_delay == seconds
