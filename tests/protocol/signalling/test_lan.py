import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.protocol.signalling.support import CLIENT, STATUS, Desk, offer, seal, unseal
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nethernet.signalling import LanSignalling, lan_packets

SEARCH, ADVERT, MESSAGE = range(3)
PLAYER = 2**64 - 2


def lan_of(desk, only_address=""):
    return LanSignalling(desk.answerer, lambda: STATUS, desk, only_address)


async def find(lan):
    """The server's id and its advert."""
    (reply,) = await lan.replies_to(seal(SEARCH, PLAYER), CLIENT)
    kind, server, body = unseal(reply)
    assert (kind, int.from_bytes(body[:4], "little")) == (ADVERT, len(body) - 4)
    return server, bytes.fromhex(body[4:].decode())


async def say(lan, server, text):
    # The stated length falls short, as the game's sometimes does.
    body = struct.pack("<QI", server, len(text) // 2) + text.encode()
    replies = [unseal(reply) for reply in await lan.replies_to(seal(MESSAGE, PLAYER, body), CLIENT)]
    for kind, sender, body in replies:
        assert (kind, sender) == (MESSAGE, server)
        assert body[:12] == struct.pack("<QI", PLAYER, len(body) - 12)
    return [body[12:].decode() for _, _, body in replies]


@pytest.mark.parametrize(("online", "self_signed"), [(True, b"\0"), (False, b"\1")])
async def test_the_advert_has_the_games_layout(online, self_signed):
    _, advert = await find(lan_of(Desk(online)))

    start = b"\7\6Meadow\xe2\x22\x071.26.60\4Home\6\x28\2\0\0\1" + self_signed + b"\x10"
    assert advert[: len(start)] == start
    assert advert[len(start) + 16 :] == b"\x08"


async def test_an_offer_gets_an_answer_and_its_candidates_and_chatter_gets_nothing():
    desk = Desk()
    lan = lan_of(desk)
    server, _ = await find(lan)

    answer, candidate = await say(lan, server, f"CONNECTREQUEST 77 {offer()}")

    assert answer.startswith("CONNECTRESPONSE 77 v=0\r\n")
    assert candidate == "CANDIDATEADD 77 candidate:1 1 udp 2130706431 127.0.0.1 19132 typ host"
    for chatter in ("Ping", "", "CANDIDATEADD 77 candidate:1", "CONNECTERROR 77 9"):
        assert await say(lan, server, chatter) == []
    assert await say(lan, server + 1, f"CONNECTREQUEST 78 {offer()}") == []
    assert len(desk.invitations) == 1
    assert desk.told[-1] == "gave up with NetherNet error 9"


async def test_a_refusal_carries_the_games_error_code():
    lan = lan_of(Desk(online=True))
    server, _ = await find(lan)

    assert await say(lan, server, f"CONNECTREQUEST 1 {offer()}") == ["CONNECTERROR 1 37"]
    assert await say(lan, server, "CONNECTREQUEST 2 hello") == ["CONNECTERROR 2 13"]


async def test_only_the_lan_that_the_server_listens_on_is_answered(monkeypatch):
    route = "wildrock.protocol.nethernet.signalling.lan.local_address_towards"
    monkeypatch.setattr(route, lambda _: "192.168.1.5")
    search, neighbour = seal(SEARCH, PLAYER), ("192.168.1.9", 7551)

    assert await lan_of(Desk(), "192.168.1.5").replies_to(search, neighbour)
    assert not await lan_of(Desk(), "10.0.0.5").replies_to(search, neighbour)
    assert not await lan_of(Desk()).replies_to(search, ("93.184.216.34", 7551))


@given(st.binary(max_size=100) | st.binary(max_size=11).map(lambda body: seal(MESSAGE, 1, body)))
def test_junk_and_short_messages_are_refused(datagram):
    with pytest.raises(ProtocolError):
        lan_packets.decode(datagram)
