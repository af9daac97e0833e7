"""`wildrock send` and `health` when there is no server to answer them."""

from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from wildrock.server.cli import main
from wildrock.server.console import letters, pulse, sender
from wildrock.server.console.mailbox import MAX_OPEN_REQUESTS, Mailbox


def test_a_command_that_nobody_takes_is_withdrawn(tmp_path, monkeypatch):
    monkeypatch.setattr(sender, "PICK_UP_SECONDS", 0)

    result = CliRunner().invoke(main, ["send", "stop"], env={"WILDROCK_DATA": str(tmp_path)})

    assert result.exit_code == 1
    assert f"No server is running in {tmp_path}" in result.output
    assert list(tmp_path.iterdir()) == []


def test_a_command_that_was_left_for_an_earlier_server_is_never_run(tmp_path):
    (tmp_path / f"{letters.PREFIX}0{letters.REQUEST}").write_text("stop")
    mailbox = Mailbox(tmp_path)

    mailbox.start()
    mailbox.stop()

    assert mailbox.next_request() is None
    assert list(tmp_path.iterdir()) == []


def test_a_server_that_dies_in_mid_answer_is_a_failure(tmp_path, monkeypatch):
    def take_and_die(request, reply):
        reply.write_bytes(b'{"type":"line","text":"Saving...","success":true}\n{"type":"e')
        return True

    monkeypatch.setattr(sender, "_is_taken", take_and_die)
    monkeypatch.setattr(sender, "SILENCE_SECONDS", 0)
    reply = sender.send("save hold", tmp_path)

    assert next(reply).text == "Saving..."
    with pytest.raises(sender.SendError, match="died"):
        next(reply)


def test_a_pulse_that_has_stopped_is_not_health(tmp_path):
    assert "No server" in pulse.trouble(tmp_path, 0)
    server = pulse.Pulse(tmp_path)
    server.ticked = True
    server.beat()

    assert "has not ticked" in pulse.trouble(tmp_path, 0.01)


def test_a_tick_before_a_stall_is_not_passed_off_as_a_later_one(tmp_path, monkeypatch):
    heart, now = pulse.Pulse(tmp_path), 100.0
    monkeypatch.setattr(pulse, "time", SimpleNamespace(monotonic=lambda: now))
    for _ in range(2):
        heart.ticked = True
        heart.beat()
    heart.stop()

    now += 5
    heart.beat()

    assert list(tmp_path.iterdir()) == []


def test_commands_beyond_the_limit_wait_in_their_files(tmp_path):
    mailbox = Mailbox(tmp_path)
    for number in range(MAX_OPEN_REQUESTS + 1):
        (tmp_path / f"{letters.PREFIX}{number:03}{letters.REQUEST}").write_text(f"say {number}")

    mailbox.poll()
    taken = list(iter(mailbox.next_request, None))
    assert len(taken) == MAX_OPEN_REQUESTS
    taken[0].end()
    mailbox.poll()
    mailbox.poll()

    assert mailbox.next_request().command == f"say {MAX_OPEN_REQUESTS}"
