"""Podman and Buildah with a store of their own, which need no daemon and can be confined."""

import json
import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

from tests.e2e.harness.child import Child
from tests.e2e.harness.install import require, unavailable
from tests.e2e.harness.server import ServerLog

CHECKOUT = Path(__file__).parents[2]
IMAGE = "localhost/wildrock"

_STAND_IN = "localhost/stand-in"
_LIMITS = ["--ulimit=nofile=1024:1024", "--ulimit=nproc=1024:1024"]


def _run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    return result.stdout


class Engine:
    def __init__(self, folder):
        if sys.platform != "linux" or os.geteuid():
            unavailable("the image is tested on Linux, as root")
        self._folder = folder
        self._store = [f"--root={folder / 'root'}", f"--runroot={folder / 'run'}"]
        runtime = ["--cgroup-manager=cgroupfs", f"--runtime={require('runc')}"]
        self.podman = [require("podman"), *self._store, *runtime]

    def import_stand_in(self):
        """Debian's Python, trusting what this machine trusts, for where no registry is in reach."""
        tree = self._folder / "stand-in"
        packages = "--include=python3,python3-venv,ca-certificates"
        _run(require("debootstrap"), "--variant=minbase", packages, "bookworm", tree)
        trusted = "/etc/ssl/certs/ca-certificates.crt"
        shutil.copy(ssl.get_default_verify_paths().cafile or trusted, f"{tree}{trusted}")
        (tree / "etc/pip.conf").write_text(f"[global]\ncert = {trusted}\n")
        archive = shutil.make_archive(tree, "tar", tree)
        _run(*self.podman, "import", "--change=ENV=PATH=/usr/bin:/usr/sbin", archive, _STAND_IN)
        return _STAND_IN

    def build(self, **arguments):
        bud = [require("buildah"), *self._store, "bud", "--format=docker", "--isolation=chroot"]
        flags = [f"--build-arg={name}={value}" for name, value in arguments.items()]
        flags += ["--file=docker/Dockerfile", "--ignorefile=docker/Dockerfile.dockerignore"]
        _run(*bud, *flags, f"--tag={IMAGE}", ".", cwd=CHECKOUT)

    def describe_image(self):
        return json.loads(_run(*self.podman, "image", "inspect", IMAGE))[0]

    def clear(self):
        _run(*self.podman, "rmi", "--all", "--force")
        shutil.rmtree(self._folder, ignore_errors=True)


class Container(ServerLog, Child):
    """`podman run`, attached, on a Machine. Its ports are published there and nowhere else."""

    def __init__(self, engine, machine, options, arguments=()):
        self._podman = machine.wrap(engine.podman)
        self._name = f"wildrock-{os.urandom(4).hex()}"
        run = ["run", "--rm", "--interactive", "--no-healthcheck", f"--name={self._name}"]
        super().__init__(
            "The container", [*self._podman, *run, *_LIMITS, *options, IMAGE, *arguments]
        )

    def __exit__(self, *_):
        subprocess.run(
            [*self._podman, "rm", "--force", "--time=0", self._name], capture_output=True
        )
        self.kill()

    def exec(self, *command):
        command = [*self._podman, "exec", self._name, *command]
        return subprocess.run(command, capture_output=True, text=True)

    def stop(self):
        """As `docker stop` does: SIGTERM, and SIGKILL after ten seconds. Returns the status."""
        _run(*self._podman, "stop", "--time=10", self._name)
        return self.wait_for_exit()
