"""`check-pack --run`."""

from click.testing import CliRunner

from tests.server.addons.packs import behaviour_files, entity, zipped
from wildrock.plugins.addons.components.getting_about import Home
from wildrock.server.cli import main


def run(tmp_path, **components):
    files = behaviour_files() | {"entities/tnt.json": entity("minecraft:tnt", components)}
    (pack := tmp_path / "moths.mcpack").write_bytes(zipped(files))
    return CliRunner().invoke(main, ["check-pack", str(pack), "--run", "10"])


def test_every_entity_is_run_even_one_that_a_server_would_not_use(tmp_path):
    result = run(tmp_path)

    assert result.exit_code == 0
    assert "Ran 2 kinds of entity for 10 ticks, and fired 2 events at them" in result.output


def test_a_fault_is_named_and_fails_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(Home, "start", lambda self, mob: 1 / 0)

    result = run(tmp_path, home={})

    assert result.exit_code == 1
    assert "ZeroDivisionError" in result.output
