"""From an invitation to an open link, and what strangers can and cannot do meanwhile."""

import itertools
import random
from dataclasses import replace
from datetime import datetime

import pytest
import trio
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256

from tests.protocol.nethernet.support import CERTIFICATE, INVITATION, UFRAG, NetherNetClient
from tests.protocol.webrtc.support import binding_request
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nethernet import limits
from wildrock.protocol.sessions import limits as session_limits
from wildrock.protocol.sessions.limits import MAX_HALF_OPEN
from wildrock.protocol.transport import LinkClosed
from wildrock.protocol.webrtc.certificate import Certificate
from wildrock.protocol.webrtc.dtls import Dtls
from wildrock.protocol.webrtc.limits import MAX_PATHS


async def assert_talks(client, link):
    with trio.fail_after(5):
        client.send(b"ping")
        assert await link.receive() == b"ping"
        link.send(b"pong")
        assert await client.receive() == b"pong"


async def replies_to(rig, port, *datagrams):
    port.send_burst(list(datagrams), rig.address)
    await trio.sleep(0.5)
    with trio.move_on_after(0.01):
        return [datagram for datagram, _ in await port.receive_burst()]
    return []


async def test_a_link_has_the_offers_key_and_the_address_of_the_datagrams(rig, autojump_clock):
    key = ec.generate_private_key(ec.SECP384R1()).public_key()

    client, link = await rig.join(client_key=key)

    assert (link.client_key, link.needs_encryption) == (key, False)
    assert link.address == client.port.getsockname()
    await assert_talks(client, link)
    await trio.sleep(20)
    assert not rig.unreached


async def test_a_client_may_come_to_any_port(rig, autojump_clock, nursery):
    client = NetherNetClient(nursery, rig.network.bind("::1"), rig.ipv6_port.getsockname())

    await assert_talks(*await rig.join(client))

    assert not rig.port.sent


@pytest.mark.parametrize("lost", range(8))
@pytest.mark.parametrize("side", ["client", "server"])
async def test_a_lost_datagram_of_the_handshake_is_repaired(rig, autojump_clock, side, lost):
    """The loss of DTLS's last flight needs the real clock, and is in test_sockets.py."""
    client = rig.client()
    port = client.port if side == "client" else rig.port
    send, counter = port.send_burst, itertools.count()
    port.send_burst = lambda datagrams, address: send(
        [each for each in datagrams if each[0] == 20 or next(counter) != lost], address
    )

    await assert_talks(*await rig.join(client))


@pytest.mark.parametrize(
    "fingerprints",
    [
        (("sha-256", Certificate().fingerprint),),
        (("sha-512", CERTIFICATE.fingerprint),),
        (("nonsense", CERTIFICATE.fingerprint),),
        (),
    ],
)
async def test_a_certificate_that_the_offer_did_not_name_gets_no_link(
    rig, autojump_clock, fingerprints
):
    client = rig.client()
    client.start(rig.listener.expect(client.invitation(fingerprints=fingerprints)))

    with trio.fail_after(1), pytest.raises(LinkClosed):
        await client.receive()

    assert rig.links.statistics().current_buffer_used == 0
    assert not any(datagram[0] == 23 for datagram in rig.port.sent)
    assert rig.failures == [
        "the DTLS certificate is not the one that the offer named, during the DTLS handshake"
    ]


async def test_one_matching_fingerprint_in_any_case_is_enough(rig, autojump_clock):
    fingerprints = (("sha-1", "00"), ("SHA-256", CERTIFICATE.fingerprint.lower()))

    await assert_talks(*await rig.join(fingerprints=fingerprints))


async def test_nothing_is_sent_to_a_stranger(rig, autojump_clock):
    credentials = rig.listener.expect(INVITATION)
    ufrag, password = credentials.ufrag, credentials.password
    rng = random.Random(1)

    await replies_to(
        rig,
        rig.network.bind(),
        binding_request(f"{ufrag}:{UFRAG}", "a guess"),
        binding_request(f"{ufrag}:other", password),
        binding_request(f"other:{UFRAG}", password),
        *(binding_request(f"{ufrag}:{UFRAG}", password)[:size] for size in range(60)),
        *(bytes([first]) + rng.randbytes(first) for first in range(256)),
    )
    await trio.sleep(limits.UNREACHED_AFTER)

    assert not rig.port.sent
    assert rig.unreached == [INVITATION]
    assert not rig.failures


async def test_a_client_that_was_reported_unreached_may_still_join(rig, autojump_clock):
    client = rig.client()
    credentials = rig.listener.expect(INVITATION)
    await trio.sleep(limits.UNREACHED_AFTER - 0.1)
    assert not rig.unreached
    await trio.sleep(limits.INVITATION_LIFETIME - limits.UNREACHED_AFTER)

    await client.connect(credentials)

    assert rig.unreached == [INVITATION]


async def test_an_invitation_expires(rig, autojump_clock):
    credentials = rig.listener.expect(INVITATION)
    await trio.sleep(limits.INVITATION_LIFETIME + 0.1)

    with pytest.raises(trio.TooSlowError):
        await rig.client().connect(credentials)

    assert not rig.port.sent


async def test_checks_alone_do_not_keep_a_place(rig, autojump_clock):
    credentials, port = rig.listener.expect(INVITATION), rig.network.bind()
    name = f"{credentials.ufrag}:{UFRAG}"

    answered = [
        bool(await replies_to(rig, port, binding_request(name, credentials.password)))
        for _ in range(2 * int(limits.CONNECT_TIMEOUT) + 2)
    ]

    assert answered[0]
    assert not answered[-1]


