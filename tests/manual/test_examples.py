"""The Python in the manual runs. A page's blocks run in order, as one module."""

import json
import shutil
import sys
from types import ModuleType

import pytest

from tests.manual.pages import PAGES, ROOT, blocks
from wildrock.entity import Behaviour, MobType

TRIED_MORE_FULLY = {
    "docs/plugins.md": "tests/plugins/test_loader.py",
    "docs/extending/ecology-profiles.md": "tests/plugins/custom/test_ecology.py",
    "docs/extending/testing.md": "tests/server/kit/test_pages.py",
    "docs/extending/tutorial.md": "tests/server/kit/test_pages.py",
}
WITH_PYTHON = [page for page, text in PAGES.items() if blocks(text, "python")]


@pytest.mark.parametrize("page", [page for page in WITH_PYTHON if page not in TRIED_MORE_FULLY])
def test_a_pages_python_runs_and_its_mobs_live(page, playtest, tmp_path, monkeypatch):
    shutil.copy(ROOT / "plugins/examples/fire_golem/loot.json", tmp_path)
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    module.__file__ = str(tmp_path / "example.py")
    module.player = playtest.join("Alex").player
    added = []

    def setup(plugin):
        module.plugin = plugin
        for code in blocks(PAGES[page], "python"):
            exec(compile(code, f"<an example in {page}>", "exec"), vars(module))
            if its_setup := vars(module).pop("setup", None):
                its_setup(plugin)
        for value in vars(module).values():
            if isinstance(value, MobType) and not value.id.startswith("minecraft:"):
                plugin.add_mob(value)
                added.append(value.id)
            elif Behaviour in getattr(value, "__bases__", ()) and value.__module__ == "example":
                plugin.add_entity(value)
                added.append(value.identifier)

    playtest.load(setup, name="manual")
    for identifier in added:
        playtest.server.entities.spawn(identifier, (4, -60, 4))

    playtest.run(10)  # It fails on any error that is logged.


@pytest.mark.parametrize(("page", "test"), TRIED_MORE_FULLY.items())
def test_the_other_pages_have_tests_of_their_own(page, test):
    assert page.rpartition("/")[2] in (ROOT / test).read_text(encoding="utf-8")


def test_the_json_parses():
    examples = [code for text in PAGES.values() for code in blocks(text, "json")]
    assert examples
    for code in examples:
        json.loads(code)
