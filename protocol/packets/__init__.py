"""The packets of the game, by topic, and the codec that turns them into bytes."""

# ruff: noqa: F403
from wildrock.protocol.codec.declare import Packet as Packet
from wildrock.protocol.packets.login import *
from wildrock.protocol.packets.skins import *
from wildrock.protocol.packets.table import *
