"""The image's entry point: become the server's user, ready the volume, and run the command."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from wildrock.server.cli import main
from wildrock.server.config.files import ConfigError
from wildrock.server.container.requirements import add_requirements
from wildrock.server.container.user import become_the_servers_user
from wildrock.server.process.signals import on_stop_signal

_IMAGE = Path(sys.prefix)


def prepare(data: Path) -> None:
    become_the_servers_user(data, os.environ)
    home = Path(tempfile.gettempdir(), f"wildrock-{os.getuid()}")
    # Numba reads a cache only where it could also write, and the image may be read-only.
    shutil.copytree(_IMAGE / "kernels", home / "kernels", dirs_exist_ok=True)
    os.environ.update(HOME=str(home), USER="wildrock", WILDROCK_CACHE_DIR=str(home / "kernels"))
    add_requirements(data, constraints=_IMAGE / "constraints.txt")


if __name__ == "__main__":
    on_stop_signal(lambda: os._exit(0))  # Process 1 ignores a signal that it does not handle.
    try:
        prepare(Path(os.environ["WILDROCK_DATA"]))
    except (ConfigError, OSError) as error:
        sys.exit(f"Error: {error}")
    arguments = sys.argv[1:]
    only_flags = not arguments or arguments[0].startswith(("--offline", "--set"))
    main(["serve", *arguments] if only_flags else arguments, prog_name="wildrock")
