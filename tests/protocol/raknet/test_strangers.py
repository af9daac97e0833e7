"""Pings, the cookie handshake and garbage, as an endpoint meets them."""

import logging
import math
import random

import pytest

from tests.protocol.raknet.support import (
    STATUS,
    connection_request,
    new_incoming_connection,
    open_request_1,
    open_request_2,
    ping,
)
from wildrock.protocol.raknet import limits
from wildrock.protocol.raknet.channel import Channel
from wildrock.protocol.raknet.endpoint import RakNetEndpoint
from wildrock.protocol.raknet.greeter import Greeter
from wildrock.protocol.rations import MAX_STATUS_REPLIES, MAX_STATUS_REPLIES_EACH
from wildrock.protocol.sessions.limits import (
    HANDSHAKE_TIMEOUT,
    IDLE_TIMEOUT,
    MAX_HALF_OPEN,
    MAX_SESSIONS,
)
from wildrock.protocol.sessions.session import Stage

SERVER = ("127.0.0.1", 19132)
CLIENT = ("127.0.0.1", 50000)


@pytest.fixture
def endpoint():
    return RakNetEndpoint(Greeter(lambda: STATUS, 19132, 19133))


def ask(endpoint, datagram, address=CLIENT, now=0.0):
    """The reply, or nothing."""
    endpoint.receive(datagram, address, now)
    return b"".join(b"".join(replies) for _, replies in endpoint.poll(now).datagrams)


def second_request(endpoint, address=CLIENT, mtu=1400, now=0.0):
    cookie = ask(endpoint, open_request_1(1400), address, now)[26:30]
    return open_request_2(cookie, SERVER, mtu, guid=7)


def test_a_ping_gets_its_time_back_with_the_advert(endpoint):
    pong = ask(endpoint, ping(time=123))

    assert pong[:9] == b"\x1c" + (123).to_bytes(8)
    assert pong[35:].startswith(b"MCPE;Wildrock;2193;")


@pytest.mark.parametrize("hosts", ["127.0.0.2", "2001:db8::{:x}"])
def test_one_hosts_pings_are_rationed_without_hurting_others(endpoint, hosts):
    answered = [ask(endpoint, ping(), (hosts.format(port), port)) for port in range(1, 1000)]

    assert sum(map(bool, answered)) == MAX_STATUS_REPLIES_EACH
    assert ask(endpoint, ping(), CLIENT)
    assert ask(endpoint, ping(), (hosts.format(1), 1), now=1.0)


def test_a_flood_of_pings_from_many_hosts_is_rationed_and_blocks_no_join(endpoint):
    hosts = [f"127.0.{number // 250}.{number % 250}" for number in range(2000)]

    answered = [ask(endpoint, ping(), (host, 1)) for host in hosts]

    assert sum(map(bool, answered)) == MAX_STATUS_REPLIES
    assert ask(endpoint, second_request(endpoint))[0] == 0x08


@pytest.mark.parametrize(("probed", "agreed"), [(576, 576), (1200, 1200), (1492, 1400)])
def test_a_probe_gets_an_mtu_and_leaves_nothing_behind(endpoint, probed, agreed):
    reply = ask(endpoint, open_request_1(probed))

    assert (reply[0], int.from_bytes(reply[-2:])) == (0x06, agreed)
    assert endpoint.deadline == math.inf


def test_another_raknet_version_is_told_ours(endpoint):
    assert ask(endpoint, open_request_1(1400, protocol=10))[:2] == b"\x19\x0b"


@pytest.mark.parametrize("protocol", [10, 11])
def test_a_probe_shorter_than_its_reply_gets_none(endpoint, protocol):
    assert not ask(endpoint, open_request_1(mtu=0, protocol=protocol))


def test_the_second_request_cannot_name_an_absurd_mtu(endpoint):
    assert not ask(endpoint, second_request(endpoint, mtu=30))
    assert int.from_bytes(ask(endpoint, second_request(endpoint, mtu=9000))[-3:-1]) == 1400


