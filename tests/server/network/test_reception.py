"""What strangers can cost together before they have logged in."""

import itertools
import random
from types import SimpleNamespace

import pytest
import trio

from tests.server.network.conftest import Rig
from tests.server.network.support import make_request, make_token, new_key, public_text
from wildrock.protocol import turns
from wildrock.protocol.packets import Disconnect, Login, UnknownPacket
from wildrock.server.config import Settings
from wildrock.server.network import limits
from wildrock.server.signin import Keyring

HOG = "192.0.2.66"
JUNK = UnknownPacket(999, b"")
JOB_SECONDS = 0.05


@pytest.fixture
def jobs(monkeypatch):
    """Every metered job seems costly. Calling the result counts those done so far."""
    readings = itertools.count()
    clock = SimpleNamespace(thread_time=lambda: next(readings) * JOB_SECONDS)
    monkeypatch.setattr(turns, "time", clock)
    return lambda: next(readings) // 2


async def test_a_flood_of_costly_batches_keeps_to_its_share_and_a_player_gets_in_meanwhile(
    rig, autojump_clock, jobs
):
    for _ in range(50):
        hog = rig.connect(host=HOG)
        for _ in range(20):
            hog.send(JUNK)
    await trio.sleep(1)

    with trio.fail_after(9) as scope:
        await rig.connect(host="192.0.2.7").log_in()
    await trio.sleep_until(scope.deadline)

    assert len(await rig.tick()) == 1
    allowed = limits.LOGIN_BURST + 10 * limits.LOGIN_SHARE
    assert jobs() * JOB_SECONDS == pytest.approx(allowed, abs=4 * JOB_SECONDS)


async def test_batches_that_wait_for_their_turn_are_bounded_at_the_cost_of_their_host(
    rig, autojump_clock, jobs, monkeypatch, caplog
):
    monkeypatch.setattr(limits, "WAITING_LOGIN_BYTES", 1_000_000)
    bulky = UnknownPacket(999, random.Random(1).randbytes(249_990))

    for _ in range(7):
        rig.connect(host=HOG).send(bulky)
    await rig.connect(host="192.0.2.7").log_in()

    assert len(await rig.run_for(1)) == 1
    assert 2 <= len(caplog.messages) <= 3
    assert all(HOG in line and "wait to be checked" in line for line in caplog.messages)


async def test_so_are_inflated_logins_that_wait_for_a_sign_in_key(
    nursery, autojump_clock, monkeypatch, caplog
):
    monkeypatch.setattr(limits, "WAITING_LOGIN_BYTES", 500_000)
    monkeypatch.setattr(Keyring, "run", lambda _: trio.sleep_forever())
    monkeypatch.setattr(Keyring, "find", lambda *_: trio.sleep_forever())
    rig, key = Rig(nursery, Settings(auth_discovery_url="http://127.0.0.1:9/")), new_key()
    token = make_token({"cpk": public_text(key)}, key, {"alg": "RS256", "kid": "unknown"})
    request = make_request(key, token=token, Padding="a" * 140_000)

    for _ in range(3):
        client = rig.connect(host=HOG)
        await client.agree_on_settings()
        client.send(Login(client.protocol, request))
        await rig.tick()

    (line,) = caplog.messages
    assert "wait to be checked" in line


async def test_a_login_cannot_park_inflated_megabytes_behind_it(rig, autojump_clock, caplog):
    client = rig.connect(needs_encryption=False)
    await client.agree_on_settings()

    client.send(Login(client.protocol, make_request(new_key())), UnknownPacket(999, bytes(300_000)))

    assert isinstance(await client.receive(), Disconnect)
    assert "trail" in caplog.text


async def test_failed_logins_cannot_fill_the_log_nor_hide_those_of_others(
    rig, autojump_clock, caplog
):
    async def fail(host, times):
        caplog.clear()
        for _ in range(times):
            client = rig.connect(host=host)
            client.link.send(b"\xff")
            await client.expect(Disconnect)
        return caplog.messages

    *lines, notice = await fail(HOG, 100)

    assert len(lines) == limits.LOG_LINES_EACH
    assert "left out" in notice
    assert len(await fail("192.0.2.7", 1)) == 1
    await trio.sleep(limits.LOG_PERIOD)
    assert len(await fail(HOG, 1)) == 1
