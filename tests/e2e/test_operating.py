"""An owner's day: commands from outside, backups during play, and a move to another server."""

import itertools
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from tests.e2e.harness import ServerProcess
from tests.e2e.harness.child import PATIENCE
from tests.e2e.harness.server import HOST, START_PATIENCE
from wildrock.server.console import sender
from wildrock.server.testing import Simulation

COWS = 60
LAYERS = ("gold_block", "iron_block", "emerald_block")
FLOOR = "-12 -50 -12 12 -50 12"  # in four chunks, and small enough to be filled in one tick
CORNERS = [(x, -50, z) for x in (-12, 12) for z in (-12, 12)]


def wildrock(*arguments, data):
    command = [sys.executable, "-m", "wildrock.server", *arguments, "--data", data]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    return done.returncode, done.stdout + done.stderr


def send(server, command):
    """As `wildrock send` does, without the cost of a process."""
    reply = list(sender.send(command, server.data))
    assert all(line.success for line in reply), reply
    return "\n".join(line.text for line in reply)


@contextmanager
def busy(server):
    """The floor changes and is saved, again and again. Yields a way to wait for one more round."""
    enough, rounds = threading.Event(), threading.Semaphore(0)

    def build():
        for layer in itertools.cycle(LAYERS):
            send(server, f"fill {FLOOR} {layer}")
            send(server, "save")
            rounds.release()
            if enough.is_set():
                return

    def next_round():
        while rounds.acquire(blocking=False):
            pass
        assert rounds.acquire(timeout=PATIENCE)

    builder = threading.Thread(target=build)
    builder.start()
    try:
        next_round()
        yield next_round
    finally:
        enough.set()
        builder.join()


def copy_held_files(server, into, next_round):
    """As scripts do it, from the log, and slowly enough that saves come between the reads."""
    server.command("save hold", expect=r"^Saving\.\.\.$")
    since = server.mark()
    while "Data" not in server.command("save query", expect="^(Data saved|A previous save)")[0]:
        since = server.mark()
    server.wait_for_log(r":\d+$", since=since)
    ready = server.messages.index("Data saved. Files are now ready to be copied.", since)
    for entry in server.lines[ready + 1].split(", "):
        name, length = entry.rsplit(":", 1)
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        with (server.data / "worlds" / name).open("rb", buffering=0) as file:
            first_half = file.read(int(length) // 2)
            next_round()
            (into / name).write_bytes((first_half + file.read())[: int(length)])
    server.command("save resume", expect=r"^Changes to the world are resumed\.$")


def assert_whole(worlds):
    """Every cow once, the floor from one moment in all four chunks, and Alex's apples."""
    sim = Simulation(folder=worlds, view_distance=1)
    assert sim.command("testfor @e[type=cow]")[0].startswith(f"Found {COWS}:")
    (layer,) = {sim.game.get_block(at).name for at in CORNERS}
    assert layer.removeprefix("minecraft:") in LAYERS
    sim.join("Alex")
    assert " 5 " in sim.command("clear Alex apple")[0]
    sim.close()


def test_backups_taken_during_play_restore_whole(data, launch, join, tmp_path):
    server = launch({"level-name": "world"}).wait_until_started()
    alex = join(server)
    server.write("\n".join(f"summon cow {n % 10 - 5} -60 {n // 10 - 3}" for n in range(COWS)))
    server.command("give Alex apple 5", expect="Gave")
    alex.patrol([(8, 8), (-8, 8), (-8, -8), (8, -8)])

    with busy(server) as next_round:
        status, reply = wildrock("send", "backup", data=data)
        assert (status, reply[:19]) == (0, "Backed up to world-")
        copy_held_files(server, tmp_path / "copy", next_round)
    for ruin in ("kill @e[type=cow]", "clear Alex", f"fill {FLOOR} air"):
        send(server, ruin)
    status, complaint = wildrock("restore", "latest", "--set=level-name=world", data=data)
    assert (status, "stop it first" in complaint) == (1, True)
    assert wildrock("send", "stop", data=data) == (0, "")
    assert wildrock("restore", "latest", "--set=level-name=world", data=data)[0] == 0
    assert server.wait_for_exit() == 0

    assert len(list((data / "worlds").glob("world.replaced-*/world.sqlite"))) == 1
    assert_whole(data / "worlds")
    assert_whole(tmp_path / "copy")


def test_send_prints_late_replies_and_fails_with_its_command(shared_server):
    data = shared_server.data

    assert wildrock("send", "save", data=data) == (0, "Saved.\n")
    status, reply = wildrock("send", "testforblock", "900", "-60", "900", "air", data=data)
    assert (status, "loaded" in reply) == (1, True)
    assert wildrock("health", "--timeout=60", data=data) == (0, "The world is ticking.\n")
    assert list(data.glob(".send*")) == []
    assert "Sent to the console: save" in (data / "logs" / "server.log").read_text("utf-8")


def test_a_client_follows_a_transfer_to_another_server(shared_server, join, tmp_path):
    with ServerProcess(tmp_path / "other", {"view-distance": 2, "gamemode": "creative"}) as other:
        nomad = join(shared_server, "Nomad")
        other.wait_until_started()
        since = shared_server.mark()

        send(shared_server, f"transfer Nomad {HOST} {other.port}")

        with nomad.follow_transfer() as arrived:
            assert arrived.expect("start_game")["world_gamemode"] == "creative"
            assert "Nomad" in send(other, "list")
            shared_server.wait_for_log("Nomad left|disconnected: Nomad", since=since)
            assert "Nomad" not in send(shared_server, "list")
    assert other.errors == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals of this kind")
def test_the_prompt_completes_remembers_and_is_not_garbled(data):
    from tests.e2e.harness.terminal import ServerOnTerminal

    data.mkdir()
    (data / ".console_history").write_text("+say from yesterday\n")
    with ServerOnTerminal(data) as terminal:
        terminal.wait_for("Server started.", timeout=START_PATIENCE)

        terminal.press("\x04difficulty peac\t")
        terminal.wait_for("> difficulty peaceful")
        send(terminal, "say in between")
        terminal.wait_for("in between", then="> difficulty peaceful")
        terminal.press("\r")
        terminal.wait_for("to peaceful", then=">")
        terminal.press("\x1b[A")
        terminal.wait_for("to peaceful", then="> difficulty peaceful")
        terminal.press("\x1b[A")
        terminal.wait_for("to peaceful", then="> say from yesterday")
        terminal.press("\x03")

        terminal.wait_for("Server stopped.")
        assert terminal.wait_for_exit() == 0
        assert terminal.echoes
