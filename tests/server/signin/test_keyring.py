"""When keys are asked for, kept and dropped. Requests reach the stand-in with no socket."""

import json
import logging

import httpx
import pytest
import trio

from tests.server.signin.support import CONFIGURATION, DISCOVERY, KEYS, web_key
from wildrock.server.signin import Keyring, KeysUnavailable, Service, keyring
from wildrock.server.signin.service import MAX_RESPONSE_BYTES


class Rig:
    def __init__(self, nursery, service, folder):
        self.delay = 0
        self.cache = folder / "signin-keys.json"
        self._nursery, self._service = nursery, service

    def start(self, discovery_url=None, usual_issuer=""):
        """As a server does when it starts."""
        transport = httpx.MockTransport(self._answer)
        service = Service(discovery_url or self._service.discovery_url, usual_issuer, transport)
        ring = Keyring(service, self.cache.parent, clock=trio.current_time)
        self._nursery.start_soon(ring.run)
        return ring

    async def _answer(self, request):
        await trio.sleep(self.delay)
        status, body = self._service.answer(request.url.path)
        return httpx.Response(status, stream=httpx.ByteStream(body))


@pytest.fixture
async def rig(nursery, service, tmp_path, monkeypatch, autojump_clock):
    async def at_once(job, *arguments):  # the clock would jump while a real thread worked
        return job(*arguments)

    monkeypatch.setattr(trio.to_thread, "run_sync", at_once)
    return Rig(nursery, service, tmp_path)


async def test_nobody_is_asked_until_a_login_and_a_crowd_shares_one_answer(
    rig, service, autojump_clock
):
    ring, found = rig.start(), []
    await trio.sleep(keyring.USABLE_FOR)
    assert (service.requests, rig.cache.exists()) == ([], False)

    async def log_in():
        found.append(await ring.find("key-1"))

    rig.delay = 1
    async with trio.open_nursery() as crowd:
        for _ in range(20):
            crowd.start_soon(log_in)
            await trio.sleep(0.1)

    assert [key.issuer for key in found] == [service.url] * 20
    assert service.requests == [DISCOVERY, CONFIGURATION, KEYS]


async def test_a_new_key_is_fetched_but_strangers_cannot_cause_many_requests(
    rig, service, autojump_clock
):
    ring = rig.start()
    for second in range(300):
        assert await ring.find(f"invented-{second}") is None
        await trio.sleep(1)
    assert service.requests.count(KEYS) == 300 / keyring.REFRESH_INTERVAL

    service.rotate()
    assert await ring.find("key-2")
    assert await ring.find("key-1")


async def test_a_login_that_gives_up_does_not_waste_the_refresh(rig, service, autojump_clock):
    ring, rig.delay = rig.start(), 1
    with trio.move_on_after(0.5):
        await ring.find("key-1")

    assert await ring.find("key-1")
    assert service.requests.count(DISCOVERY) == 1


async def test_a_withdrawn_key_stops_working_and_a_restart_does_not_bring_it_back(
    rig, service, autojump_clock
):
    ring = rig.start()
    assert await ring.find("key-1")
    service.published = ["key-2"]

    await trio.sleep(keyring.FRESH_FOR - 1)
    assert await ring.find("key-1")
    await trio.sleep(2)
    assert await ring.find("key-1") is None
    assert await rig.start().find("key-1") is None


async def test_held_keys_outlast_an_outage_but_not_for_ever(rig, service, autojump_clock):
    assert await rig.start().find("key-1")
    rig.delay = float("inf")
    await trio.sleep(keyring.USABLE_FOR - 60)

    ring = rig.start()
    with trio.fail_after(keyring.PATIENCE_WITH_A_KEY + 0.1):
        assert await ring.find("key-1")
    await trio.sleep(120)
    with trio.fail_after(keyring.REFRESH_TIMEOUT + 0.1), pytest.raises(KeysUnavailable):
        await ring.find("key-1")


async def test_retries_are_bounded_and_the_server_recovers_with_the_service(
    rig, service, autojump_clock, caplog
):
    ring, service.down = rig.start(), True
    for _ in range(50):
        with pytest.raises(KeysUnavailable, match="status 503"):
            await ring.find("key-1")
    assert (len(service.requests), len(caplog.messages)) == (3, 1)

    service.down = False
    await trio.sleep(keyring.REFRESH_INTERVAL_WITHOUT_KEYS)
    assert await ring.find("key-1")


BAD_ANSWERS = {
    "status 302": (DISCOVERY, 302, b""),
    "serviceEnvironments": (DISCOVERY, 200, b'{"result": {}}'),
    "malformed": (CONFIGURATION, 200, b"<html>"),
    "Invalid port": (CONFIGURATION, 200, b'{"jwks_uri": "http://127.0.0.1:x/"}'),
    "is over": (KEYS, 200, b" " * (MAX_RESPONSE_BYTES + 1)),
    "no usable key": (KEYS, 200, b'{"keys": []}'),
}


@pytest.mark.parametrize("complaint", BAD_ANSWERS)
async def test_a_bad_answer_is_explained_and_costs_no_held_key(
    rig, service, autojump_clock, complaint
):
    ring = rig.start()
    await ring.find("key-1")
    path, status, body = BAD_ANSWERS[complaint]
    service.answers[path] = status, body
    await trio.sleep(keyring.FRESH_FOR + 1)

    with pytest.raises(KeysUnavailable, match=complaint):
        await ring.find("key-2")
    assert await ring.find("key-1")


async def test_keys_of_other_kinds_are_left_out(rig, service, autojump_clock):
    good = web_key("key-1")
    others = {
        "secret": {"kty": "oct", "k": "AAAA"},
        "short": good | {"n": good["n"][:171]},
        "for encryption": good | {"use": "enc"},
        "broken": good | {"e": 5},
    }
    keys = [key | {"kid": name} for name, key in others.items()] + [{}, good | {"x5c": "odd"}]
    service.answers[KEYS] = 200, json.dumps({"keys": keys}).encode()
    ring = rig.start()

    assert [name for name in (*others, "key-1") if await ring.find(name)] == ["key-1"]


async def test_the_usual_issuer_is_asked_when_only_discovery_is_down(rig, service, autojump_clock):
    service.answers[DISCOVERY] = 500, b""

    assert await rig.start(usual_issuer=service.issuer).find("key-1")


async def test_a_secure_discovery_cannot_lead_to_plain_http(rig, service, autojump_clock):
    with pytest.raises(KeysUnavailable, match="not an https address"):
        await rig.start(service.discovery_url.replace("http:", "https:")).find("key-1")


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"discovery_url": "http://127.0.0.1/other"}, {"keys": "spoilt"}]
)
async def test_a_cache_that_is_not_ours_is_not_trusted(rig, service, autojump_clock, change):
    await rig.start().find("key-1")
    rig.cache.write_text(json.dumps(json.loads(rig.cache.read_text()) | change))
    service.down = True

    with pytest.raises(KeysUnavailable):
        await rig.start().find("key-1")


async def test_a_cache_that_cannot_be_used_keeps_nobody_out(rig, autojump_clock, caplog):
    rig.cache.mkdir()

    assert await rig.start().find("key-1")
    assert [record.levelno for record in caplog.records] == [logging.WARNING] * 2
