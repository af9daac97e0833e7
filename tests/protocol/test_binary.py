import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wildrock.protocol.binary import Reader, Writer
from wildrock.protocol.errors import ProtocolError

RANGES = {
    "u8": (0, 2**8),
    "i8": (-(2**7), 2**7),
    "u16": (0, 2**16),
    "i16": (-(2**15), 2**15),
    "u32": (0, 2**32),
    "i32": (-(2**31), 2**31),
    "i32_be": (-(2**31), 2**31),
    "u64": (0, 2**64),
    "i64": (-(2**63), 2**63),
    "uvarint": (0, 2**32),
    "svarint": (-(2**31), 2**31),
    "uvarint64": (0, 2**64),
    "svarint64": (-(2**63), 2**63),
}


def written(kind, value):
    writer = Writer()
    getattr(writer, kind)(value)
    return bytes(writer)


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        ("uvarint", 300, "ac02"),
        ("uvarint", 2**32 - 1, "ffffffff0f"),
        ("svarint", -1, "01"),
        ("svarint", 64, "8001"),
        ("svarint64", -(2**63), "ffffffffffffffffff01"),
        ("u16", 0x1234, "3412"),
        ("i32_be", 2168, "00000878"),
        ("f32", 1.0, "0000803f"),
        ("f64", -2.0, "00000000000000c0"),
        ("boolean", True, "01"),
        ("string", "é", "02c3a9"),
    ],
)
def test_known_bytes(kind, value, expected):
    assert written(kind, value).hex() == expected
    assert getattr(Reader(bytes.fromhex(expected)), kind)() == value


@pytest.mark.parametrize("kind", RANGES)
def test_integers_hold_their_whole_range_and_no_more(kind):
    low, high = RANGES[kind]
    for value in (low, 0, 127, high - 1):
        data = written(kind, value)
        assert getattr(Reader(data), kind)() == value
        with pytest.raises(ProtocolError, match="truncated"):
            getattr(Reader(data[:-1]), kind)()
    for value in (low - 1, high):
        with pytest.raises(ProtocolError):
            written(kind, value)


@given(st.integers(-(2**63), 2**63 - 1))
def test_varints_round_trip(value):
    reader = Reader(written("svarint64", value))
    assert (reader.svarint64(), reader.remaining) == (value, 0)


def test_numpy_integers_are_written_like_pythons():
    assert written("svarint", np.int32(-(2**31))) == written("svarint", -(2**31))


@pytest.mark.parametrize("data", ["ffffffff1f", "808080808000"])
def test_an_overlong_varint_is_refused(data):
    with pytest.raises(ProtocolError, match="wider than 32 bits"):
        Reader(bytes.fromhex(data)).uvarint()


def test_lengths_are_capped():
    assert Reader(b"\x03abc").string(limit=3) == "abc"
    with pytest.raises(ProtocolError, match="outside 0 to 2"):
        Reader(b"\x03abc").string(limit=2)
    with pytest.raises(ProtocolError, match="truncated"):
        Reader(b"\x03ab").string()
    with pytest.raises(ProtocolError):
        Reader(b"abc").take(-1)


def test_broken_text_is_repaired_in_both_directions():
    assert Reader(b"\x02a\xff").string() == "a\ufffd"
    assert written("string", "a\udcff") == b"\x02a?"


def test_left_over_bytes_are_reported():
    with pytest.raises(ProtocolError, match="2 bytes are left over"):
        Reader(b"ab").expect_end()
