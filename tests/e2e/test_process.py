"""The server as its owner's scripts see it: stopping, saving and the console."""

import signal
import sys

import psutil
import pytest

from tests.e2e.harness import Gopher
from tests.e2e.harness.facts import block_hash
from tests.e2e.harness.server import HOST, START_PATIENCE

GOLD = block_hash("minecraft:gold_block")
STOP_SIGNALS = [] if sys.platform == "win32" else [signal.SIGINT, signal.SIGTERM]
if STOP_SIGNALS and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # not under nohup
    STOP_SIGNALS.append(signal.SIGHUP)


def test_each_way_of_stopping_tells_the_players_saves_and_exits_cleanly(launch, join):
    server = launch().wait_until_started()
    alex = join(server)

    for x, way in enumerate(["stop", *STOP_SIGNALS], start=3):
        server.command(f"setblock {x} -60 3 gold_block", expect="Placed")
        if way == "stop":
            server.write("stop")
        else:
            server.process.send_signal(way)

        assert server.wait_for_exit() == 0, way
        assert server.messages[-1] == "Server stopped.", way
        assert alex.expect("disconnect")["message"] == "Server closed", way

        server = launch().wait_until_started()
        alex = join(server)
        assert alex.sight.block(x, -60, 3) == GOLD, way


@pytest.mark.skipif(not STOP_SIGNALS, reason="Windows cannot send a signal that can be caught")
def test_a_signal_ends_start_up_even_inside_a_plugin(data, launch):
    (data / "plugins").mkdir(parents=True)
    (data / "plugins" / "stuck.py").write_text(
        "import threading\ndef setup(plugin):\n plugin.log.info('Stuck')\n threading.Event().wait()"
    )
    server = launch()
    server.wait_for_log("Stuck", timeout=START_PATIENCE)

    server.process.terminate()

    assert server.wait_for_exit() == 0
    assert "Server started." not in server.messages


def test_what_was_saved_survives_a_kill_and_the_rest_does_not(launch, join):
    server = launch().wait_until_started()
    join(server)
    server.command("setblock 3 -60 3 gold_block", expect="Placed")
    server.command("give Alex apple 2", expect="Gave")
    server.command("save", expect=r"^Saved\.$")
    server.command("give Alex stick", expect="Gave")

    server.kill()

    alex = join(launch().wait_until_started())
    assert alex.sight.block(3, -60, 3) == GOLD
    assert alex.sight.inventory == {"minecraft:apple": 2}


def test_a_script_piped_in_before_start_up_runs_whole_and_in_order(launch):
    said = [f"line {number}" for number in range(3000)]
    server = launch()

    server.write("\n".join([*(f"say {text}" for text in said), "save", "stop"]))
    server.end_input()

    assert server.wait_for_exit(START_PATIENCE) == 0
    assert [text[text.index("line ") :] for text in server.messages if "line " in text] == said
    assert "Saved." in server.messages


def test_the_end_of_input_runs_the_last_line_and_stops_nothing(launch, join):
    server = launch()
    server.process.stdin.buffer.write(b"\xef\xbb\xbfsay first\r\n\r\n\xff\xfe\nsay unfinished")
    server.end_input()

    server.wait_until_started()
    server.wait_for_log("first$")
    server.wait_for_log("unfinished$")

    alex = join(server)
    alex.chat("Still here?")
    server.wait_for_log("Still here")


def test_a_sprint_says_when_it_has_finished(shared_server):
    shared_server.command("time set 0", expect="Set the time")

    shared_server.command("tick sprint 12000", expect=r"^Sprint finished\.$")

    assert int(shared_server.command("time query daytime", expect=r"(\d+)")[1]) >= 12000


def test_neither_the_server_nor_its_test_clients_bind_beyond_loopback(shared_server, join):
    with Gopher(shared_server.port, "Gopher") as gopher:
        gopher.expect("spawned")
        for child in (shared_server, join(shared_server, "Node"), gopher):
            sockets = psutil.Process(child.process.pid).net_connections("inet")
            assert {sock.laddr.ip for sock in sockets} == {HOST}, child.label
