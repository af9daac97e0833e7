import contextlib
import tracemalloc
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wildrock.protocol.batch import (
    LOGIN_LIMITS,
    PLAY_LIMITS,
    BatchCodec,
    BatchLimits,
    frame,
    split,
)
from wildrock.protocol.errors import ProtocolError

SMALL = BatchLimits(max_bytes=100, max_packets=3)


def codec(threshold=None, key=None):
    result = BatchCodec()
    if threshold is not None:
        result.start_compression(threshold)
    if key:
        result.start_encryption(key)
    return result


def deflated(payload):
    return b"\x00" + zlib.compress(payload, wbits=-15)


def test_packets_follow_their_lengths():
    assert frame(b"ab") + frame(bytes(300)) == b"\x02ab\xac\x02" + bytes(300)
    assert split(b"\x02ab\x01c") == [b"ab", b"c"]


def test_a_method_byte_appears_with_compression_and_the_threshold_picks_it():
    payload = frame(b"x" * 9)

    assert codec().encode(payload) == payload
    assert codec(11).encode(payload) == codec(0).encode(payload) == b"\xff" + payload
    batch = codec(10).encode(payload)
    assert (batch[0], zlib.decompress(batch[1:], wbits=-15)) == (0, payload)


@given(
    batches=st.lists(st.lists(st.binary(min_size=1, max_size=400), max_size=5), max_size=4),
    threshold=st.sampled_from([None, 0, 1, 256]),
    key=st.sampled_from([None, bytes(32)]),
)
def test_what_one_end_encodes_the_other_decodes(batches, threshold, key):
    sender, receiver = codec(threshold, key), codec(threshold, key)
    for packets in batches:
        assert receiver.decode(sender.encode(b"".join(map(frame, packets))), PLAY_LIMITS) == packets


def test_a_batch_may_reach_its_limits():
    assert codec(1).decode(deflated(frame(bytes(99))), SMALL) == [bytes(99)]
    assert codec(1).decode(deflated(frame(b"a") * 3), SMALL) == [b"a"] * 3


@pytest.mark.parametrize(
    ("batch", "complaint"),
    [
        (deflated(frame(bytes(100))), "more than 100 bytes"),
        (b"\xff" + frame(bytes(100)), "more than 100 bytes"),
        (deflated(frame(b"a") * 4), "more than 3 packets"),
        (deflated(frame(b"abcdef"))[:-2], "cut short"),
        (b"\x00\x07junk", "does not inflate"),
        (b"\x01snappy", "unknown compression"),
        (b"", "unknown compression"),
        (b"\xff\x03ab", "truncated"),
        (b"\xff\x00", "empty packet"),
    ],
)
def test_a_bad_batch_says_what_is_wrong(batch, complaint):
    with pytest.raises(ProtocolError, match=complaint):
        codec(1).decode(batch, SMALL)


def test_a_bomb_is_not_inflated_past_the_limit():
    bomb = deflated(bytes(32 * 1024 * 1024))
    tracemalloc.start()
    try:
        with pytest.raises(ProtocolError, match="more than"):
            codec(1).decode(bomb, SMALL)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1024 * 1024


def test_a_login_may_be_larger_than_anything_in_play():
    batch = deflated(frame(bytes(6_000_000)))

    assert len(codec(1).decode(batch, LOGIN_LIMITS)) == 1
    with pytest.raises(ProtocolError):
        codec(1).decode(batch, PLAY_LIMITS)


@given(st.sampled_from([b"", b"\x00", b"\xff"]), st.binary())
def test_noise_raises_nothing_but_protocol_errors(method, noise):
    with contextlib.suppress(ProtocolError):
        assert len(codec(1).decode(method + noise, SMALL)) <= SMALL.max_packets
