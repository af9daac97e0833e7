"""The tutorial and the kit's page, run as they are printed."""

import re
from pathlib import Path

from click.testing import CliRunner

from tests.server.kit.support import run_pytest
from wildrock.server.cli import main
from wildrock.server.config import load_settings

DOCS = Path(__file__).parents[3] / "docs" / "extending"


def test_the_tutorial_goes_from_nothing_to_a_tested_mob_of_twenty_lines(tmp_path, monkeypatch):
    page = (DOCS / "tutorial.md").read_text(encoding="utf-8")
    [(arguments, folder)] = re.findall(r"^wildrock (new-plugin .*)\ncd (.*)$", page, re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(main, arguments).exit_code == 0
    project = tmp_path / folder

    files = dict(re.findall(r"Replace `(\S+)` with:\n\n```python\n(.*?)```", page, re.DOTALL))
    assert len(files) == page.count("```python")
    for name, code in files.items():
        assert (project / name).is_file()
        (project / name).write_text(code, encoding="utf-8")

    assert len(files["src/wildrock_meadow/__init__.py"].splitlines()) <= 20
    output = run_pytest(project)
    assert "= 3 passed in" in output, output


def test_the_tutorials_server_lets_an_operator_summon_the_mob(tmp_path):
    page = (DOCS / "tutorial.md").read_text(encoding="utf-8")
    [flags] = re.findall(r"^wildrock serve(.*)$", page, re.MULTILINE)

    settings = load_settings(tmp_path, {}, dict(re.findall(r"--set (\S+)=(\S+)", flags)))

    assert "\n/summon " in page
    assert settings.allow_cheats


def test_the_examples_on_the_kits_page_pass(playtest):
    page, names = (DOCS / "testing.md").read_text(encoding="utf-8"), {"__name__": __name__}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    names["test_alex_buys_bread"](playtest)
    names["test_a_failing_task_is_blamed_on_its_plugin"](playtest)
