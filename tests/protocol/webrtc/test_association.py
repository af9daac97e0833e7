"""SCTP's handshake, shutdown and rarer chunks, and what a peer may not do."""

import math
import struct
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.protocol.raknet.support import LOSSY
from tests.protocol.webrtc.support import BINARY, Wire, kinds_in
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.webrtc import limits
from wildrock.protocol.webrtc.sctp import chunks
from wildrock.protocol.webrtc.sctp.association import State
from wildrock.protocol.webrtc.sctp.chunks import FIRST, LAST, UNORDERED, WHOLE, Sack, encode_chunk
from wildrock.protocol.webrtc.sctp.reassembly import StreamReset


@pytest.fixture
def wire():
    return Wire(first_tsn=1).connect()


def data(tsn, payload=b"x", flags=WHOLE, stream=1, sequence=0):
    return chunks.encode_data(flags, tsn, stream, sequence, BINARY, payload)


def forward_tsn(tsn, *skipped):
    pairs = b"".join(struct.pack(">HH", *pair) for pair in skipped)
    return encode_chunk(chunks.FORWARD_TSN, chunks.encode_tsn(tsn) + pairs)


def reset_request(number, last_tsn):
    request = 13, struct.pack(">IIIH", number, 0, last_tsn, 1)
    return encode_chunk(chunks.RECONFIG, chunks.encode_parameters(request))


def sack_in(replies):
    [value] = [value for kind, _, value in replies if kind == chunks.SACK]
    return chunks.decode_sack(value)


def both_closed(wire):
    return wire.a.sctp.state is wire.b.sctp.state is State.CLOSED


@pytest.mark.parametrize("seed", range(20))
def test_both_ends_start_at_once_on_a_bad_link(seed):
    wire = Wire(LOSSY, seed)
    wire.a.send(b"ping")
    wire.b.send(b"pong")

    wire.run_for(10)

    assert (wire.a.payloads, wire.b.payloads) == ([b"pong"], [b"ping"])


@pytest.mark.parametrize("kind", [chunks.INIT, chunks.INIT_ACK])
def test_one_exchange_is_enough(kind):
    wire = Wire()
    wire.a.lose_next(kind, 1000)
    wire.connect().a.send(b"ping")

    wire.run_for(1)

    assert wire.b.payloads == [b"ping"]


def test_a_replayed_handshake_changes_nothing(wire):
    wire.inject(data(1, b"one"))
    for packet in wire.a.sent:
        wire.b.sctp.receive(packet, wire.now)

    wire.inject(data(1, b"one"), data(2, b"two", sequence=1))

    assert wire.b.payloads == [b"one", b"two"]


@pytest.mark.parametrize("lost", [chunks.DATA, chunks.SHUTDOWN, chunks.SHUTDOWN_ACK])
def test_shutdown_first_delivers_what_both_have_queued(wire, lost):
    for end in (wire.a, wire.b):
        end.lose_next(lost)
        end.send(bytes(50_000))

    wire.a.sctp.shut_down()
    wire.run_until(lambda: both_closed(wire))

    assert wire.a.payloads == wire.b.payloads == [bytes(50_000)]
    assert not any(chunks.ABORT in kinds_in(packet) for packet in wire.a.sent + wire.b.sent)


def test_both_ends_may_shut_down_at_once(wire):
    wire.a.sctp.shut_down()
    wire.b.sctp.shut_down()

    wire.run_for(1)

    assert both_closed(wire)


def test_an_abort_ends_both_but_not_under_a_wrong_tag(wire):
    wire.b.sctp.receive(chunks.encode_packet((5000, 5000), 0, encode_chunk(chunks.ABORT)), 1)
    assert wire.b.sctp.state is State.ESTABLISHED

    wire.a.sctp.abort()
    wire.run_for(1)

    assert both_closed(wire)


def test_a_heartbeat_is_echoed(wire):
    assert wire.inject(encode_chunk(chunks.HEARTBEAT, b"info")) == [
        (chunks.HEARTBEAT_ACK, 0, b"info")
    ]


@pytest.mark.parametrize(
    ("kind", "reported", "skipped"),
    [(0x3F, False, False), (0x7F, True, False), (0xBF, False, True), (0xFF, True, True)],
)
def test_an_unknown_chunk_is_treated_as_its_type_says(wire, kind, reported, skipped):
    replies = wire.inject(encode_chunk(kind), data(1))

    assert any(reply[0] == chunks.ERROR for reply in replies) == reported
    assert bool(wire.b.events) == skipped


def test_each_packet_beyond_a_gap_gets_a_sack_with_the_blocks(wire):
    sacks = [sack_in(wire.inject(data(tsn, sequence=tsn - 1))) for tsn in (3, 5, 4, 1, 2)]

    assert [(sack.cumulative, list(sack.blocks)) for sack in sacks] == [
        (0, [(3, 3)]),
        (0, [(3, 3), (5, 5)]),
        (0, [(3, 5)]),
        (1, [(2, 4)]),
        (5, []),
    ]


def test_a_gap_holds_back_only_the_ordered_messages_of_its_stream(wire):
    wire.inject(data(2, b"late", sequence=1), data(3, b"other", stream=3))
    wire.inject(data(5, b"ordered", LAST | UNORDERED), data(4, b"un", FIRST | UNORDERED))
    assert wire.b.payloads == [b"other", b"unordered"]

    wire.inject(data(1, b"first"))

    assert wire.b.payloads[2:] == [b"first", b"late"]


