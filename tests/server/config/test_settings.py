from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wildrock.server.config import (
    ConfigError,
    PermissionLevel,
    Settings,
    load_settings,
    write_default_properties,
)
from wildrock.server.config.properties import KEYS
from wildrock.world.rules import Difficulty, GameMode

NOWHERE = Path("no such folder")
MANUAL = Path(__file__).parents[3] / "docs" / "configuration.md"


def from_file(folder, content, environ=None, overrides=None):
    data = content if isinstance(content, bytes) else content.encode()
    (folder / "server.properties").write_bytes(data)
    return load_settings(folder, environ or {}, overrides or {})


def from_flag(key, text):
    return load_settings(NOWHERE, {}, {key: text})


def test_a_new_server_is_online_on_every_interface_and_loading_writes_nothing(tmp_path):
    settings = load_settings(tmp_path, {}, {})

    assert (settings.server_ip, settings.server_port) == ("", 19132)
    assert settings.online_mode
    assert not settings.allow_list
    assert list(tmp_path.iterdir()) == []


def test_flags_beat_variables_which_beat_the_file(tmp_path):
    settings = from_file(
        tmp_path,
        "max-players=1\nview-distance=11\ntick-distance=nonsense\n",
        environ={"VIEW_DISTANCE": "12", "TICK_DISTANCE": "6", "MAX_PLAYERS": "", "HOME": "/"},
        overrides={"tick-distance": "7"},
    )

    assert (settings.max_players, settings.view_distance, settings.tick_distance) == (1, 12, 7)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_typed_and_saved(tmp_path, encoding, newline):
    lines = [
        "Server-Name = Café #1 = fun ",
        "  # gamemode=adventure",
        "",
        "gamemode=1",
        "DIFFICULTY=Hard",
        "\tonline_mode=FALSE",
        "level-type=FLAT",
        "default-player-permission-level=Operator",
    ]

    assert from_file(tmp_path, newline.join(lines).encode(encoding)) == Settings(
        server_name="Café #1 = fun",
        gamemode=GameMode.CREATIVE,
        difficulty=Difficulty.HARD,
        online_mode=False,
        level_type="flat",
        default_player_permission_level=PermissionLevel.OPERATOR,
    )


def test_older_and_container_spellings_work_but_yield_to_the_proper_one(tmp_path):
    settings = from_file(tmp_path, "white-list=true", environ={"SERVER_PORT_V6": "20000"})
    assert settings == replace(Settings(), allow_list=True, server_portv6=20000)

    assert from_file(tmp_path, "allow-list=true\nwhite-list=false").allow_list


def test_an_older_spelling_that_is_overruled_gets_a_warning(tmp_path, caplog):
    write_default_properties(tmp_path)
    appended = (tmp_path / "server.properties").read_text() + "white-list=true\n"

    assert not from_file(tmp_path, appended).allow_list
    assert not load_settings(NOWHERE, {"WHITE_LIST": "true", "ALLOW_LIST": "false"}, {}).allow_list

    in_file, in_environ = caplog.messages
    assert in_file.endswith("white-list has no effect, since allow-list is 'false'")
    assert in_environ.startswith("Environment variable WHITE_LIST: ")

    caplog.clear()
    from_file(tmp_path, "allow-list=true\nwhite-list = TRUE")
    assert caplog.messages == []


def test_a_path_may_start_at_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))

    settings = from_file(tmp_path, "backup-folder=~/zips\ntls-certificate=~/a.pem\ntls-key=k~")

    assert Path(settings.backup_folder) == tmp_path / "zips"
    assert (Path(settings.tls_certificate), settings.tls_key) == (tmp_path / "a.pem", "k~")


def test_a_misspelt_key_is_pointed_out(tmp_path, caplog):
    assert not from_file(tmp_path, "server-port=1\nallowlist=true").allow_list
    assert caplog.messages[-1].endswith("line 2: did you mean allow-list, and not allowlist?")


def test_keys_with_no_effect_share_one_warning(tmp_path, caplog):
    from_file(tmp_path, "max-threads=8\nserver-port=1\nchat-restriction=None\nmax-threads=2")

    (warning,) = caplog.messages
    assert warning.endswith("no effect: max-threads, chat-restriction")


