"""Inputs that once cost far more than their size. Memory shows it, where time would be flaky."""

import tracemalloc

import pytest

from tests.fuzz.test_targets import FINDINGS
from wildrock.entity.ecology.profile_files import read_file
from wildrock.entity.ecology.profile_values import ProfileError
from wildrock.protocol.binary import Reader
from wildrock.protocol.codec.types import MAX_NBT_LISTED, read_nbt_bytes
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nbt import Flavour


def test_a_packet_cannot_list_endless_empty_compounds_even_in_several_lists():
    def listing(*counts):
        lists = (b"\x09\0\0\x0a" + count.to_bytes(4, "little") + bytes(count) for count in counts)
        return Reader(b"\x0a\0\0" + b"".join(lists) + b"\0")

    assert read_nbt_bytes(listing(2000, 2000), Flavour.LITTLE_ENDIAN)
    with pytest.raises(ProtocolError, match="lists hold more than"):
        read_nbt_bytes(listing(1, MAX_NBT_LISTED), Flavour.LITTLE_ENDIAN)


def test_a_profile_whose_key_is_a_tower_of_aliases_is_refused_without_spelling_it_out():
    tracemalloc.start()
    try:
        with pytest.raises(ProfileError, match="unhashable key"):
            read_file(FINDINGS / "profiles-aliases-as-key", "sheep.yaml")
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()
