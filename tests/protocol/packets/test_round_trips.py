"""Properties of every declared packet, in every protocol."""

import contextlib
from random import Random

import pytest

from tests.protocol.packets.examples import examples_for
from tests.protocol.packets.samples import Sampler
from wildrock.protocol.binary import Reader
from wildrock.protocol.codec.declare import record_wire
from wildrock.protocol.codec.unrolled import unrolled_reader
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.packets import PACKET_TYPES, PlayerAuthInput, codec_for
from wildrock.protocol.versions import PROTOCOLS

each_protocol = pytest.mark.parametrize("protocol", PROTOCOLS)


@pytest.mark.parametrize("cls", PACKET_TYPES, ids=lambda cls: cls.__name__)
def test_random_packets_come_back_equal_and_immutable(cls):
    for protocol in PROTOCOLS:
        codec, sampler = codec_for(protocol), Sampler(protocol, Random(protocol))
        for _ in range(25):
            packet = sampler.packet(cls)
            assert codec.decode(codec.encode(packet)) in {packet}


@each_protocol
def test_a_byte_too_few_or_too_many_is_an_error(protocol):
    codec = codec_for(protocol)
    for packet in examples_for(protocol):
        data = codec.encode(packet)
        for size in range(len(data)):
            with pytest.raises(ProtocolError):
                codec.decode(data[:size])
        with pytest.raises(ProtocolError, match="1 bytes are left over"):
            codec.decode(data + b"\0")


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        patch = rng.choice([b"", b"\0", b"\1", b"\xff\xff\xff\xff\x0f", rng.randbytes(1)])
        data[start : start + rng.randrange(3)] = patch
    return bytes(data)


@each_protocol
def test_damaged_packets_raise_only_protocol_errors(protocol):
    codec, rng = codec_for(protocol), Random(protocol)
    for packet in examples_for(protocol):
        data = codec.encode(packet)
        for _ in range(20 + len(data)):
            with contextlib.suppress(ProtocolError):
                # The server passes some packets on, so what is read must also be safe to write.
                codec.encode(codec.decode(mutated(data, rng)))


def outcome_of(read, data):
    reader = Reader(data)
    try:
        return repr(read(reader)), reader.offset  # As text, since NaN equals nothing.
    except ProtocolError as error:
        return str(error)


@each_protocol
def test_the_unrolled_reader_of_inputs_gives_the_same_values_and_errors(protocol):
    record, rng = record_wire(PlayerAuthInput), Random(protocol)
    plain, unrolled = record.compile(protocol).read, unrolled_reader(record, protocol)
    idle, sampler = PlayerAuthInput(position=(1, 2, 3)), Sampler(protocol, rng)
    for packet in [idle] * 20 + [sampler.packet(PlayerAuthInput) for _ in range(10)]:
        body = codec_for(protocol).encode(packet)[2:]
        for data in [body, *(mutated(body, rng) for _ in range(20))]:
            assert outcome_of(unrolled, data) == outcome_of(plain, data)
