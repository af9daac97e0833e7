"""The admin port over real loopback sockets, with the world stepped beside it."""

import json
import re
import socket
import struct
import time
from contextlib import asynccontextmanager
from pathlib import Path

import httpx
import numpy as np
import pytest
import trio
from prometheus_client.parser import text_string_to_metric_families

from wildrock.server.admin import metrics
from wildrock.server.admin.guard import Guard
from wildrock.server.admin.port import MAX_CONNECTIONS, AdminPort
from wildrock.server.config import ConfigError, load_settings

TOKEN = "correct-horse-battery"


@asynccontextmanager
async def serving(sim, token=""):
    async def answer():
        while True:
            port.answer_pages()
            await trio.sleep(0.001)

    with socket.create_server(("127.0.0.1", 0)) as listening:
        port = AdminPort(sim.game, listening, Guard("127.0.0.1", token))
        port.note_tick(0.004)
        client = httpx.AsyncClient(base_url=port.url, trust_env=False, verify=False)
        async with trio.open_nursery() as nursery, client:
            nursery.start_soon(port.serve)
            nursery.start_soon(answer)
            yield client
            nursery.cancel_scope.cancel()


def unpack(response):
    (length,) = struct.unpack_from("<I", response.content)
    return json.loads(response.content[4 : 4 + length]), response.content[4 + length :]


async def test_metrics_outlive_a_stall_and_health_does_not(sim, monkeypatch):
    sim.spawn("cow", (0, -60, 0))
    sim.join()
    async with serving(sim) as client:
        assert (await client.get("/healthz")).text == "OK\n"
        later = time.monotonic() + 60
        monkeypatch.setattr(metrics, "time", type("Clock", (), {"monotonic": lambda: later}))

        assert (await client.get("/healthz")).status_code == 503
        assert {
            "wildrock_entities 1.0",
            "wildrock_players 1.0",
            'wildrock_tick_seconds_bucket{le="0.0025"} 0.0',
            'wildrock_tick_seconds_bucket{le="0.005"} 1.0',
        } <= set((await client.get("/metrics")).text.splitlines())


async def test_prometheus_parses_every_metric_that_the_docs_list(sim):
    manual = (Path(__file__).parents[3] / "docs/operating/monitoring.md").read_text("utf-8")
    async with serving(sim) as client:
        families = list(text_string_to_metric_families((await client.get("/metrics")).text))

    types = {family.name: family.type for family in families}
    ours = {name for name in types if name.startswith("wildrock_") and "_created" not in name}
    assert ours == {name.removesuffix("_total") for name in re.findall(r"wildrock_\w+", manual)}
    assert types["wildrock_tick_seconds"] == "histogram"


async def test_without_a_token_only_loopback_names_are_answered(sim):
    hosts = {"localhost:1": 200, "[::1]:1": 200, "127.0.0.1.example": 403, "example": 403}
    hosts |= dict.fromkeys(("", "localhost.example", "localhost:1@example", "[::]", "0.0.0.0"), 403)
    async with serving(sim) as client:
        for host, status in hosts.items():
            assert (await client.get("/api/frame", headers={"Host": host})).status_code == status


async def test_a_token_guards_all_but_health_and_the_empty_page(sim):
    async with serving(sim, TOKEN) as client:
        for path in ("/metrics", "/api/frame", "/api/actors/1", "/api/terrain?since=0&x=0&z=0"):
            for token, status in ((TOKEN, 200), (TOKEN[:-1], 401), (f"{TOKEN}x", 401)):
                response = await client.get(path, headers={"Authorization": f"Bearer {token}"})
                assert response.status_code == status
        assert (await client.get(f"/metrics?token={TOKEN}")).status_code == 401
        assert (await client.get("/healthz")).status_code == 200
        assert "default-src 'none'" in (await client.get("/")).headers["Content-Security-Policy"]


async def test_bad_requests_and_idle_connections_lock_nobody_out(sim):
    async with serving(sim) as client:
        assert (await client.post("/metrics")).status_code == 405
        assert (await client.get("/api/terrain?since=x")).status_code == 400
        assert (await client.get("/port.py")).status_code == 404
        assert (await client.get("/", headers={"Long": "x" * 40_000})).status_code == 431
        address = ("127.0.0.1", client.base_url.port)
        idle = [await trio.open_tcp_stream(*address) for _ in range(MAX_CONNECTIONS)]

        assert (await client.get("/healthz")).status_code == 200
        assert await idle[0].receive_some() == b""
        for stream in idle:
            await stream.aclose()


async def test_a_frame_and_a_dossier_show_who_hunts_whom(sim):
    steve, zombie = sim.join(), sim.spawn("zombie", (9.5, -60, 0.5))
    sim.run_until(lambda: zombie.target)
    sim.run(6)
    async with serving(sim) as client:
        heading, arrays = unpack(await client.get("/api/frame"))
        facts = (await client.get(f"/api/actors/{zombie.runtime_id}")).json()
        assert (await client.get("/api/actors/999")).json() is None

    ids, xs, _, targets = np.frombuffer(arrays, "<i4", 4 * heading["rows"]).reshape(4, -1)
    row = list(ids).index(zombie.runtime_id)
    assert xs[row] / 32 == pytest.approx(zombie.position.x, abs=0.04)
    assert ids[targets[row]] == steve.player.runtime_id
    assert facts["target"]["name"] == "Steve"
    assert facts["path"]["points"]
    assert {goal["status"] for goal in facts["goals"]} == {"running", "blocked", "waiting"}


async def test_the_map_sends_again_only_the_chunk_that_changed(sim):
    async with serving(sim) as client:
        heading = {"more": True, "revision": 0}
        while heading["more"]:
            heading, _ = unpack(
                await client.get(f"/api/terrain?since={heading['revision']}&x=0&z=0")
            )
        for y in (-60, -59):
            sim.set_block((17, y, 2), "gold_block" if y == -60 else "water")
            heading, tile = unpack(
                await client.get(f"/api/terrain?since={heading['revision']}&x=0&z=0")
            )

            assert (heading["tiles"], struct.unpack_from("<ii", tile)) == (1, (1, 0))
            red, green, blue, depth = np.frombuffer(tile, "u1", offset=520).reshape(16, 16, 4)[1, 2]
            assert min(red, green) > 200 > blue
            assert depth == y + 60


@pytest.mark.parametrize(("address", "token"), [("0.0.0.0", ""), ("127.0.0.1", "hunter2")])
def test_a_missing_or_weak_token_stops_start_up(address, token):
    with pytest.raises(ConfigError, match="admin-token") as refusal:
        Guard(address, token)
    assert "hunter2" not in str(refusal.value)


def test_no_message_about_the_file_quotes_the_token(tmp_path, caplog):
    file = tmp_path / "server.properties"
    file.write_text(f"admin-token={TOKEN}1\nadmin-token={TOKEN}2\n")
    settings = load_settings(tmp_path, {}, {})
    file.write_text(f"admin-token: {TOKEN}\n")
    with pytest.raises(ConfigError) as refusal:
        load_settings(tmp_path, {}, {})

    assert "set again" in caplog.text
    assert TOKEN not in f"{caplog.text}{settings!r}{refusal.value}"
