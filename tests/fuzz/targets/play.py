"""Hostile packets in a real game. An input is a situation's number and then packets, one a tick."""

import dataclasses
import math
import struct
from contextlib import suppress
from enum import IntEnum

from tests.fuzz.mutations import spoil_json
from tests.fuzz.stage import (
    AT_A_CHEST,
    IN_A_FORM,
    PLAYING,
    RIDING,
    SITUATIONS,
    Stage,
    deeds,
    steps_of_arriving,
)
from tests.fuzz.target import SEPARATOR, Target, joined
from tests.fuzz.watching import check_what_was_sent
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.packets import codec_for, packet_id
from wildrock.protocol.versions import NEWEST_PROTOCOL
from wildrock.server.network.accepted import ACCEPTED_IN_PLAY

CODEC = codec_for(NEWEST_PROTOCOL)
MOST_PACKETS = 16
"""Too few steps to bring what is far within reach."""
FLOATS = (math.nan, math.inf, -math.inf, 3e38, -3e38, 2.9e7, -2.9e7, 1e-40, 0.0, -1.0, 400.0)
WHOLES = (*range(-2, 10), 28, 36, 50, 64, 127, 255, 320, -65, 2**31 - 1, -(2**31), 2**64 - 1)
TEXTS = ("", " ", "\n", "\0", "§k", "%s", "@a", "@e[r=1]", "🐖" * 512, "x" * 3000)


def spoiled(value, random):
    """The same, but for one plain value somewhere within."""
    match value:
        case _ if dataclasses.is_dataclass(value) and dataclasses.fields(value):
            name = random.choice(dataclasses.fields(value)).name
            return dataclasses.replace(value, **{name: spoiled(getattr(value, name), random)})
        case tuple() if value:
            at = random.randrange(len(value))
            return (*value[:at], spoiled(value[at], random), *value[at + 1 :])
        case frozenset():
            return value ^ {random.randrange(64)}
        case bool():
            return not value
        case IntEnum():
            return random.choice((*type(value), random.randrange(70)))
        case int():
            return random.choice((random.choice(WHOLES), value + random.choice((-1, 1))))
        case float():
            return random.choice((random.choice(FLOATS), value + random.uniform(-1, 1)))
        case str():
            return random.choice((value, "")) + random.choice(TEXTS)
        case bytes():
            return spoil_json(value, (), random)
    return value


def packets_in(parts):
    for part in parts[:MOST_PACKETS]:
        with suppress(ProtocolError):
            if packet_id(part) in ACCEPTED_IN_PLAY:
                yield CODEC.decode(part)


def feed(data):
    first, *parts = data.split(SEPARATOR)
    stage = Stage(int.from_bytes(first[:1]) % len(SITUATIONS))
    mallory, safe, diamonds = stage.mallory, stage.out_of_reach(), stage.diamonds
    diamonds += 0 if mallory.spawned else mallory.inventory.count("diamond")
    for packet in packets_in(parts):
        before = None if mallory.can_use_items else stage.everything()
        stage.send(packet)
        if before and not (mallory.can_use_items or mallory.life.homeward):
            assert stage.everything() == before, f"out of turn, {packet} changed something"
    stage.sim.run(2)
    assert stage.out_of_reach() == safe
    assert stage.diamonds <= diamonds, "an item was made from nothing"
    check_what_was_sent(stage.alex)
    stage.sim.close()


def play(folder):
    stage = Stage()
    repertoire = [CODEC.encode(packet) for packet in (*deeds(stage), *steps_of_arriving(stage))]

    def reshape(data, words, random):
        """Add packets, spoil fields, or change the situation."""
        first, *parts = data.split(SEPARATOR)
        for _ in range(random.randint(1, 8)):
            at = random.randint(0, len(parts))
            if at == len(parts) or random.random() < 0.25:
                parts.insert(at, random.choice(repertoire))
            with suppress(ValueError, struct.error):
                parts[at] = CODEC.encode(spoiled(CODEC.decode(parts[at]), random))
        if random.random() < 0.3:
            first = bytes([random.choice(SITUATIONS)])
        return joined(first, *parts[-MOST_PACKETS:])

    starts = range(0, len(repertoire), MOST_PACKETS)
    situations = (RIDING, PLAYING, PLAYING, AT_A_CHEST, IN_A_FORM, PLAYING, PLAYING)
    seeds = [
        joined(bytes([situation]), *repertoire[start : start + MOST_PACKETS])
        for situation, start in zip(situations, starts, strict=False)
    ]
    return Target(feed, seeds, (), reshape=reshape, rounds=10)
