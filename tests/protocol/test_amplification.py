"""Whoever forges a victim's address gains little by it, on every UDP path.

Pongs are rationed in raknet/test_strangers.py.
"""

import pytest
import trio

from tests.protocol.nethernet.conftest import Rig as NetherNetRig
from tests.protocol.nethernet.support import INVITATION, UFRAG, NetherNetClient
from tests.protocol.nethernet.test_joining import assert_talks
from tests.protocol.raknet import support as raknet
from tests.protocol.raknet.conftest import Rig as RakNetRig
from tests.protocol.signalling.support import CLIENT, Desk, offer, seal
from tests.protocol.signalling.test_lan import MESSAGE, PLAYER, SEARCH, find, lan_of
from tests.protocol.webrtc.support import binding_request
from wildrock.protocol.nethernet.signalling import lan
from wildrock.protocol.raknet.channel import Channel
from wildrock.protocol.rations import MAX_STATUS_REPLIES_EACH
from wildrock.protocol.webrtc.limits import AMPLIFICATION

VICTIM = "203.0.113.9"


def size(datagrams):
    return sum(map(len, datagrams))


async def bytes_reaching(port):
    """In a minute, which outlasts every handshake."""
    total = 0
    with trio.move_on_after(60):
        while True:
            total += size(datagram for datagram, _ in await port.receive_burst())
    return total


async def test_a_raknet_handshake_without_its_cookie_gets_less_than_it_sent(
    nursery, autojump_clock
):
    rig = RakNetRig(nursery)
    victim, channel = rig.network.bind(VICTIM), Channel(1372)
    channel.sender.send(raknet.connection_request(7))
    probes = [raknet.open_request_1(mtu, version) for mtu in (0, 400) for version in (10, 11)]
    guess = raknet.open_request_2(bytes(4), rig.address, 1400, 7)

    for forged in (*probes, guess, *channel.poll(0)):
        victim.send_burst([forged], rig.address)
        assert await bytes_reaching(victim) < len(forged)


@pytest.mark.parametrize("checks", [1, 30])
async def test_ice_checks_do_not_buy_twenty_seconds_of_dtls_hellos(nursery, autojump_clock, checks):
    rig = NetherNetRig(nursery)
    ours, victim = rig.listener.expect(INVITATION), rig.network.bind(VICTIM)

    for _ in range(checks):
        victim.send_burst([binding_request(f"{ours.ufrag}:{UFRAG}", ours.password)], rig.address)

    assert 0 < await bytes_reaching(victim) <= AMPLIFICATION * size(victim.sent)


@pytest.mark.parametrize("after", [0.07, 0.11, 1.0], ids=["in DTLS", "in SCTP", "in play"])
async def test_a_client_that_nominates_a_victim_cannot_have_it_pestered(
    nursery, autojump_clock, after
):
    rig = NetherNetRig(nursery)
    client, victim = rig.client(), rig.network.bind(VICTIM)
    client.start(rig.listener.expect(INVITATION))
    await trio.sleep(after)

    client.vanish()
    await trio.sleep(0.001)
    victim.send_burst([client.check(nominate=True)], rig.address)

    assert 0 < await bytes_reaching(victim) <= AMPLIFICATION * size(victim.sent)


@pytest.mark.parametrize("seed", range(4))
async def test_a_player_who_signalled_through_a_proxy_joins_on_that_credit_despite_loss(
    nursery, autojump_clock, seed
):
    rig = NetherNetRig(nursery)
    rig.network.conditions = raknet.LOSSY
    rig.network._random.seed(seed)
    client = NetherNetClient(nursery, rig.network.bind("203.0.113.1"), rig.address)
    # Only the server's are lost: OpenSSL repairs the client's last flight by the real clock.
    client.port.send_burst = lambda datagrams, address: [
        rig.port.expect(trio.current_time() + 0.02, datagram, client.port.getsockname())
        for datagram in datagrams
    ]

    _, link = await rig.join(client)
    await assert_talks(client, link)
    client.move_to(rig.network.bind("203.0.113.2"))
    await assert_talks(client, link)


async def test_lan_adverts_are_rationed(autojump_clock):
    signalling, search = lan_of(Desk()), seal(SEARCH, PLAYER)

    answered = [await signalling.replies_to(search, CLIENT) for _ in range(50)]

    assert sum(map(bool, answered)) == MAX_STATUS_REPLIES_EACH
    assert await signalling.replies_to(search, ("127.0.0.2", 1))
    await trio.sleep(1)
    assert await signalling.replies_to(search, CLIENT)


async def test_a_lan_offer_that_is_pared_down_gets_no_long_answer(autojump_clock):
    desk = Desk()
    signalling = lan_of(desk)
    server, _ = await find(signalling)
    needed = ("v=", "m=", "a=ice-ufrag", "a=fingerprint")
    pared = "\n".join(line for line in offer().split("\r\n") if line.startswith(needed))

    for text in (offer(), pared, "hello"):
        body = server.to_bytes(8, "little") + bytes(4) + f"CONNECTREQUEST 1 {text}".encode()
        request = seal(MESSAGE, PLAYER, body)
        replies = await signalling.replies_to(request, CLIENT)
        assert size(replies) <= lan.AMPLIFICATION * len(request)
    assert len(desk.invitations) == 2
