"""Batches, packets and NBT. The first byte of an input chooses how the rest is read."""

import nbtlib

from tests.fuzz.target import Target, must_not_fail
from tests.protocol.packets.examples import examples_for
from wildrock.protocol.batch import PLAY_LIMITS, BatchCodec, frame
from wildrock.protocol.encryption import BatchCipher
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.protocol.packets import codec_for
from wildrock.protocol.versions import PROTOCOLS

KEY = bytes(range(32))
BARE, COMPRESSED, ENCRYPTED, FORGED = STAGES = range(4)
FLAVOURS = tuple(Flavour)
EVERY_TAG = """{b: 1b, s: 2s, i: 3, l: 4l, f: 0.5f, d: 0.25d, t: "é", ba: [B; 1b], ia: [I; 1, -2],
    la: [L; 3l], none: [], lists: [[1, 2], [3]], things: [{a: {}}, {}]}"""


def choose(options, data):
    return options[int.from_bytes(data[:1]) % len(options)], data[1:]


def batches(folder):
    def feed(data):
        (stage, batch), codec = choose(STAGES, data), BatchCodec()
        if stage >= COMPRESSED:
            codec.start_compression(1)
        if stage >= ENCRYPTED:
            codec.start_encryption(KEY)
        if stage == ENCRYPTED:
            batch = BatchCipher(KEY).encrypt(batch)
        found = codec.decode(batch, PLAY_LIMITS)
        assert len(found) <= PLAY_LIMITS.max_packets
        assert sum(map(len, found)) <= PLAY_LIMITS.max_bytes

    payload = frame(b"short") + frame(b"long" * 100)
    seeds = [bytes([BARE]) + payload]
    for threshold in (0, 1):
        sender = BatchCodec()
        sender.start_compression(threshold)
        seeds += (bytes([stage]) + sender.encode(payload) for stage in (COMPRESSED, ENCRYPTED))
    return Target(feed, seeds, (ProtocolError,))


def packets(folder):
    def feed(data):
        """The server passes some packets on, so writing one may be refused but must not crash."""
        protocol, packet = choose(PROTOCOLS, data)
        codec = codec_for(protocol)
        codec.encode(codec.decode(packet))

    seeds = [
        bytes([number]) + codec_for(protocol).encode(packet)
        for number, protocol in enumerate(PROTOCOLS)
        for packet in examples_for(protocol)
    ]
    return Target(feed, seeds, (ProtocolError,))


def nbt(folder):
    def feed(data):
        flavour, encoded = choose(FLAVOURS, data)
        written = must_not_fail(encode_nbt, decode_nbt(encoded, flavour), flavour)
        assert encode_nbt(must_not_fail(decode_nbt, written, flavour), flavour) == written

    root = nbtlib.parse_nbt(EVERY_TAG)
    seeds = [bytes([n]) + encode_nbt(root, flavour) for n, flavour in enumerate(FLAVOURS)]
    return Target(feed, seeds, (ProtocolError,))
