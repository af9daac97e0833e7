"""Known bytes, from RFC 5769 and from libwebrtc, and round trips."""

import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.protocol.webrtc.support import binding_request
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.webrtc import stun
from wildrock.protocol.webrtc.sctp import chunks
from wildrock.protocol.webrtc.sctp.chunks import Sack

hexa = bytes.fromhex
tsns = st.integers(0, chunks.TSN_MASK)
shorts = st.integers(0, 0xFFFF)

RFC_PASSWORD = b"VOkJxbRl1RmTxUk/WvJxBt"
RFC_TRANSACTION = hexa("b7e7a701bc34d686fa87dfae")
RFC_REQUEST = hexa(
    "00010058 2112a442 b7e7a701bc34d686fa87dfae 80220010 5354554e207465737420636c69656e74"
    "00240004 6e0001ff 80290008 932ff9b151263b36 00060009 6576746a3a68367659202020"
    "00080014 9aeaa70cbfd8cb56781ef2b5b2d3f249c1b571a2 80280004 e57a3bcf"
)
LIBWEBRTC_INIT = hexa(
    "13881388 00000000 384f567e 0100001e ba870128 00500000 ffffffff 1d59614a"
    "c0000004 8008000682c00000"
)
LIBWEBRTC_SACK_AND_DATA = hexa(
    "13881388 a556be8a 2c6a9efb 03000010 12e455ba 00480000 00000000"
    "00070012 1d59614f 00030000 00000035 00750000"
)


def test_the_request_of_rfc_5769_is_read_and_its_signature_checked():
    request = stun.decode_request(RFC_REQUEST)

    assert request[:3] == (RFC_TRANSACTION, b"evtj:h6vY", False)
    assert request.is_signed_with(RFC_PASSWORD)
    assert not request.is_signed_with(RFC_PASSWORD + b"x")


@pytest.mark.parametrize(
    ("host", "mapped"),
    [
        ("192.0.2.1", "00200008 0001a147 e112a643"),
        ("::ffff:192.0.2.1", "00200008 0001a147 e112a643"),
        (
            "2001:db8:1234:5678:11:2233:4455:6677",
            "00200014 0002a147 0113a9faa5d3f179bc25f4b5bed2b9d9",
        ),
    ],
)
def test_a_response_maps_addresses_as_rfc_5769_does(host, mapped):
    response = stun.encode_success(RFC_TRANSACTION, (host, 32853), RFC_PASSWORD)

    assert response[:4] == b"\1\1" + (len(response) - 20).to_bytes(2)
    assert response[20:-32] == hexa(mapped)
    assert int.from_bytes(response[-4:]) == zlib.crc32(response[:-8]) ^ 0x5354554E


@given(st.integers(0, len(RFC_REQUEST) - 9), st.integers(1, 255))
def test_no_changed_request_is_genuine(position, change):
    changed = bytearray(RFC_REQUEST)
    changed[position] ^= change
    with suppress(ProtocolError):
        assert not stun.decode_request(bytes(changed)).is_signed_with(RFC_PASSWORD)


def test_a_nomination_after_the_signature_does_not_count():
    extended = bytearray(binding_request("a:b", "secret") + hexa("00250000"))
    extended[3] += 4

    request = stun.decode_request(bytes(extended))

    assert request.is_signed_with(b"secret")
    assert not request.nominates
    assert stun.decode_request(binding_request("a:b", "secret", nominate=True)).nominates


def test_the_init_of_libwebrtc_is_read_and_written_alike():
    tag, [(kind, _, value)] = chunks.decode_packet(LIBWEBRTC_INIT)
    parameters = list(chunks.decode_parameters(value[16:]))
    assert (tag, kind) == (0, chunks.INIT)
    assert parameters == [(0xC000, b""), (0x8008, hexa("82c0"))]

    again = chunks.encode_chunk(kind, value[:16] + chunks.encode_parameters(*parameters))

    assert chunks.encode_packet((5000, 5000), 0, again) == LIBWEBRTC_INIT


def test_a_sack_and_unordered_data_are_written_as_libwebrtc_does():
    sack = chunks.encode_sack(Sack(0x12E455BA, 0x480000))
    data = chunks.encode_data(chunks.WHOLE | chunks.UNORDERED, 0x1D59614F, 3, 0, 53, b"\0u")

    assert chunks.encode_packet((5000, 5000), 0xA556BE8A, sack + data) == LIBWEBRTC_SACK_AND_DATA


@given(st.integers(0, len(LIBWEBRTC_INIT) - 1), st.integers(1, 255))
def test_the_checksum_notices_any_changed_byte(position, change):
    changed = bytearray(LIBWEBRTC_INIT)
    changed[position] ^= change
    with pytest.raises(ProtocolError, match="checksum"):
        chunks.decode_packet(bytes(changed))


@given(tsns, st.lists(st.tuples(st.integers(0, 255), st.integers(0, 255), st.binary(max_size=9))))
def test_packets_round_trip(tag, contents):
    body = b"".join(chunks.encode_chunk(kind, value, flags) for kind, flags, value in contents)

    assert chunks.decode_packet(chunks.encode_packet((1, 2), tag, body)) == (tag, contents)


@given(tsns, tsns, st.lists(st.tuples(shorts, shorts), min_size=1), st.lists(tsns))
def test_sacks_round_trip(cumulative, window, blocks, duplicates):
    encoded = chunks.encode_sack(Sack(cumulative, window, blocks, duplicates))

    assert chunks.decode_sack(encoded[4:]) == Sack(cumulative, window, blocks)


@given(st.integers(0, 1 << 40), st.integers(-(1 << 31), (1 << 31) - 1))
def test_a_tsn_is_unwrapped_to_the_nearest_number(near, distance):
    assert chunks.unwrap((near + distance) & chunks.TSN_MASK, near) == near + distance


@pytest.mark.parametrize("chunk", ["00000000", "00000003", "00000009 00000000"])
def test_a_chunk_of_impossible_length_is_refused(chunk):
    with pytest.raises(ProtocolError, match="impossible length"):
        chunks.decode_packet(chunks.encode_packet((1, 2), 3, hexa(chunk)))
