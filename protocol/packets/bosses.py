"""The bar at the top of the screen."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, packet
from wildrock.protocol.codec.marks import Until
from wildrock.protocol.codec.types import U8, UniqueId
from wildrock.protocol.codec.wires import u8

__all__ = ["BossAction", "BossEvent"]


class BossAction(OpenEnum):
    SHOW = 0
    REGISTER = 1
    """A client's answer to SHOW, as UNREGISTER is to HIDE."""
    HIDE = 2
    UNREGISTER = 3
    PROGRESS = 4
    TITLE = 5
    PROPERTIES = 6
    STYLE = 7
    QUERY = 8
    """A client asks to be sent SHOW again."""


@packet(74)
class BossEvent(Packet):
    """A client draws the bar only while it knows the actor, and reads that actor's health."""

    boss_id: UniqueId
    player_id: Annotated[UniqueId, Until(2169)] = 0
    action: Annotated[BossAction, u8] = BossAction.SHOW
    title: str = ""
    filtered_title: str = ""
    progress: float = 0.0
    """From 0 to 1."""
    colour: U8 = 0
    overlay: U8 = 0
