"""The kit as pytest meets it, in a process of its own."""

import re
import subprocess
import sys
from types import SimpleNamespace

from tests.server.kit.support import run_pytest
from wildrock.server.kit import fixture
from wildrock.server.process import warm_up

TESTS = """
import pytest


def test_a_task(playtest):
    def divide():
        return 1 / 0

    playtest.load(lambda plugin: plugin.after(3, divide))
    playtest.run_until(lambda: False)


def test_after_the_last_tick(playtest):
    playtest.load(lambda plugin: None).log.error("too late")


def test_unloading(playtest):
    playtest.load(lambda plugin: plugin.on_unload(lambda: [].pop()))


@pytest.mark.playtest(dificulty="hard")
def test_a_typo(playtest):
    pass


def test_the_next_is_unharmed(playtest):
    playtest.run()
"""

UNRELATED = """
import sys

import pytest
import server


def test_it(pytestconfig):
    assert pytestconfig.pluginmanager.has_plugin("wildrock")
    assert not {"numba", "numpy", "wildrock.world"} & sys.modules.keys()
    with pytest.raises(AssertionError) as caught:
        server.check(2)
    assert str(caught.value) == "mine"
"""


def test_an_unrelated_project_imports_no_game_and_keeps_its_own_asserts(tmp_path):
    record = "wildrock-0.dist-info"
    files = {
        f"{record}/METADATA": "Name: wildrock\nVersion: 0\n",
        f"{record}/entry_points.txt": f"[pytest11]\nwildrock = {fixture.__name__}\n",
        f"{record}/RECORD": "wildrock/server/__init__.py,,\n",
        "server.py": "def check(number):\n    assert number == 1, 'mine'\n",
        "test_it.py": UNRELATED,
    }
    (tmp_path / record).mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)

    run = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True)

    assert run.returncode == 0, run.stdout.decode()


def test_logged_errors_fail_their_own_test(tmp_path):
    (tmp_path / "test_it.py").write_text(TESTS)

    output = run_pytest(tmp_path, "--strict-markers", "--show-capture=no")

    assert sorted(re.findall(r"^(FAILED|ERROR) test_it.py::(\w+)", output, re.MULTILINE)) == [
        ("ERROR", "test_a_typo"),
        ("ERROR", "test_unloading"),
        ("FAILED", "test_a_task"),
        ("FAILED", "test_after_the_last_tick"),
    ], output
    assert re.search(r">\s+return 1 / 0", output)
    assert "did not happen" not in output
    assert "did you mean difficulty?" in output


def test_the_first_use_says_that_it_is_compiling(monkeypatch, capsys):
    compiled = []
    monkeypatch.setattr(warm_up, "is_warm", lambda: bool(compiled))
    monkeypatch.setattr(warm_up, "warm_up", lambda: compiled.append(capsys.readouterr().err))
    config = SimpleNamespace(pluginmanager=SimpleNamespace(getplugin=lambda name: None))

    fixture._compile_kernels(config)
    fixture._compile_kernels(config)

    [said_beforehand] = compiled
    assert "compiling" in said_beforehand
    assert capsys.readouterr().err == ""
