"""From a client's first packet to the moment when the world takes over. No I/O."""

from wildrock.protocol.login.account import ServiceKey
from wildrock.protocol.login.handshake import (
    LOGIN_PACKETS,
    Action,
    Admit,
    FindKey,
    Handshake,
    Refuse,
    Send,
    StartCompression,
    StartEncryption,
)
from wildrock.protocol.login.packs import OfferedPack
from wildrock.protocol.login.profile import Profile

__all__ = [
    "LOGIN_PACKETS",
    "Action",
    "Admit",
    "FindKey",
    "Handshake",
    "OfferedPack",
    "Profile",
    "Refuse",
    "Send",
    "ServiceKey",
    "StartCompression",
    "StartEncryption",
]
