"""What counts as a plugin, and in which order they load."""

import random
import shutil
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.plugins.loading.folder import take_errors
from wildrock.plugins import PluginInfo
from wildrock.plugins.loading.order import load_order

PROJECT = """
[project]
name = "wildrock-{name}"
version = "2.1"
description = "Hats for all."
[project.entry-points."wildrock.plugins"]
{name} = "{entry}"
"""


def announcing(info=""):
    return f"INFO = PluginInfo({info})\ndef setup(plugin): plugin.log.info(plugin.name)"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    site = tmp_path / "site"
    (site / "hatter").mkdir(parents=True)
    (site / "hatter" / "__init__.py").write_text("")
    (site / "hatter" / "sizes.py").write_text("SIZE = 7")
    (site / "hatter" / "main.py").write_text(
        "from hatter.sizes import SIZE\ndef begin(plugin): plugin.log.info(SIZE)"
    )
    (record := site / "wildrock_hats-3.0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: wildrock-hats\nVersion: 3.0\n")
    (record / "entry_points.txt").write_text("[wildrock.plugins]\nhats = hatter.main:begin\n")
    monkeypatch.syspath_prepend(site)
    yield site
    for name in [name for name in sys.modules if name.startswith("hatter")]:
        del sys.modules[name]


@pytest.mark.parametrize("inside", ["", "src/"])
def test_a_project_folder_works_as_it_is_with_both_kinds_of_import(sim, folder, inside):
    folder.write("any name/pyproject.toml", PROJECT.format(name="hats", entry="milliner"))
    folder.write(f"any name/{inside}milliner/deep/felt.py", "FELT = object()")
    folder.write(
        f"any name/{inside}milliner/__init__.py",
        """
        from .deep import felt
        def setup(plugin):
            from milliner.deep.felt import FELT
            plugin.log.info(FELT is felt.FELT)
        """,
    )
    folder.load()
    assert folder.said == ["True"]
    assert sim.command("plugins") == ["Plugins (1):", "hats 2.1: running. Hats for all."]


def test_a_plugin_never_stands_in_for_another_module(folder):
    folder.write("random/dice.py", "import random\nROLL = random.Random(1).randint(4, 4)")
    folder.write("random/__init__.py", "from .dice import ROLL\ndef setup(p): p.log.info(ROLL)")
    for name in ("one", "two"):
        folder.write(f"{name}/pyproject.toml", PROJECT.format(name=name, entry="same"))
        folder.write(f"{name}/same.py", f"def setup(p): p.log.info('{name}')")
    folder.load()
    assert folder.said == ["one", "4", "two"]
    assert sys.modules["random"] is random


def test_an_installed_distribution_loads_and_reloads(sim, folder, installed):
    folder.load(with_installed=True)
    assert "hats 3.0: running." in sim.command("plugins")
    (installed / "hatter" / "sizes.py").write_text("SIZE = 8")
    assert sim.command("reload hats") == ["Reloaded hats."]
    assert folder.said == ["7", "8"]


def test_a_copy_in_the_folder_wins_over_the_installed_one(folder, installed, caplog):
    folder.write("hats/pyproject.toml", PROJECT.format(name="hats", entry="hatter.main:begin"))
    shutil.copytree(installed / "hatter", folder.path / "hats" / "hatter")
    folder.write("hats/hatter/sizes.py", "SIZE = 9")
    folder.load(with_installed=True)
    assert folder.said == ["9"]
    assert "not the installed hatter.main:begin" in caplog.text


def test_dependencies_come_first_and_can_be_reached(folder):
    folder.load(
        a_shop="""
        from z_bank import VAULT
        INFO = PluginInfo(depends=["z_bank"], soft_depends=["maps", "absent"])
        def setup(plugin):
            same = plugin.dependency("z_bank").VAULT is VAULT
            plugin.log.info("%s %s %s", VAULT, same, plugin.dependency("absent"))
        """,
        maps=announcing(),
        y_early=announcing("load_before=['maps']"),
        z_bank="VAULT = []\ndef setup(plugin): VAULT.append('gold')",
    )
    assert folder.said == ["y_early", "maps", "['gold'] True None"]


def test_each_that_cannot_load_is_listed_with_its_reason(sim, folder, caplog):
    folder.write("bare/pyproject.toml", "[project]")
    folder.load(
        egg=announcing("depends=['hen']"),
        hen=announcing("depends=['egg']"),
        omelette=announcing("depends=['egg']"),
        lonely=announcing("depends=['nobody']"),
        modern=announcing("api=2"),
        nosy="def setup(plugin): plugin.dependency('fine')",
        spelt=announcing("depends='fine'"),
        fine=announcing("soft_depends=['fine', 'hen']"),
    )
    states = dict(line.split(": ", 1) for line in sim.command("plugins")[1:])
    assert states.pop("fine") == "running."
    assert "egg -> hen -> egg" in states["egg"]
    assert "needs the plugin egg, which failed to load" in states["omelette"]
    assert "needs the plugin nobody, which is not there" in states["lonely"]
    assert "version 2 of the plugin API, and this server has version 1" in states["modern"]
    assert 'PluginInfo(depends=["fine"]) (nosy.py, line 5)' in states["nosy"]
    assert "depends is a list of names" in states["spelt"]
    assert "pyproject.toml: expected [project.entry-points" in states["bare"]
    assert len(take_errors(caplog)) == len(states) == 8


NAMES = st.lists(st.sampled_from("abcdef"), max_size=2)
INFOS = st.builds(PluginInfo, depends=NAMES, soft_depends=NAMES, load_before=NAMES)


@given(st.dictionaries(st.sampled_from("abcde"), INFOS))
def test_no_wish_ever_puts_a_plugin_before_what_it_depends_on(infos):
    order, circles = load_order(infos)
    assert sorted(order) == sorted(infos)
    for name in infos.keys() - circles.keys():
        assert infos.keys() & infos[name].depends <= set(order[: order.index(name)])


def test_a_folder_that_cannot_be_looked_into_fails_alone(folder, caplog):
    (folder.path / "locked").symlink_to("x" * 300)  # Unlike a lack of rights, this stops root too.
    folder.load(sound="def setup(plugin): plugin.log.info('here')")
    assert folder.said == ["here"]
    (error,) = take_errors(caplog)
    assert error.startswith("Plugin locked failed to load")
