"""Wildrock as a user gets it: built from the committed kinds of file, away from the checkout."""

import importlib
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.promises.python_api import PACKAGES

ROOT = Path(__file__).parents[1]
LAYERS = ("protocol", "world", "entity", "plugins", "server")
READ_AT_RUN_TIME = (
    *(f"server/admin/page/{name}" for name in ("index.html", "main.js", "style.css", "icon.svg")),
    *(f"entity/ecology/profiles/{name}.yaml" for name in ("sheep", "wolf")),
)
"""One or two of each sort, so that the comparison with the source cannot pass without any."""


def test_the_wheel_holds_every_source_file_under_one_namespace_and_its_command(tmp_path):
    source = tmp_path / "source"
    for layer in LAYERS:
        shutil.copytree(ROOT / layer, source / layer, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    files = (path for layer in LAYERS for path in (source / layer).rglob("*") if path.is_file())
    expected = {f"wildrock/{path.relative_to(source).as_posix()}" for path in files}

    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True, cwd=tmp_path)

    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        assert set(wheel.namelist()) >= {f"wildrock/{name}" for name in READ_AT_RUN_TIME}
        [entry_points] = (name for name in wheel.namelist() if name.endswith("entry_points.txt"))
        assert b"wildrock = wildrock.server.cli:main" in wheel.read(entry_points)
        assert b"[pytest11]\nwildrock = wildrock.server.kit.fixture" in wheel.read(entry_points)


@pytest.mark.parametrize("package", PACKAGES)
def test_every_public_name_is_in_the_docs(package):
    documented = set(re.findall(r"\w+", (ROOT / "docs" / "api.md").read_text(encoding="utf-8")))
    assert set(importlib.import_module(f"wildrock.{package}").__all__) - documented == set()
