"""The reliability layer alone, with datagrams and the time passed by hand."""

import random

import pytest

from wildrock.protocol.raknet.acks import ACK_FLAG, NACK_FLAG, decode_acks, encode_acks
from wildrock.protocol.raknet.assembly import Assembler
from wildrock.protocol.raknet.channel import Channel
from wildrock.protocol.raknet.frames import (
    Frame,
    Reliability,
    decode_datagram,
    encode_datagram,
    encode_frame,
)

SIZE = 548
FULL = bytes(SIZE - 14)  # a message that fills one datagram


def report(flag, first, last):
    return encode_acks(flag, [range(first, last + 1)], SIZE)[0]


def ordered(body, order, channel=0):
    return Frame(body, Reliability.RELIABLE_ORDERED, order_index=order, channel=channel)


def sequenced(body, index, order=0):
    return Frame(body, Reliability.UNRELIABLE_SEQUENCED, sequenced_index=index, order_index=order)


def assemble(*frames):
    assembler = Assembler()
    for number, frame in enumerate(frames):
        frame.reliable_index = number
    return b"".join(message for frame in frames for message in assembler.add(frame))


@pytest.mark.parametrize("kind", Reliability)
def test_a_repeated_datagram_is_delivered_once_and_acknowledged_again(kind):
    channel = Channel(SIZE)
    datagram = encode_datagram(0, [encode_frame(Frame(b"hello", kind))])

    for expected in ([b"hello"], []):
        assert channel.receive(datagram, 0) == expected
        assert channel.poll(0) == [report(ACK_FLAG, 0, 0)]


def test_a_resent_frame_is_delivered_once():
    channel = Channel(SIZE)
    frame = encode_frame(Frame(b"hello", Reliability.RELIABLE, reliable_index=1))

    assert channel.receive(encode_datagram(0, [frame]), 0) == [b"hello"]
    assert channel.receive(encode_datagram(1, [frame]), 0) == []


def test_order_channels_do_not_wait_for_each_other():
    assert assemble(ordered(b"b", 1), ordered(b"X", 0, channel=5), ordered(b"a", 0)) == b"Xab"


def test_a_sequenced_message_that_was_overtaken_is_dropped():
    assert assemble(sequenced(b"a", 0), sequenced(b"c", 2), sequenced(b"b", 1)) == b"ac"


def test_the_newest_sequenced_message_waits_for_the_ordered_one_before_it():
    early = [sequenced(b"x", 0, order=1), sequenced(b"z", 2, order=1), sequenced(b"y", 1, order=1)]
    assert assemble(*early, ordered(b"B", 1), ordered(b"A", 0), sequenced(b"w", 3, 1)) == b"AzB"


def test_a_gap_is_reported_as_a_range():
    channel = Channel(SIZE)
    for sequence in (0, 1, 5):
        channel.receive(encode_datagram(sequence, [encode_frame(Frame(b"x"))]), 0)

    ack, nack = channel.poll(0)

    assert decode_acks(ack) == [range(2), range(5, 6)]
    assert nack == report(NACK_FLAG, 2, 4)


@pytest.fixture
def after_a_nack():
    """Three datagrams left at time 0. At 0.04 the peer says that the middle one is missing."""
    channel = Channel(SIZE)
    for _ in range(3):
        channel.sender.send(FULL)
    channel.poll(0)
    for datagram in (report(ACK_FLAG, 0, 0), report(ACK_FLAG, 2, 2), report(NACK_FLAG, 1, 1)):
        channel.receive(datagram, 0.04)
    return channel


def test_a_nack_brings_a_resend_under_a_new_number_before_the_timeout(after_a_nack):
    (datagram,) = after_a_nack.poll(0.08)

    sequence, (frame,) = decode_datagram(datagram)
    assert (sequence, frame.reliable_index) == (3, 1)


def test_a_datagram_that_was_only_overtaken_is_not_resent(after_a_nack):
    assert after_a_nack.poll(0.04) == []
    after_a_nack.receive(report(ACK_FLAG, 1, 1), 0.05)

    assert after_a_nack.poll(5) == []
    assert after_a_nack.sender.backlog == 0


def test_the_window_opens_with_acks_and_narrows_after_loss():
    channel = Channel(SIZE)
    for _ in range(400):
        channel.sender.send(FULL)
    assert len(channel.poll(0)) == 16

    channel.receive(report(ACK_FLAG, 0, 15), 0.1)
    assert len(channel.poll(0.1)) == 32

    assert 16 < len(channel.poll(channel.sender.deadline)) < 32
    assert len(channel.poll(channel.sender.deadline)) == 2


@pytest.mark.parametrize("message", [b"x", bytes(SIZE)], ids=["tiny", "in two parts"])
def test_one_lost_message_never_lets_us_run_past_the_games_limits(message):
    channel = Channel(SIZE)
    for _ in range(6000):
        channel.sender.send(message)
    seen = []

    for step in range(300):
        for datagram in channel.poll(step / 100):
            sequence, frames = decode_datagram(datagram)
            seen += frames
            if all(frame.reliable_index for frame in frames):
                channel.receive(report(ACK_FLAG, sequence, sequence), step / 100)

    assert 100 < max(frame.reliable_index for frame in seen) < 4096
    assert len({frame.split.id for frame in seen if frame.split}) <= 256


def test_every_counter_wraps_around():
    server, client = Channel(SIZE), Channel(SIZE)
    # Getting here honestly would take sixteen million datagrams.
    start = (1 << 24) - 50
    sender, receiver = server.sender, client.receiver
    sender._next_sequence = sender._next_reliable = sender._next_order = start
    sender._next_split = 0xFFFF - 20
    receiver._newest = start - 1
    receiver.assembler._next_reliable = receiver.assembler._streams[0].next_order = start
    rng = random.Random(5)
    sent = [rng.randbytes(rng.randrange(1, 1500)) for _ in range(200)]
    for message in sent:
        sender.send(message)

    received = []
    for step in range(500):
        now = step / 20
        for source, target in ((server, client), (client, server)):
            datagrams = [datagram for datagram in source.poll(now) if rng.random() > 0.1]
            rng.shuffle(datagrams)
            for datagram in datagrams:
                received += target.receive(datagram, now)

    assert received == sent
    assert sender.backlog == 0
    assert min(sender._next_sequence, sender._next_reliable, sender._next_order) > 1 << 24