def test_a_bad_value_names_its_key_its_origin_and_what_was_expected(tmp_path):
    complaint = "server-port is 'abc'; expected a whole number from 0 to 65535"
    with pytest.raises(ConfigError, match=f"server.properties, line 2: {complaint}"):
        from_file(tmp_path, "# ports\r\nserver-port=abc")
    with pytest.raises(ConfigError, match=f"variable SERVER_PORT: {complaint}"):
        load_settings(NOWHERE, {"SERVER_PORT": "abc"}, {})
    with pytest.raises(ConfigError, match=f"--set: {complaint}"):
        from_flag("server-port", "abc")


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("server-port", "65536"),
        ("server-port", ""),
        ("max-players", "1_0"),
        ("view-distance", "97"),
        ("online-mode", "flase"),
        ("gamemode", "3"),
        ("level-type", "legacy"),
        ("server-ip", "example.org"),
        ("transport", "webrtc"),
        *(("advertised-address", host) for host in ["a.org:1", "http://a", "0.0.0.0", "1.2.3"]),
        *(("server-udp-ports", ports) for ports in ["0", "9-8", "1-2:3", "a b:1:2", "1:", "x"]),
        ("server-name", "a;b"),
        ("server-name", ""),
        *(("level-name", name) for name in ["", "..", "../up", "a\\b", "C:", "NUL", "é" * 128]),
    ],
)
def test_values_out_of_bounds_are_refused(key, text):
    with pytest.raises(ConfigError, match=key):
        from_flag(key, text)


def test_udp_port_mappings_add_up_over_commas_and_lines(tmp_path):
    lines = "server-udp-ports=[2001:DB8::1]:30000-30009:19130-19139, 19132\nserver-udp-ports="

    mappings = from_file(tmp_path, f"{lines}Play.example.org:5:6").server_udp_ports

    assert [(each.host, each.external_port(19132)) for each in mappings] == [
        ("2001:db8::1", 30002),
        ("", 19132),
        ("play.example.org", None),
    ]
    with pytest.raises(ConfigError, match="line 1: server-udp-ports is 'x'"):
        from_file(tmp_path, "server-udp-ports=x\nserver-udp-ports=1")


def test_a_mistyped_flag_gets_a_suggestion():
    with pytest.raises(ConfigError, match="'sever-port'; did you mean server-port"):
        from_flag("sever-port", "1")


def test_a_line_that_sets_nothing_is_an_error_rather_than_skipped(tmp_path):
    with pytest.raises(ConfigError, match="line 1: expected key=value"):
        from_file(tmp_path, "allow-list true")


def test_an_unreadable_file_is_named(tmp_path):
    (tmp_path / "server.properties").mkdir()
    with pytest.raises(ConfigError, match=r"Cannot read .*server\.properties"):
        load_settings(tmp_path, {}, {})


def test_a_seed_is_its_number_or_a_lasting_hash_of_its_text():
    assert from_flag("level-seed", "").level_seed is None
    assert from_flag("level-seed", "0").level_seed == 0
    assert from_flag("level-seed", "-9223372036854775808").level_seed == -(2**63)
    assert from_flag("level-seed", "abc").level_seed == -0x1530FE7040E98746


@given(st.text().filter(str.strip) | st.integers().map(str))
def test_any_seed_fits_64_bits(text):
    assert -(2**63) <= from_flag("level-seed", text).level_seed < 2**63


def test_the_default_file_gives_the_defaults_and_never_replaces_the_owners(tmp_path, caplog):
    path = tmp_path / "server.properties"
    write_default_properties(tmp_path)
    assert all(f"\n{key}=" in path.read_text() for key in KEYS)
    assert load_settings(tmp_path, {}, {}) == Settings()
    assert caplog.messages == []

    path.write_text("max-players=3")
    write_default_properties(tmp_path)
    assert path.read_text() == "max-players=3"


def test_the_manual_lists_every_key():
    manual = MANUAL.read_text(encoding="utf-8")
    assert [key for key in KEYS if f"| `{key}` |" not in manual] == []
