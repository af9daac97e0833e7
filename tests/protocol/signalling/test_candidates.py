import socket
import threading

import pytest
import trio

from wildrock.protocol.nethernet.signalling import Advertised, CandidateFinder, candidates, names
from wildrock.protocol.nethernet.signalling.sdp import Candidate, write_candidates

LOCAL, NEIGHBOUR, PUBLIC, STRANGER = "172.17.0.2", "192.168.1.9", "93.184.216.34", "93.184.216.99"


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """Stands in for the system's resolver. An event among the records makes a lookup hang."""
    records = {"play.example.org": PUBLIC, "nas.home": "192.168.1.5"}

    def getaddrinfo(host, *_, **__):
        if isinstance(records.get(host), threading.Event):
            records[host].wait()
        if not isinstance(records.get(host), str):
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_DGRAM, 0, "", (records[host], 0))]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return records


async def places(finder, typed="", client=STRANGER, local=LOCAL):
    return [f"{each.host} {each.port}" for each in await finder.find(local, client, typed)]


def finder(*advertised):
    return CandidateFinder(19132, advertised, every_interface=True)


@pytest.mark.parametrize(
    ("typed", "client", "expected"),
    [
        (f"{LOCAL}:19132", NEIGHBOUR, []),
        (f"{PUBLIC}:30000", STRANGER, [f"{PUBLIC} 30000", f"{PUBLIC} 19132"]),
        ("[2001:db8::1]:19132", STRANGER, ["2001:db8::1 19132"]),
        ("Play.Example.org", STRANGER, [f"{PUBLIC} 19132"]),
        ("nas.home:19132", NEIGHBOUR, ["192.168.1.5 19132"]),
        ("nas.home:19132", STRANGER, []),
        *((junk, STRANGER, []) for junk in ["nobody.example", "[", "a:b", "0.0.0.0:1", ":99999"]),
    ],
)
async def test_the_answer_names_our_own_address_and_the_typed_one(typed, client, expected):
    assert await places(finder(), typed, client) == [f"{LOCAL} 19132", *expected]


@pytest.mark.parametrize(
    ("advertised", "expected"),
    [
        (Advertised("nas.home", 5), "192.168.1.5 5"),
        (Advertised("198.51.100.1"), "198.51.100.1 30000"),
        (Advertised(port=5), f"{PUBLIC} 5"),
    ],
)
async def test_what_the_owner_advertises_is_completed_by_what_was_typed(advertised, expected):
    assert (await places(finder(advertised), f"{PUBLIC}:30000"))[1] == expected


@pytest.mark.parametrize("local", ["127.0.0.1", "fe80::1"])
async def test_a_player_who_came_where_webrtc_cannot_is_also_given_the_lan_address(
    monkeypatch, local
):
    monkeypatch.setattr(candidates, "local_address_towards", lambda _: LOCAL)

    found = await places(finder(), "", local, local)

    assert found == [f"{local} 19132", f"{LOCAL} 19132"]


async def test_a_dynamic_name_is_followed_and_outlives_a_failed_lookup(dns, mock_clock):
    ours = finder(Advertised("play.example.org"))
    seen = []
    for record, wait in ((PUBLIC, 0), (STRANGER, 1), (STRANGER, 60), (None, 61)):
        dns["play.example.org"] = record
        mock_clock.jump(wait)
        seen.append((await places(ours))[1].split()[0])

    assert seen == [PUBLIC, PUBLIC, STRANGER, STRANGER]


async def test_strangers_names_that_never_resolve_do_not_hold_up_the_owners(dns, monkeypatch):
    ours = finder(Advertised("play.example.org"))
    dns["slow.example"] = hang = threading.Event()
    try:
        with monkeypatch.context() as impatient:
            impatient.setattr(names, "_PATIENCE", 0.01)
            async with trio.open_nursery() as nursery:
                for _ in range(50):
                    nursery.start_soon(ours._strangers_names.addresses_of, "slow.example")

        assert await places(ours) == [f"{LOCAL} 19132", f"{PUBLIC} 19132"]
    finally:
        hang.set()


def test_a_forwarded_address_is_written_as_reflexive():
    assert write_candidates([Candidate(LOCAL, 1), Candidate(PUBLIC, 2, forwarded=True)]) == [
        f"candidate:1 1 udp 2130706431 {LOCAL} 1 typ host",
        f"candidate:2 1 udp 1694498559 {PUBLIC} 2 typ srflx raddr 0.0.0.0 rport 9",
    ]
