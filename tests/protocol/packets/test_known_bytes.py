"""Holds the examples to known_bytes.txt, whose header says where its bytes come from."""

from collections import Counter
from pathlib import Path

import pytest

from tests.protocol.packets.examples import EXAMPLES, examples_for
from wildrock.protocol.packets import PACKET_TYPES, codec_for, packet_id
from wildrock.protocol.versions import PROTOCOLS


def labelled(packets):
    seen = Counter()
    for packet in packets:
        name = type(packet).__name__
        seen[name] += 1
        yield f"{name}.{seen[name]}", packet


def known_bytes(protocol):
    lines = Path(__file__).with_name("known_bytes.txt").read_text().splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {label: bytes.fromhex(data) for since, label, data in rows if int(since) <= protocol}


def test_every_packet_has_an_example_and_its_own_id():
    assert {type(packet) for packet in EXAMPLES} == set(PACKET_TYPES)
    assert len({cls.ID for cls in PACKET_TYPES}) == len(PACKET_TYPES)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_examples_match_their_known_bytes(protocol):
    codec, known = codec_for(protocol), known_bytes(protocol)
    for label, packet in labelled(examples_for(protocol)):
        assert codec.encode(packet).hex() == known[label].hex(), label
        assert codec.decode(known[label]) == packet, label
        assert packet_id(known[label]) == packet.ID
