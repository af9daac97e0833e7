"""`wildrock new-plugin`."""

import shutil
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.server.kit.support import run_pytest
from wildrock.server.cli import main


def new_plugin(folder):
    return CliRunner().invoke(main, ["new-plugin", str(folder)])


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_its_tests_pass_with_the_plugin_uninstalled(tmp_path):
    assert "my-zoo:example" in new_plugin(tmp_path / "my-zoo").output
    output = run_pytest(tmp_path / "my-zoo")
    assert "= 3 passed in" in output, output


def test_folders_with_odd_names_work_copied_into_the_plugins_folder(sim, tmp_path):
    names = {"Fire Golem": "fire_golem", "3D": "3d"}
    names |= {name: name for name in ("a-b.c", "class", "random", "tests", "example")}
    for folder in names:
        assert new_plugin(tmp_path / "work" / folder).exit_code == 0
        project = tomllib.loads((tmp_path / "work" / folder / "pyproject.toml").read_text("utf-8"))
        [package] = project["project"]["entry-points"]["wildrock.plugins"].values()
        assert package.isidentifier()
    shutil.copytree(tmp_path / "work", tmp_path / "plugins")

    sim.game.plugins.load_folder(tmp_path / "plugins")
    for name in names.values():
        sim.command(f"summon {name}:example 0 -60 0")

    summoned = [mob.identifier for mob in sim.entities.snapshot()]
    assert sorted(summoned) == sorted(f"{name}:example" for name in names.values())


@pytest.mark.parametrize("name", ["Minecraft", "wildrock", "café", "_x", "x-", 'a"b', "x" * 65])
def test_a_name_that_cannot_work_is_refused_and_nothing_is_written(tmp_path, name):
    result = new_plugin(tmp_path / name)
    assert result.exit_code == 1
    assert "reserved" in result.output or "cannot name a plugin" in result.output
    assert contents(tmp_path) == {}


def test_it_never_overwrites(tmp_path, monkeypatch):
    folder = tmp_path / "zoo"
    folder.mkdir()
    (folder / ".gitignore").write_text("mine")
    monkeypatch.chdir(folder)
    assert "zoo:example" in new_plugin(".").output
    assert (folder / ".gitignore").read_text() == "mine"

    before = contents(folder)
    assert "is not empty" in new_plugin(folder).output
    assert "is a file" in new_plugin(folder / "README.md").output
    assert "Cannot write" in new_plugin(folder / "README.md" / "inside").output
    assert contents(folder) == before


def test_a_full_disk_leaves_no_half_of_a_plugin(tmp_path, monkeypatch):
    real_open = Path.open

    def open_until_full(path, *arguments, **options):
        if path.name == "test_mob.py":
            raise OSError(28, "No space left on device")
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_until_full)
    assert "No space left" in new_plugin(tmp_path / "new" / "zoo").output
    assert contents(tmp_path) == {}
