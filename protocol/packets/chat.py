"""Chat, and the other messages that a player is shown."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, packet, wire_of
from wildrock.protocol.codec.marks import Limit, When
from wildrock.protocol.codec.wires import Mapped, Row, u8
from wildrock.protocol.errors import ProtocolError

__all__ = ["MAX_TEXT_BYTES", "MAX_TEXT_PARAMETERS", "Text", "TextType"]

# The game disconnects over a message that passes any of these.
MAX_TEXT_BYTES = 65_536
MAX_TEXT_PARAMETERS = 4
_MAX_NAME_BYTES = 256
_MAX_XUID_BYTES = 64


class TextType(OpenEnum):
    RAW = 0
    CHAT = 1
    TRANSLATION = 2
    POPUP = 3
    JUKEBOX_POPUP = 4
    TIP = 5
    SYSTEM = 6
    WHISPER = 7
    ANNOUNCEMENT = 8
    JSON_WHISPER = 9
    JSON = 10
    JSON_ANNOUNCEMENT = 11


_WITH_SENDER = (TextType.CHAT, TextType.WHISPER, TextType.ANNOUNCEMENT)
_WITH_PARAMETERS = (TextType.TRANSLATION, TextType.POPUP, TextType.JUKEBOX_POPUP)


def _with_category(kind: TextType) -> tuple[int, TextType]:
    return (1 if kind in _WITH_SENDER else 2 if kind in _WITH_PARAMETERS else 0), kind


_categorised = Mapped(Row((u8, u8)), lambda pair: pair[1], _with_category)
_Message = Annotated[str, Limit(MAX_TEXT_BYTES)]
_never_empty = Mapped(wire_of(_Message), str, lambda message: message or " ")


@packet(9, kw_only=True)
class Text(Packet):
    needs_translation: bool = False
    kind: Annotated[TextType, _categorised] = TextType.RAW
    sender: Annotated[str, Limit(_MAX_NAME_BYTES), When("kind", *_WITH_SENDER)] = ""
    message: Annotated[str, _never_empty]
    """An empty one is sent as a space, since the game would disconnect."""
    parameters: Annotated[
        tuple[str, ...], Limit(MAX_TEXT_PARAMETERS), When("kind", *_WITH_PARAMETERS)
    ] = ()
    xuid: Annotated[str, Limit(_MAX_XUID_BYTES)] = ""
    platform_chat_id: Annotated[str, Limit(_MAX_NAME_BYTES)] = ""
    filtered_message: _Message | None = None

    def validate(self) -> None:
        if len(self.parameters) > MAX_TEXT_PARAMETERS:
            raise ProtocolError(f"a message takes at most {MAX_TEXT_PARAMETERS} parameters")
        for what, text, limit in (
            ("text", self.message, MAX_TEXT_BYTES),
            ("sender", self.sender, _MAX_NAME_BYTES),
            ("XUID", self.xuid, _MAX_XUID_BYTES),
        ):
            if len(text.encode("utf-8", "replace")) > limit:
                raise ProtocolError(f"the {what} of a message is longer than {limit} bytes")