def test_a_ticks_batch_that_is_acknowledged_leaves_nothing_to_wake_for(wire):
    wire.a.send(bytes(3000))
    for packet in wire.a.sctp.poll(wire.now):
        wire.b.sctp.receive(packet, wire.now)
    sacks = wire.b.sctp.poll(wire.now)
    assert wire.a.sctp.deadline < wire.now + 1

    for sack in sacks:
        wire.a.sctp.receive(sack, wire.now)
        assert wire.a.sctp.next_poll(wire.now) > wire.now

    assert (wire.a.sctp.next_poll(wire.now), wire.a.sctp.sender.backlog) == (math.inf, 0)


@pytest.mark.parametrize(("size", "unanswered"), [(100, 2), (1000, 1)])
def test_two_inputs_may_wait_for_a_late_tick_but_not_two_large_packets(wire, size, unanswered):
    replies = [wire.inject(data(1 + n, bytes(size), sequence=n)) for n in range(unanswered + 1)]

    assert not any(replies[:-1])
    assert sack_in(replies[-1]).cumulative == unanswered + 1


def test_abandoned_messages_are_skipped_and_their_fragments_freed(wire):
    wire.inject(data(1, b"a", FIRST), data(3, b"c", LAST), data(4, b"kept", sequence=1))
    wire.inject(data(6, b"next", sequence=3))

    sack = sack_in(wire.inject(forward_tsn(5, (1, 2))))

    assert wire.b.payloads == [b"kept", b"next"]
    assert sack == Sack(6, limits.RECEIVE_WINDOW)


def test_a_reset_stream_starts_again_from_zero_despite_loss(wire):
    wire.a.send(b"old")
    wire.a.sctp.reset_stream(1)
    wire.a.lose_next(chunks.DATA)
    wire.b.lose_next(chunks.RECONFIG)
    wire.run_for(5)
    wire.a.sent.clear()

    wire.a.send(b"new")
    wire.run_for(5)

    assert wire.b.events == [(1, BINARY, b"old"), StreamReset((1,)), (1, BINARY, b"new")]
    assert [kinds_in(packet) for packet in wire.a.sent] == [[chunks.DATA]]


@pytest.mark.parametrize("second_number", [1, 2])
def test_a_reset_waits_for_the_data_before_it(wire, second_number):
    wire.inject(reset_request(1, last_tsn=1))
    wire.inject(data(1))
    wire.inject(reset_request(second_number, last_tsn=1))
    wire.inject(reset_request(second_number, last_tsn=1))

    assert wire.b.events == [(1, BINARY, b"x"), StreamReset((1,))]


@pytest.mark.parametrize(
    ("chunk", "complaint"),
    [
        (data(1, b""), "no data"),
        (data(1, stream=limits.MAX_STREAMS), "no SCTP stream"),
        (data(2, sequence=1) + data(3, sequence=1), "same number"),
        (chunks.encode_sack(Sack(1, 0)), "never sent"),
        (encode_chunk(chunks.SACK, bytes(8) + b"\0\1\0\0"), "truncated"),
        (encode_chunk(chunks.FORWARD_TSN, bytes(5)), "truncated"),
    ],
)
def test_a_broken_chunk_is_a_fault(wire, chunk, complaint):
    with pytest.raises(ProtocolError, match=complaint):
        wire.inject(chunk)


def test_a_message_above_the_stated_size_is_a_fault(wire):
    for tsn in range(1, 257):
        wire.inject(data(tsn, bytes(1024), FIRST if tsn == 1 else 0))

    with pytest.raises(ProtocolError, match="over 262144"):
        wire.inject(data(257, flags=LAST))


@pytest.mark.parametrize("order", [range(2, 3000), range(3000, 1, -1)])
def test_a_peer_that_ignores_the_window_cannot_make_us_hold_more(wire, order):
    for tsn in order:
        wire.inject(data(tsn, bytes(1000), sequence=tsn))

    assert wire.b.sctp.receiver.window == 0
    assert wire.b.sctp.receiver.reassembly.held < 2.01 * limits.RECEIVE_WINDOW


def test_a_chunk_too_far_ahead_is_dropped(wire):
    sack = sack_in(wire.inject(data(limits.MAX_CHUNKS_AHEAD + 1, flags=WHOLE | UNORDERED)))

    assert not sack.blocks
    assert not wire.b.events


small = st.integers(0, 8)
any_chunk = st.one_of(
    st.builds(data, small, st.just(b"x"), st.integers(0, 15), small, small),
    st.builds(forward_tsn, small | st.just(1 << 30), st.tuples(small, st.integers(0, 0xFFFF))),
    st.builds(reset_request, small, small),
    st.builds(Sack, small, small, st.lists(st.tuples(small, small))).map(chunks.encode_sack),
    st.builds(encode_chunk, st.sampled_from([*range(15), 130, 192]), st.binary(max_size=24)),
)


@settings(max_examples=200)
@given(st.lists(any_chunk, min_size=5, max_size=30))
def test_nonsense_raises_nothing_but_a_protocol_error(contents):
    wire = Wire(first_tsn=1).connect()
    wire.b.send(bytes(10_000))
    wire.inject()

    for chunk in contents:
        with suppress(ProtocolError):
            wire.inject(chunk)
        wire.now += 0.2

    assert wire.b.sctp.receiver.reassembly.held >= 0
    assert 0 <= wire.b.sctp.sender.backlog <= 10_000
