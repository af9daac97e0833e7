"""What an owner does with the image, with real clients on other machines of the test's own."""

import json
import os
import time
import zipfile
from contextlib import ExitStack

import pytest

from tests.e2e.harness import Bot, Gopher, network
from tests.e2e.harness.network import PORT, SERVER_IP
from tests.image.engine import Container, Engine

OUTSIDE_PORT = 30000
PUBLISHED = [f"--publish={OUTSIDE_PORT}:{PORT}/{protocol}" for protocol in ("tcp", "udp")]
ENVIRONMENT = {"ONLINE_MODE": "false", "LEVEL_TYPE": "flat", "SPAWN_DELAY": 0, "EULA": "TRUE"}
CONFINED = ["--user=1000:1000", "--read-only", "--tmpfs=/tmp", "--cap-drop=all"]

STALLING_PLUGIN = """
import os
import time

import greeting
import six


def setup(plugin):
    @plugin.command()
    def stall(sender):
        print(greeting.TEXT, flush=True)
        while not os.path.exists("/data/go-on"):
            time.sleep(0.1)
"""


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    engine = Engine(tmp_path_factory.mktemp("engine"))
    engine.build(BASE=os.environ.get("BASE") or engine.import_stand_in(), REQUIREMENTS="six")
    print(f"\nThe image has {engine.describe_image()['Size'] / 1e6:.0f} MB.")
    yield engine
    engine.clear()


@pytest.fixture
def site():
    with network.lan() as site:
        yield site


@pytest.fixture
def volume(tmp_path):
    """Empty and root's, as Docker makes one."""
    (tmp_path / "volume").mkdir()
    return tmp_path / "volume"


@pytest.fixture
def run(engine, site, volume):
    containers = []
    with ExitStack() as running:

        def run(*options, arguments=(), **variables):
            flags = [f"--env={name}={value}" for name, value in (ENVIRONMENT | variables).items()]
            flags += [*PUBLISHED, f"--volume={volume}:/data", *options]
            containers.append(Container(engine, site.server, flags, arguments))
            return running.enter_context(containers[-1])

        yield run
    assert [line for container in containers for line in container.errors] == []


def over_nethernet(site, name):
    return Bot(PORT, name, on=site.client, nethernet=f"{SERVER_IP}:{OUTSIDE_PORT}")


def over_raknet(site, name):
    return Bot(OUTSIDE_PORT, name, "1.26.45", on=site.server)


def owners_of(folder):
    return {(path.lstat().st_uid, path.lstat().st_gid) for path in [folder, *folder.rglob("*")]}


def test_friends_join_by_both_transports_and_a_new_container_has_their_world(run, site, volume):
    began = time.monotonic()
    first = run(ALLOW_LIST_USERS="Alex,Sam,Gopher", OPS="Alex", ALLOW_CHEATS="true")
    first.wait_until_started()
    print(f"\nIt started in {time.monotonic() - began:.1f} s.")
    with over_nethernet(site, "Alex") as alex, over_raknet(site, "Sam") as sam:
        with over_raknet(site, "Stranger") as stranger:
            assert "allow list" in stranger.expect("disconnect")["message"]
        with Gopher(OUTSIDE_PORT, "Gopher", on=site.server) as gopher:
            gopher.expect("spawned")
        alex.wait_until_spawned()
        sam.wait_until_spawned()
        assert alex.command("give Sam diamond 3")["success_count"] == 1
        assert sam.command("give Sam diamond 3")["success_count"] == 0
        assert "Summoned" in first.exec("send-command", "summon", "cow", "2", "-60", "2").stdout
        first.command("setblock 3 -60 3 gold_block", expect=".")
        assert first.exec("wildrock", "ping", "--require=both").returncode == 0

        began = time.monotonic()
        assert first.stop() == 0
        print(f"It stopped in {time.monotonic() - began:.1f} s.")
        assert "Server closed" in alex.expect("disconnect")["message"]
    assert [entry["name"] for entry in json.loads((volume / "allowlist.json").read_text())] == [
        "Alex",
        "Sam",
        "Gopher",
    ]
    assert owners_of(volume) == {(1000, 1000)}

    second = run(*CONFINED).wait_until_started()
    with over_nethernet(site, "Sam") as sam:
        sam.wait_until_spawned()
        sam.wait_for_actor("minecraft:cow")
        assert sam.sight.inventory["minecraft:diamond"] == 3
    replaced = second.exec("wildrock", "send", "fill 3 -60 3 3 -60 3 air replace gold_block")
    assert replaced.returncode == 0, replaced
    assert not [line for line in first.lines + second.lines if "ompiling" in line]
    compiled = "find /tmp -name '*.nbc' -newer /opt/wildrock/kernels/*/complete"
    assert second.exec("sh", "-c", compiled).stdout == ""


@pytest.mark.parametrize(
    ("owner", "variables", "expected"),
    [
        (0, {"UID": 1234, "GID": 99}, (1234, 99)),
        (1000, {"PUID": 4321, "PGID": 98}, (4321, 98)),
        (568, {}, (568, 568)),
    ],
)
def test_the_server_runs_as_whom_the_owner_says(run, volume, owner, variables, expected):
    os.chown(volume, owner, owner)
    (volume / "server.properties").write_text("server-name=Copied in by root\n")
    (volume / "link").symlink_to("/opt/wildrock/pyvenv.cfg")

    container = run(**variables).wait_until_started()

    assert f"Uid:\t{expected[0]}\t{expected[0]}" in container.exec("cat", "/proc/1/status").stdout
    assert container.exec("stat", "--dereference", "--format=%u", "link").stdout == "0\n"
    assert container.stop() == 0
    assert owners_of(volume) == {expected}


def test_a_volume_that_cannot_be_written_is_one_clear_message(run):
    container = run(*CONFINED)

    assert container.wait_for_exit() == 1
    assert [line[:38] for line in container.lines] == ["Error: User 1000 cannot write to /data"]


def test_plugins_get_their_requirements_and_a_stalled_tick_is_unhealthy(engine, run, volume):
    plugins = volume / "plugins"
    (plugins / ".wheels").mkdir(parents=True)
    write_wheel(plugins / ".wheels", "greeting", "TEXT = 'Stalling'")
    (plugins / "requirements.txt").write_text("--no-index\n--find-links .wheels\ngreeting\n")
    (plugins / "staller.py").write_text(STALLING_PLUGIN)
    _, *health_check = engine.describe_image()["Healthcheck"]["Test"]

    container = run().wait_until_started()
    assert container.exec(*health_check).returncode == 0
    container.command("stall", expect="Stalling")
    assert container.exec(*health_check).returncode == 1
    (volume / "go-on").touch()
    container.command("list", expect="online")
    assert container.exec(*health_check).returncode == 0

    assert container.stop() == 0
    again = run().wait_until_started()
    assert [any("Installing" in line for line in c.lines) for c in (container, again)] == [
        True,
        False,
    ]


def write_wheel(folder, name, source):
    with zipfile.ZipFile(folder / f"{name}-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", source)
        about = f"{name}-1.0.dist-info"
        wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{about}/RECORD", "")
