"""What a client may be sent, whatever others have done."""

import dataclasses
import math

from wildrock.entity.actor import WORLD_LIMIT
from wildrock.protocol import packets as p

_BULKY = {
    kind.ID
    for kind in (p.LevelChunk, p.StartGame, p.PlayerList, p.AvailableCommands, p.ItemRegistry)
}
LONGEST_PACKET = 16 * 1024
_MOST = {"position": 2 * WORLD_LIMIT, "velocity": 1000, "pitch": 360, "yaw": 360, "head_yaw": 360}


def values_in(value, name=""):
    """Every plain value within a packet, with the name of its field."""
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from values_in(getattr(value, field.name), field.name)
    elif isinstance(value, tuple | frozenset):
        for each in value:
            yield from values_in(each, name)
    else:
        yield name, value


def check_what_was_sent(bot, *, joining=False):
    """While `joining`, what is long is taken for one of the game's tables."""
    for data in bot.raw:
        if p.packet_id(data) in _BULKY or (joining and len(data) > LONGEST_PACKET):
            continue
        assert len(data) <= LONGEST_PACKET, f"packet {p.packet_id(data)} has {len(data)} bytes"
        packet = p.codec_for(bot.protocol).decode(data)
        for name, value in values_in(packet):
            if isinstance(value, float):
                assert abs(value) <= _MOST.get(name, math.nextafter(math.inf, 0)), packet
    bot.raw.clear()
