"""NetherNet, with libwebrtc and with gophertunnel's pion, between machines of the test's own."""

import math
from contextlib import ExitStack

import pytest

from tests.benchmarks import joins
from tests.e2e.golem import check_download, install_golem
from tests.e2e.harness import VERSIONS, Bot, Gopher, network
from tests.e2e.harness.network import PORT, PUBLIC_IP, SERVER_IP, SERVER_IPV6, TCP_ONLY_PORT
from tests.e2e.harness.sight import PLAYER
from tests.e2e.story import BEEF, play_story
from tests.server.network.certificates import write_certificate
from tests.server.network.support import new_key, public_text
from tests.server.signin.support import KeyService
from wildrock.protocol.binary import Reader
from wildrock.server.network.keys import IdentityKey


@pytest.fixture
def build():
    with ExitStack() as built:
        yield built.enter_context


@pytest.fixture
def lan(build):
    return build(network.lan())


def at(site, address=None):
    """The options of a client who types the site's address."""
    return {"on": site.client, "nethernet": address or site.address}


def refusal_of(site, **options):
    """Why a bot never got as far as a Login."""
    with Bot(PORT, **options, on=site.client) as bot:
        return bot.expect("ended")


def test_the_story_on_libwebrtc_a_join_on_the_servers_own_machine_and_a_kick(
    lan, data, launch, join
):
    pack = install_golem(data)
    server = launch({"packet-trace": "true"}, on=lan.server).wait_until_started()

    alex = join(server, "Alex", "1.26.60", **at(lan))
    check_download(alex, pack)
    play_story(server, alex)
    join(server, "Owner", decode=False, on=lan.server, nethernet=f"127.0.0.1:{PORT}")
    server.write("kick Alex Time for bed")

    assert "Time for bed" in alex.expect("disconnect")["message"]
    assert alex.expect("status")["url"].startswith("http://")
    assert alex.expect("answer")["key"] == public_text(IdentityKey(server.data).key)
    for step in ("declined TLS", "GET /v1/join .*200", f"send UDP to {SERVER_IP}:{PORT}", "Login"):
        server.wait_for_log(f"^Trace .*{step}")
    assert [line for line in server.lines if "eyJ" in line] == []  # how encoded JSON begins


def test_the_story_through_a_nat_with_a_two_megabyte_login_and_advice_about_udp(
    build, launch, join
):
    site = build(network.behind_nat())
    server = launch(on=site.server).wait_until_started()
    dead_end = f"{PUBLIC_IP}:{TCP_ONLY_PORT}"

    with Bot(PORT, "Lost", decode=False, **at(site, dead_end)):
        alex = join(server, padding=1_900_000, **at(site))
        assert alex.traffic()["largest_batch_sent"] > 2_000_000
        play_story(server, alex)

        assert dead_end in server.wait_for_log("none has arrived.*forward UDP port").string


def test_the_story_with_five_percent_loss_and_a_long_round_trip(build, launch, join):
    site = build(network.far_apart(loss=0.05, round_trip=0.1))
    server = launch(on=site.server).wait_until_started()

    alex = join(server, **at(site))
    play_story(server, alex)
    server.write("kick Alex Time for bed")

    assert "Time for bed" in alex.expect("disconnect")["message"]
    assert 0.02 < site.wire.lost / site.wire.carried < 0.1


def test_the_story_on_gophertunnel_through_a_udp_port_that_the_owner_advertises(build, launch):
    site = build(network.behind_nat(udp_port=31000))
    settings = {"transport": "nethernet", "server-udp-ports": f"{PUBLIC_IP}:31000:{PORT}"}
    server = launch(settings, on=site.server).wait_until_started()
    with Gopher(PORT, "Gopher", **at(site)) as gopher:
        gopher.expect("spawned")
        server.wait_for_log("Gopher joined")
        gopher.walk_to(-1.5, 0.5)
        gopher.expect("LevelChunk", lambda chunk: chunk["Position"] == [-5, 0])

        server.command("time set midnight", expect="Set the time")
        server.command("summon zombie 4.5 -60 0.5", expect="Summoned")
        gopher.expect("UpdateAttributes", lambda update: health_in(update) < 20)
        server.command("kill @e[type=zombie]", expect="Killed")

        server.command("give Gopher netherite_sword", expect="Gave")
        server.command("summon cow -1.5 -60 2.5", expect="Summoned")
        cow = gopher.expect("AddActor", lambda actor: actor["EntityType"] == "minecraft:cow")
        items = gopher.expect("ItemRegistry")["Items"]
        beef_id = next(item["RuntimeID"] for item in items if item["Name"] == BEEF)

        def is_beef(field):
            return lambda packet: packet[field]["Stack"]["NetworkID"] == beef_id

        drop = chase(gopher, cow, "AddItemActor", is_beef("Item"), hit=True)
        chase(gopher, drop, "InventorySlot", is_beef("NewItem"))

        server.write("kick Gopher Time for bed")
        assert "Time for bed" in gopher.expect("closed")


