"""SCTP's loss recovery, flow control and congestion control. All times are simulated."""

import random
from dataclasses import replace

import pytest

from tests.protocol.raknet.support import DEAD, LOSSY, Conditions
from tests.protocol.webrtc.support import Wire, kinds_in
from wildrock.protocol.webrtc import limits
from wildrock.protocol.webrtc.dtls import MAX_PAYLOAD
from wildrock.protocol.webrtc.sctp import chunks
from wildrock.protocol.webrtc.sctp.chunks import DATA, SACK, Sack

FAR = Conditions(delay=0.05)
ROUND_TRIP = 2 * FAR.delay
FRAGMENT = 1132
MEGABYTE = [bytes([number]) * 20_000 for number in range(50)]
CHUNKS_IN_MEGABYTE = 50 * 18


def warmed_up(conditions=FAR):
    """A wire whose round trip `a` has measured."""
    wire = Wire(conditions).connect()
    for _ in range(10):
        wire.a.send(bytes(2 * FRAGMENT))
        wire.run_for(0.5)
    wire.a.sent.clear()
    wire.b.sent.clear()
    wire.b.events.clear()
    return wire


def deliver(wire, messages):
    wire.a.send(*messages)
    seconds = wire.run_until(lambda: len(wire.b.events) == len(messages))
    assert wire.b.payloads == messages
    return seconds


@pytest.mark.parametrize("seed", range(4))
def test_play_survives_loss_reordering_and_duplicates_while_tsns_wrap(seed):
    wire = Wire(LOSSY, seed, first_tsn=chunks.TSN_MASK - 100).connect()
    rng = random.Random(seed)
    down = [rng.randbytes(rng.choice((1, 300, FRAGMENT, 1133, 9000))) for _ in range(200)]
    up = [rng.randbytes(rng.randrange(1, 200)) for _ in range(200)]

    for outbound, inbound in zip(down, up, strict=True):
        wire.a.send(outbound)
        wire.b.send(inbound)
        wire.run_for(0.05)
    wire.run_for(5)

    assert (wire.b.payloads, wire.a.payloads) == (down, up)
    assert max(map(len, wire.a.sent)) <= MAX_PAYLOAD
    for end in (wire.a, wire.b):
        assert end.sctp.sender.backlog == 0
        assert end.sctp.receiver.window == limits.RECEIVE_WINDOW


def test_message_numbers_wrap():
    deliver(Wire(replace(FAR, loss=0.02)).connect(), [bytes([n % 251]) for n in range(66_000)])


@pytest.mark.parametrize("seed", range(3))
def test_a_megabyte_crosses_a_far_lossy_link_with_little_waste(seed):
    wire = Wire(replace(FAR, loss=0.05), seed).connect()

    assert deliver(wire, MEGABYTE) < 35 * ROUND_TRIP
    assert wire.a.data_sent < 1.1 * CHUNKS_IN_MEGABYTE


@pytest.mark.parametrize(("queue_time", "waste"), [(0.3, 1.15), (0.1, 1.15), (0.02, 1.35)])
def test_a_narrow_link_is_filled_but_not_flooded(queue_time, waste):
    wire = Wire(replace(FAR, bytes_per_second=250_000, queue_time=queue_time)).connect()

    assert deliver(wire, MEGABYTE) < 6
    assert wire.a.data_sent < waste * CHUNKS_IN_MEGABYTE


def test_mild_reordering_causes_no_resends():
    wire = warmed_up(replace(FAR, reordering=0.2, reordering_delay=0.005))

    deliver(wire, MEGABYTE)

    assert wire.a.data_sent == CHUNKS_IN_MEGABYTE


def test_a_gap_is_repaired_in_one_more_round_trip_and_nothing_else_is_resent():
    wire = warmed_up()
    wire.a.lose_next(DATA)

    assert deliver(wire, [bytes(10 * FRAGMENT)]) < 1.7 * ROUND_TRIP
    wire.run_for(2)
    assert wire.a.data_sent == 11


def test_a_lost_tail_is_found_by_a_probe():
    wire = warmed_up()
    wire.a.drops = lambda packet: len(wire.a.sent) in (9, 10)

    assert deliver(wire, [bytes(10 * FRAGMENT)]) < 4.5 * ROUND_TRIP
    assert wire.a.data_sent == 12


def test_an_outage_is_met_with_a_trickle_and_then_made_good():
    wire = warmed_up()
    wire.conditions = DEAD
    wire.a.send(*MEGABYTE)
    wire.run_for(3)
    sent = wire.a.data_sent

    wire.run_for(6)
    assert 0 < wire.a.data_sent - sent <= 12

    wire.conditions = FAR
    wire.run_for(6)
    assert wire.b.payloads == MEGABYTE


def test_a_round_trip_that_grows_tenfold_is_learnt():
    wire = warmed_up()
    wire.conditions = Conditions(delay=10 * FAR.delay)

    for _ in range(400):
        wire.a.send(bytes(500))
        wire.run_for(0.05)
    wire.run_for(2)

    assert len(wire.b.events) == 400
    assert wire.a.data_sent < 460


def test_small_messages_share_packets():
    wire = warmed_up()

    deliver(wire, [bytes([number]) * 20 for number in range(30)])

    assert len(wire.a.sent) == 1


def test_in_steady_play_every_sack_travels_with_data():
    wire = warmed_up(Conditions(delay=0.01))

    for _ in range(20):
        wire.a.send(b"tick")
        wire.run_for(0.025)
        wire.b.send(b"input")
        wire.run_for(0.025)

    assert [kinds_in(packet) for packet in wire.b.sent] == [[SACK, DATA]] * 20


def test_a_lone_message_is_acknowledged_after_a_delay():
    wire = warmed_up()
    deliver(wire, [b"hello"])
    wire.run_for(0.01)
    assert not wire.b.sent

    wire.run_for(2)

    assert [kinds_in(packet) for packet in wire.b.sent] == [[SACK]]
    assert wire.a.data_sent == 1


@pytest.mark.parametrize("update_is_lost", [False, True])
def test_a_closed_window_is_probed_until_it_opens(update_is_lost):
    wire = warmed_up()
    wire.b.sctp.receiver.note_unread(limits.RECEIVE_WINDOW)
    wire.a.send(*MEGABYTE)
    wire.run_for(3)
    sent = wire.a.data_sent
    wire.run_for(6)
    assert not wire.b.events
    assert 0 < wire.a.data_sent - sent <= 12

    wire.b.lose_next(SACK, int(update_is_lost))
    wire.b.sctp.receiver.note_unread(0)
    wire.run_for(8)

    assert wire.b.payloads == MEGABYTE


def test_chunks_that_the_peer_reported_and_then_discarded_are_sent_again():
    wire = Wire(first_tsn=1).connect()
    wire.b.send(*[bytes(FRAGMENT)] * 3)
    wire.inject()
    wire.inject(chunks.encode_sack(Sack(0, 100_000, [(2, 3)])))

    resent = wire.inject(chunks.encode_sack(Sack(1, 100_000)))

    assert [chunks.decode_tsn(value) for _, _, value in resent] == [2, 3]
