import contextlib
import io

import nbtlib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbtlib import Compound, Float, Int, IntArray, List, Long, String, parse_nbt

from wildrock.protocol.binary import Reader
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nbt import MAX_DEPTH, Flavour, decode_nbt, encode_nbt, read_nbt

LITTLE, NETWORK = Flavour.LITTLE_ENDIAN, Flavour.NETWORK
EVERY_TYPE = parse_nbt(
    '{b: -1b, s: 300s, i: -70000, l: 5000000000L, f: 0.5f, d: 0.1d, text: "é", nested: {a: {}},'
    " lists: [[1, 2], [], [3]], items: [{n: 1b}], ba: [B; 1b, -2b], ia: [I; 1, -300],"
    " la: [L; 1L, -5000000000L]}"
)
each_flavour = pytest.mark.parametrize("flavour", Flavour)


def test_little_endian_agrees_with_nbtlib():
    file = io.BytesIO()
    nbtlib.File(EVERY_TYPE).write(file, "little")
    assert encode_nbt(EVERY_TYPE, LITTLE) == file.getvalue()


def test_network_flavour_uses_varints():
    compound = Compound(i=Int(-2), l=Long(64), a=IntArray([1]), t=List([String("x")]))
    expected = "0a00 03016903 04016c8001 0b01610202 09017408020178 00"
    assert encode_nbt(compound, NETWORK) == bytes.fromhex(expected)


@each_flavour
def test_every_type_round_trips(flavour):
    assert decode_nbt(encode_nbt(EVERY_TYPE, flavour), flavour).snbt() == EVERY_TYPE.snbt()


@pytest.mark.parametrize("element_type", range(13))
def test_an_empty_list_keeps_its_element_type(element_type):
    data = b"\x0a\0\0\x09\x01\0a" + bytes([element_type]) + b"\0\0\0\0\0"
    assert encode_nbt(decode_nbt(data, LITTLE), LITTLE) == data


@given(st.binary(max_size=20))
def test_strings_that_are_not_utf8_are_kept(raw):
    string = bytes([len(raw), 0]) + raw
    data = b"\x0a\0\0\x08" + string + string + b"\0"
    assert encode_nbt(decode_nbt(data, LITTLE), LITTLE) == data


def test_roots_can_follow_one_another():
    reader = Reader(b"".join(encode_nbt(Compound(n=Int(n)), NETWORK) for n in (1, 2)))
    assert [read_nbt(reader, NETWORK)["n"] for _ in range(2)] == [1, 2]
    with pytest.raises(ProtocolError, match="left over"):
        decode_nbt(reader.data, NETWORK)


@each_flavour
def test_every_truncation_is_an_error(flavour):
    data = encode_nbt(EVERY_TYPE, flavour)
    for size in range(len(data)):
        with pytest.raises(ProtocolError):
            decode_nbt(data[:size], flavour)


@each_flavour
def test_damage_raises_only_protocol_errors(flavour):
    data = encode_nbt(EVERY_TYPE, flavour)
    for index in range(len(data)):
        for byte in (0, 9, 10, 13, 0x7F, 0xFF):
            with contextlib.suppress(ProtocolError):
                decode_nbt(data[:index] + bytes([byte]) + data[index + 1 :], flavour)


def test_depth_is_limited_in_both_directions():
    def nested(depth):
        return b"\x0a\0" * depth + b"\0" * depth

    deepest = decode_nbt(nested(MAX_DEPTH), NETWORK)
    assert encode_nbt(deepest, NETWORK) == nested(MAX_DEPTH)
    with pytest.raises(ProtocolError, match="nested"):
        decode_nbt(nested(MAX_DEPTH + 1), NETWORK)
    with pytest.raises(ProtocolError, match="nested"):
        encode_nbt(Compound(one_more=deepest), NETWORK)


def test_size_is_limited():
    data = encode_nbt(EVERY_TYPE, LITTLE)
    decode_nbt(data, LITTLE, max_size=len(data))
    with pytest.raises(ProtocolError, match="larger than"):
        decode_nbt(data, LITTLE, max_size=len(data) - 1)


def test_a_plain_python_value_is_named_in_the_error():
    with pytest.raises(ProtocolError, match="'health' is a float"):
        encode_nbt(Compound(health=1.0), LITTLE)


@each_flavour
@pytest.mark.parametrize("sign", [1, -1])
def test_a_float_too_great_for_32_bits_is_written_as_the_greatest(flavour, sign):
    data = encode_nbt(Compound(fall=Float(sign * 1e300)), flavour)

    assert decode_nbt(data, flavour)["fall"] == sign * (2 - 2**-23) * 2**127