def health_in(update):
    values = [each["Value"] for each in update["Attributes"] if each["Name"] == "minecraft:health"]
    return min(values, default=math.inf)


def chase(gopher, actor, until, where, *, hit=False):
    """Follow an actor until a packet of that kind passes the test, and return the packet."""
    runtime_id = actor["EntityRuntimeID"]
    for _ in range(300):
        if packet := next(filter(where, gopher.received(until)), None):
            return packet
        moves = gopher.received("MoveActorAbsolute")
        x, _, z = [actor, *(m for m in moves if m["EntityRuntimeID"] == runtime_id)][-1]["Position"]
        gopher.walk_to(x, z)
        if hit:
            gopher.write(f"attack {runtime_id}")
    pytest.fail(f"the chase brought no {until}")


def test_players_meet_by_raknet_by_https_on_ipv6_and_from_the_lan_list(lan, data, launch, join):
    certificate = write_certificate(data / "site.pem", SERVER_IPV6)
    settings = {"tls-certificate": "site.pem", "server-name": "Meadow", "gamemode": "adventure"}
    server = launch(settings, on=lan.server).wait_until_started()

    old = join(server, "Old", VERSIONS[0], on=lan.server)
    far = join(server, "Far", ca=certificate, identity="none", **at(lan, f"[{SERVER_IPV6}]:{PORT}"))
    near = join(server, "Near", VERSIONS[1], **at(lan, "lan"))

    assert far.expect("status") == {
        "url": f"https://[{SERVER_IPV6}]:{PORT}/v1/join",
        "name": "Meadow",
        "level": "Bedrock level",
        "protocol": 2225,
        "version": "1.26.60",
        "players": 1,
        "maxPlayers": 10,
        "gameType": 2,
    }
    advert = Reader(bytes.fromhex(near.expect("advert")))
    assert (advert.u8(), advert.string(), advert.svarint()) == (7, "Meadow", 2225)
    for walker, watcher, x in ((old, far, 2.5), (far, near, 3.5), (near, old, 4.5)):
        seen = watcher.wait_for_actor(PLAYER, walker.name)
        walker.walk_to((x, -60, 0.5))
        watcher.wait_until(lambda: abs(seen.position[0] - x) < 0.01, "seeing the walk")  # noqa: B023

    server.stop()
    assert {bot.expect("disconnect")["message"] for bot in (old, far, near)} == {"Server closed"}


def test_online_mode_admits_tokens_on_both_transports_and_only_with_their_own_keys(
    lan, build, launch, join
):
    with lan.server.entered():
        service = build(KeyService())
    settings = {"auth-discovery-url": service.discovery_url}
    server = launch(settings, offline=False, on=lan.server).wait_until_started()

    def account(name, xuid):
        return {"name": name, "sign_in": lambda cpk: service.mint(new_key(), name, xuid, cpk=cpk)}

    alex = join(server, **account("Alex", "2535400000000001"), **at(lan))
    join(server, **account("Sam", "2535400000000002"), on=lan.server)
    alex.wait_for_actor(PLAYER, "Sam")

    with Bot(PORT, **account("Thief", "2535400000000003"), identity="other", **at(lan)) as thief:
        thief.expect("disconnect")
        assert thief.received("play_status") == []
    server.wait_for_log("^Disconnected .*key")
    assert refusal_of(lan, nethernet=lan.address, identity="none").startswith("403")
    assert refusal_of(lan, nethernet="lan", identity="none") == "connecterror:37"


def test_joins_and_leaves_leave_nothing_behind(lan, data):
    before, after = joins.measure(lan, data, visits=20)

    assert joins.left_behind(before, after, visits=20) == {}
