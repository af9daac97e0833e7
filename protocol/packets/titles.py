"""Large text in the middle of the screen, and the line above the hotbar."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, packet
from wildrock.protocol.codec.types import SVarInt
from wildrock.protocol.codec.wires import svarint

__all__ = ["SetTitle", "TitleAction"]


class TitleAction(OpenEnum):
    CLEAR = 0
    RESET = 1
    TITLE = 2
    SUBTITLE = 3
    ACTION_BAR = 4
    TIMES = 5


@packet(88)
class SetTitle(Packet):
    action: Annotated[TitleAction, svarint]
    text: str = ""
    fade_in: SVarInt = 0
    """In ticks, like the next two. Only TIMES uses them."""
    stay: SVarInt = 0
    fade_out: SVarInt = 0
    xuid: str = ""
    platform_id: str = ""
    filtered_text: str = ""
