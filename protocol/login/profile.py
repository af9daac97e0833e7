"""Who a client is, once it has logged in."""

from dataclasses import dataclass, field
from uuid import UUID

from wildrock.protocol.packets import Skin


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    uuid: UUID  # the server's key for this player; from the XUID, or offline from the name
    client_uuid: UUID  # what the client calls itself: unchecked, so never a key
    xuid: str  # empty unless an Xbox sign-in was verified
    skin: Skin = field(repr=False)  # safe to show to other players
    game_version: str  # such as "1.26.51"; empty if the client gave none that makes sense
