import os
import subprocess
import sys


def run_pytest(folder, *arguments):
    """In a process that has the kit and no other plugin of pytest's. Returns what it printed."""
    ignored = ("PYTEST_", "CI")
    environ = {key: value for key, value in os.environ.items() if not key.startswith(ignored)}
    command = [sys.executable, "-P", "-m", "pytest", "-p", "wildrock.server.kit.fixture"]
    return subprocess.run(
        [*command, f"--basetemp={folder / '.temp'}", *arguments],
        cwd=folder,
        env=environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
    ).stdout
