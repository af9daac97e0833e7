"""The packets of the game, by topic, and the codec that turns them into bytes."""

# ruff: noqa: F403
from wildrock.protocol.codec.declare import Packet as Packet
from wildrock.protocol.packets.actor_data import *
from wildrock.protocol.packets.actors import *
from wildrock.protocol.packets.block_entities import *
from wildrock.protocol.packets.bosses import *
from wildrock.protocol.packets.chat import *
from wildrock.protocol.packets.commands import *
from wildrock.protocol.packets.inputs import *
from wildrock.protocol.packets.inventory import *
from wildrock.protocol.packets.items import *
from wildrock.protocol.packets.join import *
from wildrock.protocol.packets.login import *
from wildrock.protocol.packets.players import *
from wildrock.protocol.packets.recipes import *
from wildrock.protocol.packets.registries import *
from wildrock.protocol.packets.screens import *
from wildrock.protocol.packets.skins import *
from wildrock.protocol.packets.stack_requests import *
from wildrock.protocol.packets.table import *
from wildrock.protocol.packets.titles import *
from wildrock.protocol.packets.transactions import *
from wildrock.protocol.packets.world import *
