"""Files as owners really have them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import sample
from wildrock.server.config import (
    AccessLists,
    ConfigError,
    Identity,
    PermissionLevel,
    load_settings,
)
from wildrock.server.config.commented_json import JsonFile

COMMENTED = """\
// The family
[
  /* since May */
  {"name": "http://a, ]"},
  {"name": "Sam"}, // on trial
  {
    "name": "Zoe", # the youngest
  },
  // {"name": "Bob"}
]
"""
REWRITTEN = """\
// The family
[
  /* since May */
  {
    "name": "http://a, ]"
  },
  # the youngest
  {
    "name": "Zoe"
  }
]
// on trial
// {"name": "Bob"}
"""


def allow_list(folder, text, name="allowlist.json"):
    (folder / name).write_text(text, encoding="utf-8")
    return AccessLists(folder).allow_list


def test_real_servers_files_load():
    real, blank = sample("config", "dev-server-2026"), sample("config", "blank-lists-2024")

    settings, lists = load_settings(real, {}, {}), AccessLists(real)

    assert (settings.allow_list, settings.view_distance, settings.level_seed) == (True, 32, None)
    assert len(lists.allow_list.listed) == 7
    assert lists.permissions.level_of("", "2535400000000001") is PermissionLevel.OPERATOR
    assert AccessLists(blank).allow_list.listed == []
    assert AccessLists(blank).permissions.level_of("Steve", "") is None


def test_a_rewrite_keeps_every_comment_and_leaves_none_by_the_wrong_entry(tmp_path):
    allow_list(tmp_path, COMMENTED).remove([Identity("Sam")])()

    assert (tmp_path / "allowlist.json").read_text() == REWRITTEN


_TEXT = st.text('/*#,[]{}"\\\n a', max_size=8)


@given(st.recursive(_TEXT, lambda x: st.lists(x) | st.dictionaries(_TEXT, x), max_leaves=6))
def test_text_that_looks_like_a_comment_is_left_alone(tmp_path_factory, document):
    path = tmp_path_factory.getbasetemp() / "lookalikes.json"
    path.write_text(f"// note\n{json.dumps(document)}")

    JsonFile(path, if_blank=None).write()

    assert JsonFile(path, if_blank=None).document == document
    assert path.read_text().count("// note") == 1


def test_fields_in_any_case_and_the_lists_old_name(tmp_path):
    text = '[{"Name": "Big\xa0Al", "XUID": 2535400000000001, "ignoresplayerlimit": "True"}]'

    listed = allow_list(tmp_path, text, "whitelist.json")

    assert listed.listed == [Identity("Big Al", "2535400000000001")]
    assert listed.exempts_anyone
    assert allow_list(tmp_path, "[]").listed == []


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[{"name": "Al", "Name": "Bo"}]', 'entry 1: "Name" and "name" disagree'),
        ('[{"name": "Al", "xuid": 2.5354E+15}]', "entry 1: xuid is"),
        ('[{"name": "Al", "xuid": "2.5354E+15"}]', "entry 1: xuid is 2.5354E"),
        ('[{"name": "Al", "xuid": "2,54e+15"}]', "entry 1: xuid is 2,54e"),
        ('/* one\ntwo */ [\n{"name" "Al"}]', "line 3: not valid JSON"),
    ],
)
def test_what_is_unclear_is_named(tmp_path, text, complaint):
    with pytest.raises(ConfigError, match=complaint):
        allow_list(tmp_path, text)


def test_quotes_are_dropped_and_what_is_ambiguous_is_named(tmp_path, caplog):
    lines = [
        'server-port="19200"',
        "level-name='Home'",
        'level-seed="1"',
        "gamemode=0",
        "gamemode=1",
    ]
    (tmp_path / "server.properties").write_text("\n".join(lines))

    settings = load_settings(tmp_path, {}, {})

    assert (settings.server_port, settings.level_name, settings.gamemode) == (19200, "Home", 1)
    assert "line 5: gamemode is set again, so it is '1' and not '0'" in caplog.text
    assert "line 3: the quotes count as part of level-seed" in caplog.text
