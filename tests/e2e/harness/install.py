"""Installing the clients on first use, into cache folders that are named after their pins."""

import functools
import hashlib
import os
import shutil
import subprocess
from pathlib import Path

import filelock
import platformdirs
import pytest

NODE_CLIENT = Path(__file__).parents[1] / "clients" / "node"
GO_CLIENT = Path(__file__).parents[1] / "clients" / "go"

_CACHE = platformdirs.user_cache_path("wildrock") / "test-clients"
_INSTALL_SECONDS = 1200


def unavailable(reason):
    """Skip the test, or fail it if CI is set."""
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def require(program):
    """The program's path."""
    return shutil.which(program) or unavailable(f"{program} is not installed")


@functools.cache
def node_modules():
    # No install scripts: they would only compile raknet-native, which the bot does not use.
    command = [require("npm"), "ci", "--ignore-scripts", "--no-audit"]
    pins = [NODE_CLIENT / "package.json", NODE_CLIENT / "package-lock.json"]
    return install("node", pins, command) / "node_modules"


def go_client():
    return build_go("go", GO_CLIENT)


@functools.cache
def build_go(name, folder, *borrowed):
    """A folder without a go.mod has the test client's pins. `borrowed` files are built with it."""
    program = "client.exe" if os.name == "nt" else "client"
    pins = folder if (folder / "go.mod").exists() else GO_CLIENT
    sources = [pins / "go.mod", pins / "go.sum", *sorted(folder.glob("*.go")), *borrowed]
    return (
        install(name, sources, [require("go"), "build", "-buildvcs=false", "-o", program]) / program
    )


def install(name, sources, *commands):
    """A folder with copies of the sources, in which the commands have been run."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    folder = _CACHE / f"{name}-{digest}"
    finished = folder / "finished"
    folder.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(folder / "install.lock"):
        if not finished.exists():
            for path in sources:
                shutil.copy(path, folder)
            for command in commands:
                result = subprocess.run(
                    command, cwd=folder, capture_output=True, text=True, timeout=_INSTALL_SECONDS
                )
                if result.returncode:
                    pytest.fail(f"Installing {name} failed:\n{result.stdout}{result.stderr}")
            finished.touch()
    return folder