def test_a_cookie_is_good_only_at_its_own_address_and_for_a_while(endpoint):
    request = second_request(endpoint, now=9.9)

    assert not ask(endpoint, open_request_2(bytes(4), SERVER, 1400, 7), now=10)
    assert not ask(endpoint, request, ("127.0.0.2", 50000), now=10)
    assert not ask(endpoint, request, ("127.0.0.1", 50001), now=10)
    assert endpoint.deadline == math.inf
    assert ask(endpoint, request, now=19)[0] == 0x08
    assert not ask(endpoint, request, now=20)


def test_a_repeated_second_request_gets_the_same_reply(endpoint):
    request = second_request(endpoint)

    first = ask(endpoint, request)

    assert first[0] == 0x08
    assert ask(endpoint, request, now=0.5) == first


def open_from(endpoint, address):
    return ask(endpoint, second_request(endpoint, address), address)[0]


def test_a_host_that_never_finishes_displaces_only_itself_and_expires(endpoint):
    assert open_from(endpoint, CLIENT) == 0x08

    replies = [open_from(endpoint, ("127.0.0.2", port)) for port in range(MAX_SESSIONS)]

    assert replies.count(0x08) == replies.index(0x14) == limits.MAX_ARRIVALS_EACH
    assert open_from(endpoint, ("127.0.0.3", 1)) == 0x08
    expired = endpoint.poll(HANDSHAKE_TIMEOUT).sessions
    assert [session.stage for session in expired] == [Stage.CLOSED] * MAX_HALF_OPEN
    assert expired[0].address == CLIENT
    later = limits.ARRIVAL_PERIOD
    again = second_request(endpoint, ("127.0.0.2", 1), now=later)
    assert ask(endpoint, again, ("127.0.0.2", 1), later)[0] == 0x08


def test_a_newcomer_is_told_when_every_place_is_taken(endpoint, monkeypatch):
    monkeypatch.setattr("wildrock.protocol.raknet.endpoint.MAX_SESSIONS", 1)
    open_from(endpoint, CLIENT)
    channel = Channel(1372)
    channel.sender.send(connection_request(7))
    channel.sender.send(new_incoming_connection(SERVER))
    ask(endpoint, *channel.poll(0.0))

    assert open_from(endpoint, ("127.0.0.2", 1)) == 0x14


def test_garbage_from_a_stranger_gets_no_reply_and_no_log_line(endpoint, caplog):
    caplog.set_level(logging.DEBUG)
    rng = random.Random(1)

    for first_byte in range(256):
        for size in (0, 1, 20, 40, 1400):
            assert not ask(endpoint, bytes([first_byte]) + rng.randbytes(size))
    assert not ask(endpoint, b"")

    assert not caplog.records


def mutate(datagram, rng):
    mutant = bytearray(datagram)
    for _ in range(rng.randint(1, 3)):
        mutant[rng.randrange(min(len(mutant), 40))] = rng.choice((0, 0xFF, rng.randrange(256)))
    return bytes(mutant[: rng.choice((len(mutant), rng.randrange(len(mutant))))])


def test_mutated_conversations_raise_nothing_and_leave_nothing_behind(endpoint):
    rng = random.Random(2)
    peer = Channel(548)
    conversation = []
    for message in (
        connection_request(7),
        new_incoming_connection(SERVER),
        bytes(9),
        b"\xfe" + bytes(1200),
        b"\xfe\x01",
    ):
        peer.sender.send(message)
        conversation += peer.poll(0)
    conversation += [bytes.fromhex("a0000101000000"), bytes.fromhex("c0000100000000020000")]
    sessions = set()

    for now in range(1500):
        address = ("127.0.0.1", 1000 + now)
        request = second_request(endpoint, address, now=now)
        for datagram in (ping(), open_request_1(576), request, *conversation):
            endpoint.receive(
                mutate(datagram, rng) if rng.random() < 0.2 else datagram, address, now
            )
            sessions.update(endpoint.poll(now).sessions)
    endpoint.poll(now + IDLE_TIMEOUT)

    assert {session.stage for session in sessions} == {Stage.CLOSED}
    assert {session.ending.fault for session in sessions} == {True, False}
