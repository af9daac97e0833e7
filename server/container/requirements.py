"""Installing what plugins need into the volume, again only when that changes."""

import hashlib
import shutil
import site
import subprocess
import sys
import sysconfig
from pathlib import Path

from wildrock.server.config.files import ConfigError

_FOLDER = ".packages"


def add_requirements(data: Path, constraints: Path) -> None:
    """Make `plugins/requirements.txt` and the wheels in `plugins/` importable."""
    plugins = data / "plugins"
    wanted = sorted([*plugins.glob("requirements.txt"), *plugins.glob("*.whl")])
    if not wanted:
        return
    prefix = data / _FOLDER / _digest([constraints, *wanted])
    if not prefix.exists():
        _install(wanted, constraints, prefix)
    site.addsitedir(sysconfig.get_path("purelib", vars={"base": prefix}))


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha256(sys.version.encode())
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _install(wanted: list[Path], constraints: Path, prefix: Path) -> None:
    """The constraints keep a plugin from changing a library that the server uses."""
    names = ", ".join(file.name for file in wanted)
    print(f"Installing {names}.", flush=True)
    draft = prefix.with_name("draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    pip = [sys.executable, "-P", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    options = ["--no-cache-dir", "--no-warn-script-location", "--no-input"]
    places = [f"--prefix={draft}", f"--constraint={constraints}"]
    files = [f"--requirement={file}" if file.suffix == ".txt" else str(file) for file in wanted]
    if subprocess.run([*pip, *options, *places, *files], cwd=wanted[0].parent).returncode:
        raise ConfigError(f"Cannot install {names} from {wanted[0].parent}. pip says why above.")
    for outdated in prefix.parent.iterdir():
        if outdated != draft:
            shutil.rmtree(outdated)
    draft.rename(prefix)
