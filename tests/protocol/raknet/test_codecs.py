"""Known bytes, laid out by hand from the wire format, and round trips."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.protocol.raknet.support import MAGIC, STATUS
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.raknet import messages
from wildrock.protocol.raknet.acks import ACK_FLAG, NACK_FLAG, decode_acks, encode_acks, runs_of
from wildrock.protocol.raknet.addresses import encode_address
from wildrock.protocol.raknet.advert import encode_advert
from wildrock.protocol.raknet.frames import (
    CHANNELLED_KINDS,
    RELIABLE_KINDS,
    SEQUENCED_KINDS,
    Frame,
    Reliability,
    Split,
    decode_datagram,
    encode_datagram,
    encode_frame,
    unwrap,
)

WRAP = 1 << 24
counters = st.integers(0, WRAP - 1)
hexa = bytes.fromhex


@st.composite
def frames(draw):
    kind = draw(st.sampled_from(Reliability))
    frame = Frame(draw(st.binary(min_size=1, max_size=300)), kind)
    if kind in RELIABLE_KINDS:
        frame.reliable_index = draw(counters)
    if kind in SEQUENCED_KINDS:
        frame.sequenced_index = draw(counters)
    if kind in CHANNELLED_KINDS:
        frame.order_index, frame.channel = draw(counters), draw(st.integers(0, 31))
    if parts := draw(st.integers(0, 5000)):
        frame.split = Split(parts, draw(st.integers(0, 0xFFFF)), draw(st.integers(0, parts - 1)))
    return frame


@pytest.mark.parametrize(
    ("frame", "wire"),
    [
        (Frame(b"\x15"), "00 0008 15"),
        (
            Frame(b"\x15", Reliability.UNRELIABLE_SEQUENCED, 0, 2, 3, 4),
            "20 0008 020000 03000004 15",
        ),
        (Frame(b"\x15", Reliability.RELIABLE, 0x010203), "40 0008 030201 15"),
        (
            Frame(b"\xfe\x01", Reliability.RELIABLE_ORDERED, 1, 0, 3, split=Split(5, 6, 4)),
            "70 0010 010000 03000000 00000005 0006 00000004 fe01",
        ),
        (
            Frame(b"\x15", Reliability.RELIABLE_SEQUENCED, 1, 2, 3, 4),
            "80 0008 010000 020000 03000004 15",
        ),
    ],
)
def test_frames_have_known_bytes(frame, wire):
    datagram = hexa("84 070100" + wire)
    assert encode_datagram(0x0107, [encode_frame(frame)]) == datagram
    assert decode_datagram(datagram) == (0x0107, [frame])


def test_acks_have_known_bytes():
    runs = [range(1, 2), range(5, 0x0101)]
    records = "0002 01 010000 00 050000 000100"
    assert encode_acks(ACK_FLAG, runs, 500) == [hexa("c0" + records)]
    assert encode_acks(NACK_FLAG, runs, 500) == [hexa("a0" + records)]
    assert decode_acks(hexa("a0" + records)) == runs
    assert decode_acks(hexa("e0 3f800000" + records)) == runs  # with an arrival rate


def test_addresses_have_known_bytes():
    assert encode_address(("127.0.0.1", 19132)) == hexa("04 80fffffe 4abc")
    assert encode_address(("::ffff:127.0.0.1", 19132, 0, 0)) == hexa("04 80fffffe 4abc")
    ipv6 = hexa("06 1700 4abd 00000000" + "00" * 15 + "01 00000000")
    assert encode_address(("::1", 19133, 0, 0)) == ipv6


def test_handshake_replies_have_known_bytes():
    client, guid = ("127.0.0.1", 19132), "0000000000000007"
    assert messages.open_reply_1(7, b"\xc0\x0c\x1e\x55", 1400) == (
        b"\x06" + MAGIC + hexa(guid + "01 c00c1e55 0578")
    )
    assert messages.open_reply_2(7, client, 576) == (
        b"\x08" + MAGIC + hexa(guid + "04 80fffffe 4abc 0240 00")
    )
    assert messages.incompatible_protocol(7) == b"\x19\x0b" + MAGIC + hexa(guid)
    assert messages.unconnected_pong(9, 7, b"MCPE") == (
        hexa("1c 0000000000000009" + guid) + MAGIC + b"\x00\x04MCPE"
    )
    assert messages.connection_accepted(client, 1, 2) == hexa(
        "10 0480fffffe4abc 0000" + "04ffffffff0000" * 20 + "0000000000000001 0000000000000002"
    )


def test_the_advert_has_known_bytes():
    assert encode_advert(STATUS, 77, 19132, 19133) == (
        b"MCPE;Wildrock;2193;1.26.51;3;20;77;Meadow;Survival;1;19132;19133;0;0;"
    )
    assert b";Creative;" in encode_advert(replace(STATUS, creative=True), 77, 1, 2)


awkward_text = st.text(st.characters() | st.sampled_from("; \\\n§\ud800")) | st.just("木" * 400)


@given(awkward_text, awkward_text)
def test_any_names_make_an_advert_that_the_game_accepts(name, level_name):
    advert = encode_advert(replace(STATUS, name=name, level_name=level_name), 77, 1, 2)

    fields = advert.decode().split(";")
    assert len(fields) == 15
    assert fields[1].strip()
    assert fields[7].strip()
    assert len((fields[1] + fields[3] + fields[7]).encode()) <= 338


@given(counters, st.lists(frames(), max_size=4))
def test_datagrams_round_trip(sequence, sent):
    datagram = encode_datagram(sequence, [encode_frame(frame) for frame in sent])
    assert decode_datagram(datagram) == (sequence, sent)


@given(frames(), st.data())
def test_a_truncated_frame_is_refused(frame, data):
    encoded = encode_frame(frame)
    cut = data.draw(st.integers(1, len(encoded) - 1))
    with pytest.raises(ProtocolError):
        decode_datagram(encode_datagram(0, [encoded[:cut]]))


@given(st.lists(st.integers(WRAP - 20, WRAP + 20)), st.integers(10, 60))
def test_acks_round_trip_across_the_wrap_and_fit_their_datagrams(sequences, max_size):
    datagrams = encode_acks(ACK_FLAG, runs_of(sequences), max_size)

    decoded = [number for datagram in datagrams for run in decode_acks(datagram) for number in run]
    assert decoded == [number % WRAP for number in sorted(set(sequences))]
    assert all(len(datagram) <= max_size for datagram in datagrams)


@given(st.integers(0, 5 * WRAP), st.integers(-WRAP // 2, WRAP // 2 - 1))
def test_unwrapping_recovers_a_nearby_number(near, distance):
    assert unwrap((near + distance) % WRAP, near) == near + distance
