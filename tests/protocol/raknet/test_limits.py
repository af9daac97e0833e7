"""A peer that breaks the protocol or a limit loses its own link, and nothing else happens."""

import logging

import pytest
import trio

from tests.protocol.raknet.support import DEAD
from wildrock.protocol.raknet.acks import decode_acks
from wildrock.protocol.raknet.frames import Frame, Reliability, Split, encode_datagram, encode_frame
from wildrock.protocol.raknet.limits import MAX_ACK_ENTRIES
from wildrock.protocol.raknet.sender import Sender
from wildrock.protocol.sessions.limits import DATAGRAM_BURST, MAX_BACKLOG_BYTES
from wildrock.protocol.transport import LinkClosed

BODY = b"\xfe" + bytes(1299)
ORDERED = Reliability.RELIABLE_ORDERED


def datagrams_of(frames):
    """One datagram for each frame, numbered past those of the handshake."""
    return [encode_datagram(10 + n, [encode_frame(frame)]) for n, frame in enumerate(frames)]


def parts(*splits):
    return datagrams_of(Frame(BODY, split=split) for split in splits)


OFFENCES = {
    "ends inside a header": lambda: [b"\x84\x00"],
    "longer than its datagram": lambda: [bytes.fromhex("84 0a0000 00 0100 fe")],
    "empty frame": lambda: datagrams_of([Frame(b"")]),
    "message 0x00 is cut short": lambda: datagrams_of([Frame(b"\x00\x01")]),
    "channel 32": lambda: datagrams_of([Frame(BODY, ORDERED, 5, channel=32)]),
    "acknowledgement is cut short": lambda: [bytes.fromhex("c0 0002 01 000000")],
    "backwards": lambda: [bytes.fromhex("a0 0001 00 050000 010000")],
    "16777216 datagrams": lambda: [bytes.fromhex("c0 0001 00 000000 ffffff")],
    "19998 ahead": lambda: datagrams_of([Frame(BODY, Reliability.RELIABLE, 20_000)]),
    "29998 ahead": lambda: datagrams_of([Frame(BODY, ORDERED, 5, order_index=30_000)]),
    "part 2 of a message with 2": lambda: parts(Split(2, 0, 2)),
    "in 4000000000 parts": lambda: parts(Split(4_000_000_000, 0, 0)),
    "disagree": lambda: parts(Split(2, 0, 0), Split(3, 0, 1)),
    "unfinished messages": lambda: parts(*(Split(2, n, 0) for n in range(513))),
    "message of more than": lambda: parts(*(Split(4000, 0, n) for n in range(4000))),
    "wait for missing data": lambda: datagrams_of(
        Frame(BODY, ORDERED, n, order_index=n) for n in range(5, 5000)
    ),
    "wait to be read": lambda: datagrams_of([Frame(BODY)] * 5000),
}


@pytest.mark.parametrize("reason", OFFENCES)
async def test_an_offender_loses_only_its_own_link(rig, autojump_clock, caplog, reason):
    caplog.set_level(logging.INFO)
    offender, link = await rig.join()
    neighbour, neighbours_link = await rig.join()

    for datagram in OFFENCES[reason]():
        offender.send_datagram(datagram)
    await trio.sleep(1)

    with pytest.raises(LinkClosed, match=reason) as caught:
        await link.receive()
    assert caught.value.fault
    with trio.fail_after(1), pytest.raises(LinkClosed):
        await offender.receive()
    neighbour.send(b"unharmed")
    assert await neighbours_link.receive() == b"unharmed"
    assert not caplog.records


async def test_limits_count_what_is_held_and_not_what_has_passed(rig, autojump_clock):
    client, link = await rig.join()

    for _ in range(4):
        client.send(bytes(2_000_000))
        assert len(await link.receive()) == 2_000_000


async def test_a_flood_is_thinned_and_the_link_stays(rig, autojump_clock):
    client, link = await rig.join()
    await trio.sleep(0.5)
    rig.port.sent.clear()

    for datagram in datagrams_of([Frame(b"\x03")] * (DATAGRAM_BURST + 1000)):
        client.send_datagram(datagram)
    await trio.sleep(0.1)

    assert [len(run) for run in decode_acks(rig.port.sent[0])] == [DATAGRAM_BURST]
    client.send(b"sorry")
    assert await link.receive() == b"sorry"


async def test_a_batch_that_would_hang_the_game_ends_the_link_instead(rig, autojump_clock):
    client, link = await rig.join(mtu=576)
    largest = bytes(2048 * 524 - 1)

    link.send(largest)
    assert await client.receive() == largest
    link.send(largest + b"!")

    with pytest.raises(LinkClosed, match="more than the client's 1073151") as caught:
        await link.receive()
    assert not caught.value.fault


async def test_the_backlog_of_a_client_that_takes_nothing_is_bounded(rig, autojump_clock):
    _, link = await rig.join()
    rig.network.conditions = DEAD

    for _ in range(40):
        link.send(bytes(1_000_000))

    assert link.backlog <= MAX_BACKLOG_BYTES
    with pytest.raises(LinkClosed, match="behind"):
        await link.receive()


def test_acks_for_thousands_of_datagrams_cost_no_more_steps_than_were_sent():
    class Counting(dict):
        lookups = 0

        def pop(self, *arguments):
            self.lookups += 1
            return super().pop(*arguments)

    sender = Sender(1372)
    sender._flights = flights = Counting()
    sender.send(bytes(20_000))
    sender.on_ack([range(len(sender.poll(0.0)))], 0.1)
    assert sender.backlog == 0

    for _ in range(100):
        sender.on_ack([range(MAX_ACK_ENTRIES)], 0.1)

    assert flights.lookups < 1000