@pytest.mark.parametrize("hosts", ["127.0.0.9", "2001:db8::{:x}"])
async def test_a_flood_of_offers_displaces_only_its_own(rig, autojump_clock, hosts):
    playing = await rig.join(signalled_from=(hosts.format(0), 1))
    honest = rig.listener.expect(INVITATION)

    flood = [
        rig.listener.expect(replace(INVITATION, signalled_from=(hosts.format(number), number)))
        for number in range(2 * MAX_HALF_OPEN)
    ]

    await rig.client().connect(honest)
    await rig.client().connect(flood[-1])
    await assert_talks(*playing)
    with pytest.raises(trio.TooSlowError):
        await rig.client().connect(flood[0])
    assert len(rig.unreached) == MAX_HALF_OPEN - 2


async def test_a_session_beyond_the_limit_is_ended(rig, autojump_clock, monkeypatch):
    monkeypatch.setattr(session_limits, "MAX_SESSIONS", 1)
    first = await rig.join()

    rig.client().start(rig.listener.expect(INVITATION))

    with pytest.raises(LinkClosed, match="too many"):
        await (await rig.links.receive()).receive()
    await assert_talks(*first)


async def test_a_player_whose_address_changes_plays_on(rig, autojump_clock):
    client, link = await rig.join()

    for _ in range(MAX_PATHS + 2):
        client.move_to(rig.network.bind())
        await assert_talks(client, link)


async def test_a_client_cannot_point_its_traffic_at_an_address_that_it_only_forges(
    rig, autojump_clock
):
    client, link = await rig.join()
    victim, own = rig.network.bind(), client.port.send_burst
    client.port.send_burst = victim.send_burst  # it still reads at its own address
    victim.send_burst([client.check(nominate=True)], rig.address)

    client.send(b"ping")
    assert await link.receive() == b"ping"
    link.send(bytes(500_000))
    assert await client.receive() == bytes(500_000)

    assert sum(map(len, await replies_to(rig, victim))) < 1000
    client.port.send_burst = own
    await assert_talks(client, link)


async def test_a_client_that_never_proves_its_address_gets_no_link(rig, autojump_clock):
    client = rig.client()
    client.sctp._control = lambda *_: True  # it answers no heartbeat, as if it saw none
    client.start(rig.listener.expect(client.invitation()))
    await trio.sleep(limits.CONNECT_TIMEOUT + 1)

    assert rig.links.statistics().current_buffer_used == 0
    assert rig.failures == ["timed out, after the DTLS handshake"]


@pytest.mark.parametrize("broken", ["_handle", "_transmit"])
async def test_a_bug_in_one_session_ends_only_that_one(rig, autojump_clock, caplog, broken):
    bystander = await rig.join()

    for _ in range(2):
        client, link = await rig.join()
        setattr(link._session, broken, lambda *_: 1 / 0)
        client.send(b"boom")
        await trio.sleep(1)
        assert "internal error: ZeroDivisionError" in link._session.ending.reason

    await assert_talks(*bystander)
    assert [record.levelname for record in caplog.records] == ["ERROR"]


async def test_an_eavesdroppers_copies_attract_nothing(rig, autojump_clock):
    client, link = await rig.join()

    assert not await replies_to(rig, rig.network.bind(), *client.port.sent)
    await assert_talks(client, link)


async def test_an_invited_client_cannot_take_a_players_address(rig, autojump_clock):
    client, link = await rig.join()
    credentials = rig.listener.expect(INVITATION)
    forged = binding_request(f"{credentials.ufrag}:{UFRAG}", credentials.password, nominate=True)

    client.port.send_burst([forged], rig.address)

    await assert_talks(client, link)


async def test_a_crashed_client_may_return_from_the_same_address(rig, autojump_clock):
    crashed, _ = await rig.join(rig.client(port=40001))
    crashed.vanish()
    await trio.sleep(limits.ADDRESS_TENURE + 0.1)

    client, link = await rig.join(rig.client(port=40001))
    await trio.sleep(15)

    await assert_talks(client, link)


async def test_garbage_forged_from_a_players_address_does_no_harm(rig, autojump_clock):
    client, link = await rig.join()
    rng = random.Random(1)
    genuine = list(client.port.sent)

    for kind, epoch, size in itertools.product(range(20, 27), range(3), (0, 1, 2, 23, 24, 99)):
        header = bytes([kind, 0xFE, 0xFD, 0, epoch]) + rng.randbytes(6) + size.to_bytes(2)
        client.port.send_burst([header + rng.randbytes(size)], rig.address)
    for _ in range(1000):
        changed = bytearray(rng.choice(genuine))
        changed[rng.randrange(rng.choice((13, len(changed))))] = rng.randrange(256)
        client.port.send_burst([bytes(changed[: rng.choice((20, 2000))])], rig.address)

    await assert_talks(client, link)


def test_a_certificate_with_a_chain_to_verify_is_refused():
    key, theirs = ec.generate_private_key(ec.SECP256R1()), Certificate()
    root, leaf = (x509.Name.from_rfc4514_string(f"CN={name}") for name in ("root", "leaf"))
    life = datetime(2020, 1, 1), datetime(2120, 1, 1)
    own, issuers = (
        x509.CertificateBuilder(root, name, key.public_key(), 1, *life).sign(key, SHA256())
        for name in (leaf, root)
    )
    theirs.context.use_certificate(own)
    theirs.context.use_privatekey(key)
    theirs.context.add_extra_chain_cert(issuers)
    server = Dtls(CERTIFICATE, [("sha-256", own.fingerprint(SHA256()).hex(":"))])
    client = Dtls(theirs, INVITATION.fingerprints, is_client=False)
    client.receive(*server.poll(0))

    with pytest.raises(ProtocolError, match="certificate verify failed"):
        server.receive(b"".join(client.poll(0)))
